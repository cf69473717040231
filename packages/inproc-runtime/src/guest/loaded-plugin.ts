import { PlugyardError, withDeadline } from '@plugyard/core';
import type { PluginContext } from '../plugin-api.js';
import type { Setup } from '../wire/protocol.js';
import { createContext, type HostLink } from './context.js';
import { Leftovers } from './leftovers.js';
import { Lifetime } from './lifetime.js';
import { Registrations } from './registrations.js';

const DEACTIVATE_MS = 5000;
const CLEAN_UP_MS = 3000;

interface Hooks {
  activate?(ctx: PluginContext): unknown;
  deactivate?(): unknown;
}

/** The plugin's module, from its import to its stop. The host times the first two steps, since they may never yield. */
export class LoadedPlugin {
  readonly registrations: Registrations;
  readonly #setup: Setup;
  readonly #link: HostLink;
  readonly #lifetime = new Lifetime();
  readonly #leftovers: Leftovers;
  #hooks: Hooks = {};

  constructor(setup: Setup, link: HostLink) {
    this.#setup = setup;
    this.#link = link;
    this.#leftovers = new Leftovers((stack) => link.reporter.placeIn(stack));
    this.registrations = new Registrations(setup.declared, link.host, this.#lifetime);
  }

  async load(): Promise<void> {
    this.#leftovers.startTracing();
    const exported: Hooks & { default?: Hooks } = await import(this.#setup.entryUrl);
    const hooks = [exported, exported.default].find((candidate) => typeof candidate?.activate === 'function');
    if (!hooks) {
      throw new PlugyardError('START_FAILED', 'It exports no `activate` function.', {
        hint: 'Add `export function activate(ctx) { … }` to the entry.',
      });
    }
    this.#hooks = hooks;
  }

  async activate(): Promise<void> {
    try {
      await this.#hooks.activate?.(createContext(this.#setup, this.#link, this.#lifetime, this.registrations));
    } finally {
      this.#leftovers.stopTracing();
    }
  }

  async stop(): Promise<void> {
    const { host, reporter } = this.#link;
    reporter.isStopping = true;
    this.#lifetime.abort();
    host.abortServing(this.#lifetime.signal.reason);
    await this.#attempt('`deactivate`', DEACTIVATE_MS, () => this.#hooks.deactivate?.());
    await this.#lifetime.unwind((undo) => this.#attempt('An `onDispose` clean-up', CLEAN_UP_MS, undo));
    for (const leftover of await this.#leftovers.find()) reporter.lint('left-running', leftover);
  }

  async #attempt(what: string, limitMs: number, step: () => unknown): Promise<void> {
    const { reporter } = this.#link;
    try {
      await withDeadline(Promise.resolve(step()), limitMs, () =>
        reporter.lint('cleanup-failed', `${what} did not finish in ${limitMs / 1000} s.`),
      );
    } catch (error) {
      const { message, place } = reporter.describe(error);
      reporter.lint('cleanup-failed', `${what} failed${place ? ` at ${place}` : ''}: ${message}`);
    }
  }
}
