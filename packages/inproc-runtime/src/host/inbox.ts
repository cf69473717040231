import { isJsonObject, type Json, type JsonObject, type Launch, type LogLevel, type OfferedTool } from '@plugyard/core';
import { MAX_LOG_LENGTH, MAX_LOGS_PER_SECOND } from '../wire/protocol.js';
import { createThrottle } from '../wire/throttle.js';
import { toThrown } from '../wire/thrown.js';
import { explain } from './explain.js';
import { readChoice, readList, readObject, readText } from './fields.js';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const;
const MAX_REPORTS_PER_SECOND = 100;
const HINTS = {
  'left-running': 'Use ctx.timers and ctx.signal, and stop anything else in ctx.onDispose.',
  'cleanup-failed': 'Keep clean-ups short, and catch the errors that they can meet.',
};

/** Checks a guest's reports for the observer. It limits their rate too, since plugin code can bypass the guest. */
export class Inbox {
  tools: OfferedTool[] = [];
  commands: string[] = [];
  /** True once `activate` has finished. Until then, a registration is not reported as a change. */
  isActive = false;
  readonly #launch: Launch;
  readonly #mayReport = createThrottle(MAX_REPORTS_PER_SECOND);
  readonly #mayLog = createThrottle(2 * MAX_LOGS_PER_SECOND, () =>
    this.#launch.observer.log('warn', 'The plugin logs too much. The rest of this second is dropped.'),
  );

  constructor(launch: Launch) {
    this.#launch = launch;
  }

  /** Throws if the notice is malformed. */
  take(method: string, params: JsonObject): void {
    const { observer, plugin } = this.#launch;
    switch (readChoice(method, 'method', ['log', 'offer', 'fault', 'lint'])) {
      case 'log': {
        const level = readChoice(params.level, 'level', LOG_LEVELS);
        return this.log(level, readText(params.message, 'message', MAX_LOG_LENGTH), readFields(params.data));
      }
      case 'offer':
        this.tools = readList(params.tools, 'tools').map(readTool);
        this.commands = readList(params.commands, 'commands').map((name) => readText(name, 'command'));
        if (this.isActive) observer.changed();
        return;
      case 'fault': {
        const origin = readText(params.origin, 'origin', MAX_LOG_LENGTH);
        if (this.#mayReport()) observer.fault(explain('TOOL_FAILED', origin, toThrown(params.thrown), plugin));
        return;
      }
      case 'lint': {
        const rule = readChoice(params.rule, 'rule', ['left-running', 'cleanup-failed']);
        return this.lint(rule, readText(params.message, 'message', MAX_LOG_LENGTH));
      }
    }
  }

  log(level: LogLevel, message: string, data?: JsonObject): void {
    if (this.#mayLog()) this.#launch.observer.log(level, message, data);
  }

  lint(rule: keyof typeof HINTS, message: string): void {
    if (this.#mayReport()) this.#launch.observer.lint({ rule, message, hint: HINTS[rule] });
  }

  reportBrokenMessage(): void {
    if (!this.#mayReport()) return;
    this.#launch.observer.fault({
      code: 'REPLY_INVALID',
      message: "The plugin wrote to the host's channel, and that was not understood.",
      hint: 'A plugin must leave `parentPort` and file descriptor 3 alone.',
    });
  }
}

function readTool(value: Json): OfferedTool {
  const { name, inputSchema } = readObject(value, 'tool');
  return { name: readText(name, 'name'), inputSchema: readObject(inputSchema, 'inputSchema') };
}

function readFields(data: Json | undefined): JsonObject | undefined {
  return isJsonObject(data) && JSON.stringify(data).length <= MAX_LOG_LENGTH ? data : undefined;
}
