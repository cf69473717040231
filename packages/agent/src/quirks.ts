import type { Clock } from '@plugyard/core';
import { modelName, type Provider } from './provider.js';

/** A local server can be given another model under the same name. */
const REMEMBERED_MS = 24 * 3600_000;

export type Quirk = 'no-pdf' | 'no-image' | 'no-tools' | 'needs-responses' | 'unopened-thinking';

/** What has been learnt of each model from its answers. No server announces what it supports. */
export class Quirks {
  readonly #clock: Pick<Clock, 'now'>;
  readonly #learntAt = new Map<string, Map<Quirk, number>>();

  constructor(clock: Pick<Clock, 'now'>) {
    this.#clock = clock;
  }

  of(provider: Provider): Set<Quirk> {
    const since = this.#clock.now() - REMEMBERED_MS;
    const learnt = [...(this.#learntAt.get(keyOf(provider)) ?? [])];
    return new Set(learnt.filter(([, at]) => at > since).map(([quirk]) => quirk));
  }

  remember(provider: Provider, quirk: Quirk): void {
    const learnt = this.#learntAt.get(keyOf(provider)) ?? new Map<Quirk, number>();
    this.#learntAt.set(keyOf(provider), learnt.set(quirk, this.#clock.now()));
  }
}

function keyOf(provider: Provider): string {
  return `${provider.baseUrl} ${modelName(provider)}`;
}
