import type { ServerResponse } from 'node:http';
import type { ErrorCode, ErrorInfo } from '@plugyard/core';

/** Every other code gets status 422. */
const STATUSES: Partial<Record<ErrorCode, number>> = {
  INPUT_INVALID: 400,
  UNAUTHORIZED: 401,
  NOT_ALLOWED: 403,
  NOT_FOUND: 404,
  ALREADY_EXISTS: 409,
  LIMIT_EXCEEDED: 413,
  BUSY: 429,
  INTERNAL: 500,
  STORE_DAMAGED: 500,
  DAEMON_UNAVAILABLE: 503,
  DISK_FULL: 507,
};

export function statusOf({ code }: ErrorInfo): number {
  return STATUSES[code] ?? 422;
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  const headers = {
    'content-type': 'application/json',
    'cache-control': 'no-store',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
  };
  response.writeHead(status, headers).end(JSON.stringify(body));
}

export function sendError(response: ServerResponse, error: ErrorInfo): void {
  sendJson(response, statusOf(error), { ok: false, error });
}
