import type { PluginContext } from '../plugin-api.js';
import type { Bodies } from '../wire/bodies.js';
import type { Peer } from '../wire/peer.js';
import type { HostMethods, ResponseHead } from '../wire/protocol.js';

/** A short body is read ahead, so that its connection is free even if nobody reads it. */
const READ_AHEAD_BYTES = 65_536;
const HIGHEST_STANDARD_STATUS = 599;

/** `ctx.fetch`. The host makes the request; this side turns it into messages and those into a `Response`. */
export function createFetch(host: Peer<HostMethods>, uploads: Bodies, stopping: AbortSignal): PluginContext['fetch'] {
  let lastBodyId = 0;
  return async (url, init) => {
    stopping.throwIfAborted();
    const signal = init?.signal ?? undefined;
    // A `Request` checks the arguments, and turns every kind of body into bytes with the right content type.
    const request = new Request(url, {
      method: init?.method,
      headers: init?.headers,
      body: init?.body,
      duplex: 'half',
    });
    const bodyId = ++lastBodyId;
    if (request.body) uploads.add(bodyId, request.body);
    try {
      const { method, headers, body } = request;
      const params = { bodyId, url: request.url, method, headers: [...headers], hasBody: body !== null };
      const head = (await host.request('fetch', params, { signal })) as unknown as ResponseHead;
      const { status, statusText } = head;
      const stream = head.hasBody ? download(host, bodyId, signal) : null;
      const shown = { status: Math.min(status, HIGHEST_STANDARD_STATUS), statusText, headers: head.headers };
      return withOrigin(new Response(stream, shown), head);
    } catch (error) {
      // The host's answer may have crossed our cancel.
      host.notify('drop', { bodyId });
      throw error;
    } finally {
      uploads.drop(bodyId);
    }
  };
}

function download(host: Peer<HostMethods>, bodyId: number, signal: AbortSignal | undefined): ReadableStream {
  let abort: () => void;
  const release = (): void => {
    signal?.removeEventListener('abort', abort);
    host.notify('drop', { bodyId });
  };
  return new ReadableStream<Uint8Array>(
    {
      start(controller) {
        abort = () => {
          controller.error(signal?.reason);
          release();
        };
        signal?.addEventListener('abort', abort);
      },
      async pull(controller) {
        try {
          const chunk = await host.request('pull', { bodyId }, { signal });
          // The copy keeps a chunk out of Node's shared pool, as those of a standard response are.
          if (typeof chunk === 'string') return controller.enqueue(new Uint8Array(Buffer.from(chunk, 'base64')));
          controller.close();
        } catch (error) {
          controller.error(error);
        }
        release();
      },
      cancel: release,
    },
    new ByteLengthQueuingStrategy({ highWaterMark: READ_AHEAD_BYTES }),
  );
}

/** Adds what the `Response` constructor has no way to set. */
function withOrigin(response: Response, head: ResponseHead): Response {
  return Object.defineProperties(response, {
    url: { value: head.url },
    redirected: { value: head.redirected },
    status: { value: head.status },
    clone: { value: () => withOrigin(Response.prototype.clone.call(response), head) },
  });
}
