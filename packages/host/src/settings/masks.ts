import type { ErrorInfo, Masking } from '@plugyard/core';
import { createMasker, MASK, type Masker, type MaskPurpose } from '@plugyard/secrets-store';

/** Bounds the cost of a script that hands over a new value with each call, and never gets it saved. */
const MAX_ADDED_SECRETS = 256;

export interface Secret {
  name: string;
  value: string;
  /** The instance that declares it. A provider's key has none. */
  instance?: string;
}

/** The secrets to keep out of some output, by name, with a masker for each purpose. More can be added as they turn up. */
export class Masks {
  readonly #initial: readonly Secret[];
  #added: (Secret & { sparesData?: boolean })[] = [];
  #maskers: Partial<Record<MaskPurpose, Masker>> = {};

  constructor(secrets: readonly Secret[]) {
    this.#initial = secrets;
  }

  get secrets(): Secret[] {
    return this.#secretsFor('data');
  }

  get data(): Masker {
    return this.#masker('data');
  }

  get message(): Masker {
    return this.#masker('message');
  }

  get log(): Masker {
    return this.#masker('log');
  }

  /** With `sparesData`, they are masked in messages and logs only. */
  add(secrets: readonly Secret[], { sparesData = false } = {}): void {
    const known = this.#secretsFor(sparesData ? 'log' : 'data');
    const fresh = secrets.filter(({ value }) => !known.some((secret) => secret.value === value));
    if (fresh.length === 0) return;
    this.#added = [...this.#added, ...fresh.map((secret) => ({ ...secret, sparesData }))].slice(-MAX_ADDED_SECRETS);
    this.#maskers = {};
  }

  /** The secrets that masking would take out of `value`. */
  foundIn(value: unknown, purpose: MaskPurpose): Secret[] {
    if (this.#masker(purpose).json(value) === value) return [];
    return this.#secretsFor(purpose).filter((secret) => createMasker([secret.value], purpose).json(value) !== value);
  }

  #secretsFor(purpose: MaskPurpose): Secret[] {
    const added = this.#added.flatMap(({ sparesData, ...secret }) => (sparesData && purpose === 'data' ? [] : secret));
    return [...this.#initial, ...added];
  }

  #masker(purpose: MaskPurpose): Masker {
    this.#maskers[purpose] ??= createMasker(
      this.#secretsFor(purpose).map(({ value }) => value),
      purpose,
    );
    return this.#maskers[purpose];
  }
}

/** Masks the text of an error, and leaves its keys and its code, which a short secret could spoil. */
export function maskError<Info extends Omit<ErrorInfo, 'code'>>(error: Info, masker: Masker): Info {
  const { message, hint, remedy, issues, fields } = error;
  return {
    ...error,
    message: masker.text(message),
    ...(hint && { hint: masker.text(hint) }),
    ...(remedy?.action === 'grant' &&
      remedy.grant && {
        remedy: { ...remedy, grant: { ...remedy.grant, target: masker.text(remedy.grant.target) } },
      }),
    ...(issues && { issues: masker.json(issues) }),
    ...(fields && { fields: masker.json(fields) }),
  };
}

/** What a result says about the secrets that were taken out of it. */
export function describeMasking(found: readonly Secret[]): { masked?: Masking } {
  const settings = [...new Set(found.map(({ name }) => name))];
  if (settings.length === 0) return {};
  const message = `This result was changed: ${MASK} stands for the value of ${settings.join(' or ')}.`;
  const own = found.find(({ instance }) => instance !== undefined);
  if (!own?.instance) return { masked: { settings, message } };
  return {
    masked: {
      settings,
      message: `${message} If that is not a secret, the owner can turn its masking off.`,
      remedy: { action: 'unmask', instance: own.instance, secret: own.name },
    },
  };
}
