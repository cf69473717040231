export type { IssuedToken, TokenScope } from '../access/tokens.js';
export type { OperationName, ParamsOf, ResultOf } from '../api/contract.js';
export type { Api, DaemonEvent } from '../api/api.js';
export type { PendingApproval } from '../approval-queue.js';
export type { ChannelView, ChatEvent } from '../chat/api.js';
export { type DaemonAddress, findDaemon, readAddress } from './find-daemon.js';
export { type McpView, viewParameters } from '../mcp-view.js';

import type { Api } from '../api/api.js';
import type { DaemonAddress } from './find-daemon.js';

/** Loaded on demand, so that a command that finds no daemon pays nothing for HTTP. */
export async function connect(address: DaemonAddress): Promise<Api> {
  return (await import('./remote-api.js')).remoteApi(address);
}
