import { type Deferred, deferred, PlugyardError, Scope, toErrorInfo, untilAborted } from '@plugyard/core';
import type { Authorization, Revocation, SignInOptions } from '@plugyard/oauth';
import { isOnLoopback, listenForRedirect, queryIn, REDIRECT_PATH } from '@plugyard/oauth/redirect';
import type { Configuration, Configurations } from '../instances/configuration.js';
import { signInStateOf } from '../instances/sign-in-state.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { ReportError } from '../log/events.js';
import { maskError } from '../settings/masks.js';
import { type Flow, openFlow } from '../sign-in/flows.js';
import type { AccountDeps } from '../sign-in/server-account.js';
import type { Descriptions, Outcome, PluginSummary } from '../views/describe.js';
import type { BeginOptions, SignInPrompt } from './oauth-api.js';

/** How long a sign-in waits for the owner. */
export const SIGN_IN_WAIT_MS = 15 * 60_000;

const ANY_FREE_PORT = `http://127.0.0.1:0${REDIRECT_PATH}`;
const SHOWS_CODE = /^(urn:ietf:wg:oauth:2\.0:)?oob$/;

export interface SignInDeps extends AccountDeps {
  configurations: Configurations;
  lifecycle: Lifecycle;
  descriptions: Descriptions;
  report: ReportError;
  closing: AbortSignal;
  oauthRedirectUri?: () => string;
}

interface Attempt {
  config: Configuration;
  authorization: Authorization;
  paste: SignInPrompt['paste'];
  scope: Scope;
  outcome: Deferred<Outcome>;
  /** False once it has its redirect, or was given up. It stays known, so that `wait` can come late. */
  isWaiting: boolean;
}

/** The sign-ins that this process has begun: the latest of each instance. */
export class SignIns {
  readonly #deps: SignInDeps;
  readonly #attempts = new Map<string, Attempt>();

  constructor(deps: SignInDeps) {
    this.#deps = deps;
    deps.closing.addEventListener('abort', () => {
      for (const id of this.#attempts.keys()) void this.#giveUp(id, 'CANCELLED', 'The host is closing.');
    });
  }

  async begin(name: string, { redirectUri: given, ...options }: BeginOptions): Promise<SignInPrompt> {
    if (given !== undefined && !URL.canParse(given) && !SHOWS_CODE.test(given))
      throw new PlugyardError('INPUT_INVALID', 'The redirect address must be a full URL.');
    const config = await this.#prepare(name, options);
    const { id } = config.instance;
    const replace = (): Promise<void> => this.#giveUp(id, 'CANCELLED', 'A newer sign-in took its place.');
    await replace();
    const scope = new Scope();
    try {
      const flow = openFlow(this.#deps, config, scope);
      const redirectUri = await this.#serve(given ?? (await flow.redirectUri(options)), scope);
      const authorization = await flow.begin(options, redirectUri);
      this.#deps.closing.throwIfAborted();
      const paste = SHOWS_CODE.test(redirectUri) ? 'code' : 'address';
      const outcome = deferred<Outcome>();
      // Nobody has to wait for it.
      outcome.promise.catch(() => {});
      void replace();
      this.#attempts.set(id, { config, authorization, paste, scope, outcome, isWaiting: true });
      const late = `Nobody signed in within ${SIGN_IN_WAIT_MS / 60_000} minutes.`;
      scope.defer(this.#deps.clock.after(SIGN_IN_WAIT_MS, () => void this.#giveUp(id, 'TIMED_OUT', late)));
      return { instance: id, url: authorization.url, paste };
    } catch (error) {
      await scope.close();
      throw masked(error, config);
    }
  }

  /** Text that is not this sign-in's redirect leaves it waiting. */
  async finish(redirect: string, name: string | undefined): Promise<Outcome> {
    const query = queryIn(redirect);
    const state = query.get('state');
    const named = name === undefined ? undefined : this.#latest(name);
    const attempt = named ?? [...this.#attempts.values()].find(({ authorization }) => authorization.state === state);
    const isMatch = state === null ? attempt?.paste === 'code' : attempt?.authorization.state === state;
    if (!attempt || !isMatch || !(query.has('code') || query.has('error'))) {
      const what =
        attempt?.paste === 'code'
          ? 'the code that the service showed'
          : 'the whole address that the browser ended up at';
      throw new PlugyardError('INPUT_INVALID', 'That is not the answer to a sign-in that is waiting.', {
        hint: attempt ? `Paste ${what}.` : 'Start the sign-in again.',
      });
    }
    const { config, authorization, scope, outcome } = attempt;
    if (attempt.isWaiting) {
      attempt.isWaiting = false;
      await authorization
        .finish(query)
        .finally(() => scope.close())
        .then(() => this.#restart(config.instance.id))
        .then(outcome.resolve, (error: unknown) => outcome.reject(masked(error, config)));
    }
    return outcome.promise;
  }

  async wait(name: string, signal: AbortSignal | undefined): Promise<Outcome> {
    try {
      return await untilAborted(this.#latest(name).outcome.promise, signal);
    } catch (error) {
      throw PlugyardError.from(toErrorInfo(error));
    }
  }

  async signInAsClient(name: string, options: SignInOptions): Promise<Outcome> {
    const config = await this.#prepare(name, options);
    await this.#withFlow(config, (flow) => flow.signInAsClient(options));
    return this.#restart(config.instance.id);
  }

  async signOut(name: string): Promise<PluginSummary & Revocation> {
    const config = await this.#configure(name);
    const { id } = config.instance;
    await this.#giveUp(id, 'CANCELLED', 'The owner signed out.');
    const { revoked, reason } = await this.#withFlow(config, (flow) => flow.signOut());
    const { problem: _, ...summary } = await this.#restart(id);
    return { ...summary, revoked, ...(reason && { reason: config.masks.message.text(reason) }) };
  }

  async #configure(name: string): Promise<Configuration> {
    const instance = this.#deps.registry.get(name);
    if (signInStateOf(instance)) return this.#deps.configurations.of(instance);
    throw new PlugyardError('INPUT_INVALID', `${instance.id} has no sign-in.`, {
      hint: 'That is for remote MCP servers, and for plugins that declare one. Others take their keys in setup.',
      remedy: { action: 'setup', instance: instance.id },
    });
  }

  async #prepare(name: string, { clientSecret }: SignInOptions): Promise<Configuration> {
    const config = await this.#configure(name);
    const { instance, blocker, masks } = config;
    if (blocker?.code === 'NEEDS_SETUP') throw blocker;
    if (clientSecret) masks.add([{ name: 'the client secret', value: clientSecret }]);
    // A server's 401 says where its metadata is, and which scope it wants.
    if (!instance.plugin.oauth && !signInStateOf(instance)?.signedIn) await this.#deps.lifecycle.start(instance.id);
    return config;
  }

  async #withFlow<T>(config: Configuration, use: (flow: Flow) => Promise<T>): Promise<T> {
    await using scope = new Scope();
    try {
      return await use(openFlow(this.#deps, config, scope));
    } catch (error) {
      throw masked(error, config);
    }
  }

  /** Listens at a redirect address on loopback, unless the program that runs this host does. Gives the address. */
  async #serve(wanted: string | undefined, scope: Scope): Promise<string> {
    const served = this.#deps.oauthRedirectUri?.() ?? '';
    const uri = wanted ?? (isOnLoopback(served) ? served : ANY_FREE_PORT);
    if (!isOnLoopback(uri) || new URL(uri).port === URL.parse(served)?.port) return uri;
    try {
      const listener = await listenForRedirect(uri, (redirect) => this.finish(redirect, undefined));
      scope.defer(() => listener.close());
      return listener.uri;
    } catch (error) {
      if (uri === ANY_FREE_PORT) throw error;
      // The port is taken. The owner can still paste the redirect.
      return uri;
    }
  }

  #latest(name: string): Attempt {
    const { id } = this.#deps.registry.get(name);
    const attempt = this.#attempts.get(id);
    if (attempt) return attempt;
    throw new PlugyardError('NOT_FOUND', `No sign-in of ${id} was begun.`, {
      remedy: { action: 'login', instance: id },
    });
  }

  async #giveUp(id: string, code: 'CANCELLED' | 'TIMED_OUT', message: string): Promise<void> {
    const attempt = this.#attempts.get(id);
    if (!attempt?.isWaiting) return;
    attempt.isWaiting = false;
    attempt.outcome.reject(new PlugyardError(code, message));
    await attempt.scope.close().catch(this.#deps.report);
  }

  /** Another account may have other tools, and its server another session. */
  async #restart(id: string): Promise<Outcome> {
    const { lifecycle, descriptions } = this.#deps;
    await lifecycle.sync(id);
    return descriptions.outcome(id, await lifecycle.start(id));
  }
}

function masked(error: unknown, { masks }: Configuration): PlugyardError {
  return PlugyardError.from(maskError(toErrorInfo(error), masks.message));
}
