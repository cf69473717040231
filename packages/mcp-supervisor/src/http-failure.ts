import { InsufficientScopeError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { hasSystemCode, isJsonObject, messageOf, PlugyardError, toErrorInfo, truncate } from '@plugyard/core';
import { Interrupted, RpcError, SessionExpired } from './errors.js';

const MAX_QUOTE_LENGTH = 300;
const ADDRESS_HINT = 'Check the address. It commonly ends in /mcp or /sse.';

/** Says what went wrong with a POST, and whether the server may have acted on it. It names the origin only. */
export function explainHttpFailure(error: unknown, origin: string, hadSession: boolean): PlugyardError {
  if (error instanceof SdkHttpError) return explainStatus(error, origin, hadSession);
  if (error instanceof InsufficientScopeError) return refusedCredentials(origin, 403);
  if (error instanceof PlugyardError && error.code !== 'NETWORK_FAILED') return error;
  if (isNotMcp(error)) {
    return new Interrupted('REPLY_INVALID', `The answer from ${origin} is not an MCP message.`, { hint: ADDRESS_HINT });
  }

  const cause = rootCause(error);
  const { hint } = toErrorInfo(error);
  return hasSystemCode(cause, 'ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT')
    ? new PlugyardError('NETWORK_FAILED', `${origin} cannot be reached: ${messageOf(cause)}`, {
        hint: 'Check the address, and that the server is running.',
      })
    : new Interrupted('NETWORK_FAILED', `The connection to ${origin} failed: ${messageOf(cause)}`, { hint });
}

function explainStatus({ status, data, message }: SdkHttpError, origin: string, hadSession: boolean): PlugyardError {
  if (status === 401 || status === 403) return refusedCredentials(origin, status);
  const body = typeof data.text === 'string' ? data.text : '';
  const rpcError = parseRpcError(body);
  // For a redirect, the SDK's own message says where to and why it was not followed.
  const reason = status < 400 ? message : (rpcError?.message ?? (body.trimStart().startsWith('<') ? '' : body.trim()));
  const summary = `${origin} answered HTTP ${status}${reason ? `: ${truncate(reason, MAX_QUOTE_LENGTH)}` : '.'}`;

  // The specification says 404. Servers made from the SDK's examples say 400.
  if (hadSession && (status === 404 || (status === 400 && /session|not initiali[sz]ed/i.test(body)))) {
    return new SessionExpired('NETWORK_FAILED', summary, { hint: 'The server keeps losing its sessions. Try later.' });
  }
  if (status === 429) return new PlugyardError('RATE_LIMITED', summary, { hint: 'Wait a while and try again.' });
  if (status >= 500) return new Interrupted('NETWORK_FAILED', summary);
  return rpcError ?? new PlugyardError('NETWORK_FAILED', summary, { hint: ADDRESS_HINT });
}

function refusedCredentials(origin: string, status: number): PlugyardError {
  return new PlugyardError('NEEDS_SETUP', `${origin} refused access (HTTP ${status}).`, {
    hint: "Check the plugin's credentials: they may be wrong, expired or lack a permission.",
  });
}

function parseRpcError(body: string): RpcError | undefined {
  try {
    const message: unknown = JSON.parse(body);
    return isJsonObject(message) && isJsonObject(message.error) ? new RpcError(message.error) : undefined;
  } catch {
    return undefined;
  }
}

function isNotMcp(error: unknown): boolean {
  if (error instanceof SdkError) return error.code === SdkErrorCode.ClientHttpUnexpectedContent;
  return error instanceof Error && (error.name === 'SyntaxError' || error.name === 'ZodError');
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause !== undefined ? rootCause(error.cause) : error;
}
