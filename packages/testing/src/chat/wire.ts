import { basename } from 'node:path';
import type { JsonObject, RpcHandler, RpcPeer } from '@plugyard/core';

/** The far end for a plugin that is no channel, and for the test's own calls. It takes whatever it is sent. */
export function standInPeer(notify: RpcPeer['notify'] = () => undefined): RpcPeer {
  return { request: async () => ({}), notify, listen: () => undefined, closed: new Promise(() => undefined) };
}

/** Sits between the bridge and a channel's process. It notes what the channel took, and lets the test write as it. */
export class Wire {
  readonly replies: string[] = [];
  readonly files: string[] = [];
  /** The channel's errors for what it was asked to send. */
  readonly refusals: unknown[] = [];
  sending = 0;
  #handler: RpcHandler | undefined;

  tap(peer: RpcPeer): RpcPeer {
    return {
      closed: peer.closed,
      notify: (method, params) => peer.notify(method, params),
      listen: (handler) => {
        this.#handler = handler;
        peer.listen(handler);
      },
      request: async (method, params, options) => {
        if (!method.startsWith('mercury/channel/send')) return peer.request(method, params, options);
        this.sending++;
        try {
          const answer = await peer.request(method, params, options);
          if (typeof params.path === 'string') this.files.push(basename(params.path));
          else this.replies.push(params.text as string);
          return answer;
        } catch (error) {
          this.refusals.push(error);
          throw error;
        } finally {
          this.sending--;
        }
      },
    };
  }

  inject(method: 'status' | 'message', params: JsonObject): void {
    void this.#handler?.(`mercury/channel/${method}`, params);
  }
}
