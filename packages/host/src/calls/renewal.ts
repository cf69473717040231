import { type Caller, type Clock, deferred, type JsonObject, messageOf, type Reply, Scope } from '@plugyard/core';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import type { Run } from '../lifecycle/run.js';
import type { ReportError } from '../log/events.js';
import type { CredentialLocks } from '../settings/credential-locks.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import { hidePossibleTokens } from './hide-tokens.js';
import { mayReturnState } from './may-return-state.js';
import { isSecret, secretsIn, StateSaver } from './save-state.js';

/** After this long, a call that is not about to renew a credential releases the lock. */
const LOCK_MS = 5000;
/** Names of credentials that can be used more than once. Any other could be a single-use token. */
const NEVER_SPENT = /(?:^|_)(?:password|user|user_?name)$/i;

export interface RenewalDeps {
  database: Database;
  registry: Registry;
  secrets: Secrets;
  credentialLocks: CredentialLocks;
  clock: Clock;
  report: ReportError;
}

/**
 * Protects the credentials that a script may renew during one call: no other call spends them meanwhile, the new
 * ones are saved as they arrive, and none is shown. It lasts as long as the script, which may outlive the call's reply.
 */
export class Renewal {
  readonly #deps: RenewalDeps;
  readonly #instance: Instance;
  readonly #input: JsonObject;
  readonly #hasCredentials: boolean;
  readonly #scope = new Scope();
  readonly #renewed = deferred();
  #attached: { run: Run; saver: StateSaver } | undefined;
  #saving = Promise.resolve();
  /** Why a state was not saved, until someone has been told. */
  #problem: unknown;
  #wasCutShort = false;
  #windUp: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(deps: RenewalDeps, instance: Instance, input: JsonObject) {
    this.#input = input;
    this.#deps = deps;
    this.#instance = instance;
    this.#hasCredentials = instance.plugin.settings.fields.some(isSecret);
  }

  /** Resolves when this call may be given the credentials. */
  async lock(signal: Caller['signal'], onProgress: Caller['onProgress']): Promise<void> {
    if (!this.#hasCredentials) return;
    const { clock, credentialLocks, report } = this.#deps;
    const { id } = this.#instance;
    const message = `Waiting for another call to ${id}, which may be renewing its credentials.`;
    const cancelNotice = clock.after(LOCK_MS, () => onProgress?.({ message }));
    const unlock = await credentialLocks.take(id, signal).finally(cancelNotice);
    const unlockEarly = async (): Promise<void> => {
      if (await this.#mayRenew()) await this.#renewed.promise;
      unlock();
    };
    this.#scope.defer(unlock);
    this.#scope.defer(clock.after(LOCK_MS, () => void unlockEarly().catch(report)));
  }

  /** Call it before the script starts. */
  attach(run: Run): void {
    this.#attached = { run, saver: new StateSaver(run.config, this.#deps) };
    this.#scope.defer(run.keepOpen());
    // A line may hold a token that is known only once the script has answered.
    if (this.#hasCredentials) this.#scope.defer(run.log.hold(this.screenFailure));
  }

  readonly onState = (state: Record<string, string>): void => {
    if (!this.#attached) return;
    const { run, saver } = this.#attached;
    run.config.masks.add(secretsIn(state, run.config));
    this.#saving = this.#saving
      .then(() => saver.save(state))
      .then(
        () => (saver.hasRenewedSecret ? this.#renewed.resolve() : undefined),
        (error: unknown) => void (this.#problem ??= error),
      );
  };

  /** Takes out of a masked progress message what could be a new token, since it cannot wait for the script's state. */
  readonly screenProgress = (message: string): string =>
    this.#hasCredentials ? hidePossibleTokens(message, this.#input) : message;

  /** The same for an error or a log line, if the script was interrupted before it could hand over a token. */
  readonly screenFailure = (text: string): string =>
    this.#wasCutShort && !this.#attached?.saver.hasRenewedSecret ? hidePossibleTokens(text, this.#input) : text;

  /** Resolves when the reply's state is saved. If some state was not, it rejects, unless the call has failed anyway. */
  async settle({ result, state, windUp }: Reply): Promise<void> {
    this.#windUp = windUp;
    // During a wind-up, `onState` has had this state already, and may have had a newer one since.
    if (state && !windUp) this.onState(state);
    this.#wasCutShort = !result.ok && result.error.code !== 'TOOL_FAILED' && (await this.#mayRenew());
    await this.#saving;
    const problem = result.ok ? this.#problem : undefined;
    if (problem) this.#problem = undefined;
    await this.close();
    if (problem) throw problem;
  }

  /** Does not wait for a script that is winding up, and ends after it. Safe to repeat. */
  close(): Promise<void> | undefined {
    this.#closing ??= this.#end().catch(this.#deps.report);
    return this.#windUp ? undefined : this.#closing;
  }

  async #mayRenew(): Promise<boolean> {
    const { id, package: installed } = this.#instance;
    return this.#deps.secrets.names(id).some((name) => !NEVER_SPENT.test(name)) && mayReturnState(installed.dir);
  }

  async #end(): Promise<void> {
    await this.#windUp;
    await this.#saving;
    if (this.#problem) this.#attached?.run.log.add('error', messageOf(this.#problem));
    await this.#scope.close();
  }
}
