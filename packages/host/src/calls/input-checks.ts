import { setTimeout as sleep } from 'node:timers/promises';
import {
  abortWith,
  type Caller,
  type JsonObject,
  parseJson,
  PlugyardError,
  stringifyJson,
  untilAborted,
} from '@plugyard/core';
import type { ServedTool } from '../catalog/tool-table.js';
import type { PluginLog } from '../log/plugin-log.js';
import type { InputCheck, Receiver } from '../schemas/check-input.js';
import { withinSlice } from '../schemas/time-slice.js';
import { Shares, shareOf } from './shares.js';
import type { Input } from './snapshot.js';

/** How long one check, and compiling one schema, may hold the host's thread. */
export const SLICE_MS = { check: 50, compile: 500 } as const;
/** After a slow check, its lane rests this many times as long, so that one caller cannot keep a core busy. */
const REST = { factor: 4, mostMs: 4000 };
/** Below this product of their lengths, a schema with no pattern or reference cannot take long on an input. */
const CHEAP_PRODUCT = 2_000_000;
const UNBOUNDED_KEYWORD = /"(pattern|patternProperties|\$ref|\$dynamicRef|\$recursiveRef)":/;

interface Compiled {
  /** Absent if even compiling takes too long here. */
  check: InputCheck | undefined;
  /** An input that is shorter than this needs no watchdog, which would cost more than the check. */
  cheapLength: number;
}

interface Deps {
  pluginLog: PluginLog;
  closing: AbortSignal;
}

/**
 * Checks inputs without ever holding up the host. A check gets a short slice of the host's thread. If that is not
 * enough, it starts again in a thread of its own. One of those runs at a time, and callers take turns at it.
 */
export class InputChecks {
  readonly #deps: Deps;
  readonly #compiled = new WeakMap<ServedTool, Compiled>();
  readonly #shares = new Shares('their input to be checked');
  /** The last slow check of each caller and tool. While there is one, their next ones get no slice. */
  readonly #lanes = new Map<string, Promise<unknown>>();
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** Gives the input as the tool is to get it, or rejects with INPUT_INVALID. */
  async check(served: ServedTool, { value, length }: Input, caller: Caller): Promise<JsonObject> {
    const { check, cheapLength } = this.#compiled.get(served) ?? (await this.#compile(served));
    const options = { exactNumbers: caller.exactNumbers, length };
    if (check && length < cheapLength) return check(value, options);
    const lane = `${served.tool.name} ${shareOf(caller)}`;
    const checked = check && !this.#lanes.has(lane) && withinSlice(SLICE_MS.check, () => check(value, options));
    if (checked) return checked;

    const json = stringifyJson(value);
    const stop = new AbortController();
    const release = this.#shares.take(caller, length);
    const unlink = abortWith(stop, caller.signal, this.#deps.closing);
    const job = { receiver: stringifyJson(receiverOf(served)), json, exactNumbers: caller.exactNumbers };
    try {
      const verdict = this.#takeTurn(lane, async () => {
        stop.signal.throwIfAborted();
        return (await import('../schemas/check-thread.js')).checkInThread(job, served.tool.name, stop.signal);
      }).finally(release);
      const { error, changed } = await untilAborted(verdict, stop.signal);
      if (error) throw PlugyardError.from(error);
      return changed === undefined ? value : parseJson<JsonObject>(changed);
    } catch (error) {
      if (this.#deps.closing.aborted) throw new PlugyardError('PLUGIN_STOPPED', 'Not run: the host is closing.');
      throw error;
    } finally {
      unlink();
    }
  }

  async #compile(served: ServedTool): Promise<Compiled> {
    const { compileInputCheck } = await import('../schemas/check-input.js');
    const known = this.#compiled.get(served);
    if (known) return known;
    const { instance, localName } = served.tool;
    const receiver = receiverOf(served);
    let unusable: string | undefined;
    const check = withinSlice(SLICE_MS.compile, () => compileInputCheck(receiver, (reason) => (unusable = reason)));
    if (unusable !== undefined) {
      const message = `The input schema of ${localName} cannot be used (${unusable}), so only its required fields are checked.`;
      this.#deps.pluginLog.add(instance, 'warn', message);
    }
    const schema = JSON.stringify(receiver.schema);
    const compiled = { check, cheapLength: UNBOUNDED_KEYWORD.test(schema) ? 0 : CHEAP_PRODUCT / schema.length };
    this.#compiled.set(served, compiled);
    return compiled;
  }

  /** Each lane has one check in the common queue at a time, so a long lane delays another by one turn at most. */
  #takeTurn<T>(lane: string, work: () => Promise<T>): Promise<T> {
    let startedAt = 0;
    const done = (this.#lanes.get(lane) ?? Promise.resolve()).then(() => {
      const turn = this.#lastTurn.then(() => {
        startedAt = performance.now();
        return work();
      });
      this.#lastTurn = turn.then(ignore, ignore);
      return turn;
    });
    const rest = (): Promise<void> => {
      const restMs = Math.min((performance.now() - startedAt) * REST.factor, REST.mostMs);
      return sleep(restMs, undefined, { signal: this.#deps.closing }).catch(ignore);
    };
    const settled: Promise<unknown> = done
      .then(rest, rest)
      .then(() => this.#lanes.get(lane) === settled && this.#lanes.delete(lane));
    this.#lanes.set(lane, settled);
    return done;
  }
}

function receiverOf({ tool, schema, hasOnlyDoubles }: ServedTool): Receiver {
  return { name: tool.name, schema: schema(), hasOnlyDoubles };
}

function ignore(): void {}
