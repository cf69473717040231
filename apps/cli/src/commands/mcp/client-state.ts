import { isJsonObject, type Json, type JsonObject, stringifyJson, tryParseJson } from '@plugyard/core';

const LOST = {
  code: -32603,
  message:
    'The Plugyard daemon stopped before it answered. A call may have run: "plugyard calls" shows whether it did. The next request reconnects.',
};
const SUBSCRIPTION_ID = 'io.modelcontextprotocol/subscriptionId';
/** Starts the id of a request that is sent again, whose answer the client has had already. */
const REPEATED = 'plugyard-repeated:';
/** How the daemon starts an answer. The result may have megabytes, and is parsed only if it is that of `initialize`. */
const RESULT_START = /^\{"jsonrpc":"2\.0","id":(\d+|"[\w-]*"),"result":/;
const MAX_START_BYTES = 200;

/**
 * What a client has told the daemon, and what it still waits for. With that, a new connection goes on where a lost one
 * ended. The methods take and give lines of MCP's stdio framing, and give undefined for one that must be dropped.
 */
export class ClientState {
  /** The requests that await an answer, by id, without the input of a call. */
  readonly #open = new Map<string, JsonObject>();
  /** The requests whose effect lasts as long as a connection. */
  readonly #lasting = new Map<string, JsonObject>();
  /** The `subscriptions/listen` requests that the daemon has accepted, by id. */
  readonly #listens = new Map<string, JsonObject>();
  /**
   * The daemon's id for each question that it has asked, by the id that the client got. A new daemon counts from the
   * start again, and a late "yes" to an old approval must not answer a new one.
   */
  readonly #questions = new Map<Json | undefined, Json>();
  #lastQuestion = 0;
  #capabilities: JsonObject = {};
  /** The handshake is being repeated, and the client's requests must wait for its end. */
  isResuming = false;

  fromClient(line: string): string | undefined {
    const message = tryParseJson(line);
    if (!isJsonObject(message)) return line;
    const { id, method } = message;
    if (method === undefined && id !== undefined) {
      const original = this.#questions.get(id);
      return this.#questions.delete(id) ? stringifyJson({ ...message, id: original }) : undefined;
    }
    if (id !== undefined) this.#open.set(keyOf(id), method === 'tools/call' ? { id } : message);
    if (method === 'notifications/cancelled') {
      for (const requests of [this.#open, this.#listens]) requests.delete(keyOf(paramsOf(message).requestId));
    }
    return line;
  }

  fromDaemon(line: Buffer): Buffer | string | undefined {
    const [start, key = ''] = RESULT_START.exec(line.toString('latin1', 0, MAX_START_BYTES)) ?? [];
    const isUnread = start && this.#open.get(key)?.method !== 'initialize';
    const message = tryParseJson(isUnread ? `${start}{}}` : line.toString());
    if (!isJsonObject(message)) return line;
    const { id, method } = message;
    if (method === undefined) return this.#takeAnswer(message) ? line : undefined;
    if (id !== undefined) {
      this.#questions.set(++this.#lastQuestion, id);
      return stringifyJson({ ...message, id: this.#lastQuestion });
    }
    const params = paramsOf(message);
    if (method === 'notifications/cancelled') {
      const [requestId] = [...this.#questions].find(([, original]) => original === params.requestId) ?? [];
      return this.#questions.delete(requestId) ? notification(method, { ...params, requestId }) : undefined;
    }
    if (method === 'notifications/subscriptions/acknowledged') {
      const key = keyOf(objectOf(params._meta)[SUBSCRIPTION_ID]);
      const request = this.#open.get(key);
      if (!request) return undefined;
      this.#open.delete(key);
      this.#listens.set(key, request);
    }
    return line;
  }

  /** For the client, once the connection is lost: an error for each open request, and the end of each question. */
  lose(): string[] {
    const lines = [
      ...[...this.#questions.keys()].map((requestId) => notification('notifications/cancelled', { requestId })),
      ...[...this.#open.values()].map(({ id }) => stringifyJson({ jsonrpc: '2.0', id, error: LOST })),
    ];
    this.#questions.clear();
    this.#open.clear();
    return lines;
  }

  /** The first lines of a new connection. Any list may have changed while there was none. */
  resume(): { toDaemon: string[]; toClient: string[] } {
    const repeated = [...this.#lasting].flatMap(([key, request]) => [
      { ...request, id: REPEATED + key },
      ...(key === 'initialize' ? [{ jsonrpc: '2.0', method: 'notifications/initialized' }] : []),
    ]);
    this.isResuming = this.#lasting.has('initialize');
    const listens = [...this.#listens.values()];
    const toClient = ['tools', 'prompts', 'resources'].flatMap((list) => {
      const method = `notifications/${list}/list_changed`;
      const listeners = listens.filter((listen) => objectOf(paramsOf(listen).notifications)[`${list}ListChanged`]);
      return [
        ...(objectOf(this.#capabilities[list]).listChanged ? [notification(method, {})] : []),
        ...listeners.map(({ id }) => notification(method, { _meta: { [SUBSCRIPTION_ID]: id } })),
      ];
    });
    return { toDaemon: [...repeated, ...listens].map((message) => stringifyJson(message)), toClient };
  }

  /** Whether the client should get it. The daemon answers a subscription only when it stops. */
  #takeAnswer({ id, result }: JsonObject): boolean {
    if (id === `${REPEATED}initialize`) this.isResuming = false;
    if (this.#listens.has(keyOf(id)) || (typeof id === 'string' && id.startsWith(REPEATED))) return false;
    const request = this.#open.get(keyOf(id));
    this.#open.delete(keyOf(id));
    if (!request || result === undefined) return true;
    const { method } = request;
    if (method === 'initialize') this.#capabilities = objectOf(objectOf(result).capabilities);
    if (method === 'initialize' || method === 'logging/setLevel') this.#lasting.set(method, request);
    if (method === 'resources/subscribe') this.#lasting.set(keyOf(paramsOf(request).uri), request);
    if (method === 'resources/unsubscribe') this.#lasting.delete(keyOf(paramsOf(request).uri));
    return true;
  }
}

function keyOf(value: Json | undefined): string {
  return stringifyJson(value ?? null);
}

function objectOf(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

function paramsOf(message: JsonObject): JsonObject {
  return objectOf(message.params);
}

function notification(method: string, params: object): string {
  return stringifyJson({ jsonrpc: '2.0', method, params });
}
