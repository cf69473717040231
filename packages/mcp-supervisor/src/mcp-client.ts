import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  Client,
  isSpecType,
  LOG_LEVEL_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  type StandardSchemaV1,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/client';
import {
  type CallContext,
  HOST_VERSIONS,
  isJsonObject,
  type Json,
  type JsonObject,
  type Launch,
  messageOf,
  PlugyardError,
  STATELESS_REVISION,
} from '@plugyard/core';
import core from '@plugyard/core/package.json' with { type: 'json' };
import { Interrupted, RpcError, UNSUPPORTED_REVISION } from './errors.js';
import { stringsOf } from './fields.js';
import type { Link } from './link.js';
import { type Era, OFFERED_REVISION } from './revisions.js';
import type { Wait } from './wait.js';

/** All of Plugyard's packages share one version. */
const CLIENT_INFO = { name: 'plugyard', version: core.version };
/** A `Wait` has the deadline. This is the longest timer that Node takes. */
const NO_TIMEOUT = 2 ** 31 - 1;
/** The SDK's own schemas would fail a whole list or result for one odd entry. */
const UNCHECKED: StandardSchemaV1<unknown, JsonObject> = {
  '~standard': { version: 1, vendor: 'plugyard', validate: (value) => ({ value: value as JsonObject }) },
};
const APPS = { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } };
const TASKS = { 'io.modelcontextprotocol/tasks': {} };

/** The SDK's client on one link, with our deadlines and our errors. */
export class McpClient {
  readonly sdk: Client;
  readonly link: Link;
  readonly isStateless: boolean;

  constructor(link: Link, era: Era, launch: Launch) {
    const { plugin, observer } = launch;
    const log = (text: unknown): void => observer.log('debug', messageOf(text));
    this.link = link;
    this.isStateless = era === 'stateless';
    // A Mercury plugin gets the version that its `engines.mercury` range was checked against.
    this.sdk = new Client(plugin.requires.mercury ? { ...CLIENT_INFO, version: HOST_VERSIONS.mercury } : CLIENT_INFO, {
      capabilities: capabilitiesFor(launch),
      versionNegotiation: { mode: this.isStateless ? { pin: STATELESS_REVISION } : 'legacy' },
      logger: { debug: log, warn: log },
    });
  }

  /** The handshake. A refusal is an `RpcError`. */
  async open(): Promise<void> {
    if (!this.isStateless) this.link.mendNextResult = mendInitializeResult;
    await this.sdk.connect(this.link, { timeout: NO_TIMEOUT }).catch((error: unknown) => {
      throw this.#explain(error);
    });
  }

  /** Whether the server has declared this capability, or this option of it. */
  offers(capability: string, option?: string): boolean {
    const declared = (this.sdk.getServerCapabilities() as JsonObject | undefined)?.[capability];
    return isJsonObject(declared) && (option === undefined || declared[option] === true);
  }

  /** The `_meta` of a request in the stateless revision, where each states what its own caller can be asked. */
  envelope(context: CallContext | undefined): JsonObject | undefined {
    if (!this.isStateless) return undefined;
    return {
      [PROTOCOL_VERSION_META_KEY]: STATELESS_REVISION,
      [CLIENT_INFO_META_KEY]: CLIENT_INFO,
      [CLIENT_CAPABILITIES_META_KEY]: { ...context?.capabilities, extensions: { ...APPS, ...TASKS } },
      ...(context?.logLevel && { [LOG_LEVEL_META_KEY]: context.logLevel }),
    };
  }

  /** Resolves with the result, unchecked. Rejects with a `PlugyardError`. */
  async request(method: string, params: object, wait: Wait, headers?: Record<string, string>): Promise<JsonObject> {
    if (this.link.endedBy) throw this.link.endedBy;
    // Only so does the SDK hand over a result of the stateless revision unchecked.
    if (this.isStateless)
      for (const type of ['complete', 'input_required', 'task']) this.sdk.acceptResultType(method, type);
    const stop = new AbortController();
    const stopWatching = wait.watch((error) => stop.abort(error));
    try {
      const options = { signal: stop.signal, timeout: NO_TIMEOUT, headers };
      return await this.sdk.request({ method, params: { ...params } }, UNCHECKED, options);
    } catch (error) {
      throw stop.signal.aborted ? stop.signal.reason : this.#explain(error);
    } finally {
      stopWatching();
    }
  }

  #explain(error: unknown): PlugyardError {
    if (error instanceof PlugyardError) return error;
    if (error instanceof ProtocolError) {
      const { code, message, data } = error;
      return data instanceof PlugyardError ? data : new RpcError({ code, message, data: (data ?? null) as Json });
    }
    if (this.link.endedBy) return Interrupted.by(this.link.endedBy);
    return error instanceof Error && error.cause instanceof PlugyardError
      ? error.cause
      : new RpcError(messageOf(error));
  }
}

/** A server is shared, so it is told what any caller may take. One that is held to its manifest is told only of its channel. */
function capabilitiesFor({ plugin, maySample }: Launch): JsonObject {
  const channel = plugin.channel && { experimental: { 'mercury/channel': { version: 1 } } };
  if (!plugin.toolPolicy.undeclared) return { ...channel };
  return {
    ...channel,
    elicitation: { form: {}, url: {} },
    roots: { listChanged: true },
    ...(maySample && { sampling: { tools: {} } }),
    extensions: APPS,
  };
}

/** Mercury never reads this answer, so its plugins may leave out any of it. */
function mendInitializeResult(result: JsonObject): JsonObject {
  const { protocolVersion = OFFERED_REVISION, instructions } = stringsOf(result, 'protocolVersion', 'instructions');
  if (!SUPPORTED_PROTOCOL_VERSIONS.includes(protocolVersion)) {
    const message = 'it answered the handshake with that revision.';
    throw new RpcError({ code: UNSUPPORTED_REVISION, message, data: { supported: [protocolVersion] } });
  }
  const declared = Object.entries(isJsonObject(result.capabilities) ? result.capabilities : {});
  const capabilities = declared
    .filter(([, options]) => options !== null && options !== false)
    .map(([name, options]) => [name, isSpecType.ServerCapabilities({ [name]: options }) ? options : {}]);
  return {
    protocolVersion,
    capabilities: Object.fromEntries(capabilities) as JsonObject,
    serverInfo: { name: 'server', version: '' },
    ...(instructions && { instructions }),
  };
}
