import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import { format, types } from 'node:util';
import { type Finding, type LogLevel, truncate, tryOr } from '@plugyard/core';
import type { Peer } from '../wire/peer.js';
import { type HostMethods, MAX_LOG_LENGTH, MAX_LOGS_PER_SECOND } from '../wire/protocol.js';
import { type Thrown, toThrown } from '../wire/thrown.js';
import { createThrottle } from '../wire/throttle.js';

const MAX_FAULTS_PER_SECOND = 20;

/** Sends the plugin's logs and errors to the host, with a rate limit. */
export class Reporter {
  /** Ends with a slash. Stack frames below it are the plugin's. */
  packageUrl = '';
  /** A stop aborts the plugin's background work, and the resulting errors are not counted as faults. */
  isStopping = false;
  readonly #host: Peer<HostMethods>;
  readonly #mayFault = createThrottle(MAX_FAULTS_PER_SECOND);
  readonly #mayLog = createThrottle(MAX_LOGS_PER_SECOND, () => {
    const message = `The plugin logs over ${MAX_LOGS_PER_SECOND} lines a second. The rest of this second is dropped.`;
    this.#host.notify('log', { level: 'warn', message });
  });

  constructor(host: Peer<HostMethods>) {
    this.#host = host;
  }

  log(level: LogLevel, message: unknown, data?: unknown): void {
    if (!this.#mayLog()) return;
    const fields = toFields(data);
    const text = fields || data === undefined ? format(message) : format('%s', message, data);
    this.#host.notify('log', { level, message: truncate(text, MAX_LOG_LENGTH), data: fields });
  }

  fault(origin: string, error: unknown): void {
    if (this.isStopping) this.log('warn', `${origin} while stopping: ${toThrown(error).message}`);
    else if (this.#mayFault()) this.#host.notify('fault', { origin, thrown: this.describe(error) });
  }

  lint(rule: Finding['rule'], message: string): void {
    this.#host.notify('lint', { rule, message });
  }

  describe(error: unknown): Thrown {
    return { ...toThrown(error), place: types.isNativeError(error) ? this.placeIn(error.stack) : undefined };
  }

  /** The innermost `file:line` of a stack trace that is in the plugin's package: in its own code, if any is. */
  placeIn(stack: unknown): string | undefined {
    if (typeof stack !== 'string' || !this.packageUrl) return undefined;
    const folder = fileURLToPath(this.packageUrl);
    const places = stack.split('\n').flatMap((line) => {
      // A frame of CommonJS, or one that went through a source map, has a path in place of a URL.
      const inUrl = line.split(this.packageUrl)[1];
      const rest = inUrl === undefined ? line.split(folder)[1] : unescape(inUrl);
      return /^[^:]+:\d+/.exec(rest ?? '')?.[0] ?? [];
    });
    return places.find((place) => !place.includes('node_modules')) ?? places[0];
  }
}

/** `data` as structured fields, unless JSON cannot hold it or it is too long. */
function toFields(data: unknown): object | undefined {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return undefined;
  return tryOr(undefined, () => {
    const json = JSON.stringify(data, (_key, value) => (types.isNativeError(value) ? toThrown(value) : value));
    return json.startsWith('{') && json.length <= MAX_LOG_LENGTH ? JSON.parse(json) : undefined;
  });
}
