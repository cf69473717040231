import type { Doubt, KeyProxy } from '@plugyard/bound-keys';
import type { ErrorCode, ErrorInfo, JsonObject, ToolResult, ToolSuccess } from '@plugyard/core';
import { diagnoseConnection, type Network } from './diagnose-connection.js';
import { diagnoseFile, type Restrictions, unreadablePaths } from './diagnose-file.js';
import { type RefusalReport, reportDoubt } from './refusals.js';
import type { LaunchSpec } from './spec.js';

const NEVER_REFUSALS = new Set<ErrorCode>(['CANCELLED', 'PLUGIN_STOPPED']);
/** Many tools return a failure as ordinary text. It decides only whether to look for a refusal. */
const SOUNDS_LIKE_FAILURE =
  /error|fail|could ?n.t|can.?n?.t|unable|denied|refused|restricted|not found|no such|ENOENT/i;
const MAX_FAILURE_LENGTH = 2000;

/** What is really there to restrict the plugin. Nothing else is blamed: a remote server's missing file is no refusal. */
export interface Confined {
  files?: Restrictions;
  network?: Network;
}

/** How many refusals of each kind had been seen when some work began. */
interface Mark {
  addresses: number;
  connections: number;
  findDoubt?: (failure: string) => Doubt | undefined;
}

/** Records the refusals of one run, and adds them to the errors and results that they probably caused. */
export class RefusalWatch {
  /** Set once the sandbox exists. */
  confined: Confined = {};
  readonly #spec: LaunchSpec;
  readonly #keys: KeyProxy | undefined;
  readonly #seen = { addresses: 0, connections: 0 };
  #newestAddress: RefusalReport | undefined;

  constructor(spec: LaunchSpec, keys?: KeyProxy) {
    this.#spec = spec;
    this.#keys = keys;
  }

  /** The address policy has refused a host. */
  addressRefused(report: RefusalReport): void {
    this.#seen.addresses++;
    this.#newestAddress = report;
    this.#record([report]);
  }

  /** The kernel has refused a connection. */
  connectionRefused(): void {
    const { network } = this.confined;
    this.#seen.connections++;
    if (network) this.#record(diagnoseConnection(this.#spec, network, { text: '', input: {} }));
  }

  /** Call it before a start or a command. The function that it returns adds what was refused since then to an error. */
  readonly watchRefusals = (): ((error: ErrorInfo) => ErrorInfo) => {
    const before = this.#mark();
    return (error) => this.#explainError(error, {}, before);
  };

  /** The same for a call, whose result may be a success. */
  readonly watchCall = (input: JsonObject): ((result: ToolResult) => ToolResult) => {
    const before = this.#mark();
    return (result) =>
      result.ok
        ? this.#explainSuccess(result, input, before)
        : { ...result, error: this.#explainError(result.error, input, before) };
  };

  #mark(): Mark {
    const { addresses, connections } = this.#seen;
    return { addresses, connections, findDoubt: this.#keys?.watch() };
  }

  #explainError(error: ErrorInfo, input: JsonObject, before: Mark): ErrorInfo {
    if (NEVER_REFUSALS.has(error.code)) return error;
    if (error.code === 'SANDBOX_UNAVAILABLE') {
      const hint = `${error.hint ?? ''} Or let it run with no jail.`.trim();
      return { ...error, hint, remedy: { action: 'enable', instance: this.#spec.instance, unconfined: true } };
    }
    const known = this.#find(error.message, input, before);
    const reports = known ?? (error.remedy ? [] : this.#record(this.#suspects(input)));
    const [first] = reports;
    if (!first) return error;
    const advice = error.message.includes(first.message) ? first.hint : describe(reports);
    return { ...error, hint: known || !error.hint ? advice : `${error.hint} ${advice}`, remedy: first.remedy };
  }

  #explainSuccess(result: ToolSuccess, input: JsonObject, before: Mark): ToolSuccess {
    const { text } = result;
    const mayHaveFailed = text.length <= MAX_FAILURE_LENGTH && SOUNDS_LIKE_FAILURE.test(text);
    const known = mayHaveFailed ? this.#find(text, input, before) : undefined;
    const reports = known ?? this.#record(this.#inputPaths(input, { filesOnly: !mayHaveFailed }));
    const [first] = reports;
    return first ? { ...result, refusal: { message: describe(reports), remedy: first.remedy } } : result;
  }

  /** What the policy or the kernel has refused since `before`, or the plugin itself says that it could not open. */
  #find(text: string, input: JsonObject, before: Mark): RefusalReport[] | undefined {
    const { files, network } = this.confined;
    if (this.#newestAddress && this.#seen.addresses > before.addresses) return [this.#newestAddress];
    const file = files && diagnoseFile(text, this.#spec, files);
    if (file) return this.#record([file]);
    const doubt = before.findDoubt?.(text);
    if (doubt) return this.#record([reportDoubt(this.#spec, doubt)]);
    if (network?.jail.takeRefusedConnection()) this.#seen.connections++;
    if (!network || this.#seen.connections === before.connections) return undefined;
    return this.#record([...diagnoseConnection(this.#spec, network, { text, input }), ...this.#inputPaths(input)]);
  }

  #suspects(input: JsonObject): RefusalReport[] {
    const { files } = this.confined;
    const inSettings = files && unreadablePaths(this.#spec.settings, { lead: 'Its settings name' }, this.#spec, files);
    return [...this.#inputPaths(input), ...(inSettings ?? [])];
  }

  #inputPaths(input: JsonObject, { filesOnly = false } = {}): RefusalReport[] {
    const { files } = this.confined;
    return files ? unreadablePaths(input, { lead: 'The input names', filesOnly }, this.#spec, files) : [];
  }

  /** The likeliest is recorded last, and so is listed first. */
  #record(reports: RefusalReport[]): RefusalReport[] {
    for (const report of reports.toReversed()) this.#spec.onRefusal?.(report);
    return reports;
  }
}

/** The first report in full, and what the others would grant. */
function describe([first, ...others]: RefusalReport[]): string {
  const targets = others.flatMap(({ remedy }) => (remedy?.action === 'grant' && remedy.grant?.target) || []);
  const rest = targets.length > 0 && `Nor can it reach ${[...new Set(targets)].join(' or ')}.`;
  return [first?.message, rest, first?.hint].filter(Boolean).join(' ');
}
