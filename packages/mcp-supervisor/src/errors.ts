import { type ErrorInfo, isJsonObject, type Json, PlugyardError } from '@plugyard/core';

export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
export const RESOURCE_NOT_FOUND = -32002;
export const URL_ELICITATION_REQUIRED = -32042;
export const UNSUPPORTED_REVISION = -32022;

/** The server answered with a JSON-RPC error, well-formed or not. */
export class RpcError extends PlugyardError {
  readonly rpcCode: number;
  readonly data: Json | undefined;

  constructor(error: Json) {
    const { code, message, data } = isJsonObject(error) ? error : { code: undefined, message: error, data: undefined };
    super('TOOL_FAILED', typeof message === 'string' && message ? message : JSON.stringify(error));
    this.rpcCode = Number.isSafeInteger(code) ? (code as number) : INTERNAL_ERROR;
    this.data = data ?? undefined;
  }
}

/** The request went out and its answer will never come, so the server may or may not have acted on it. */
export class Interrupted extends PlugyardError {
  static by({ code, message, hint }: PlugyardError): Interrupted {
    return new Interrupted(code, message, { hint });
  }

  /** The error for a tool call, which unlike a listing may have had effects. */
  ofCall(): ErrorInfo {
    return {
      code: this.code,
      message: `The outcome of the call is unknown. ${this.message}`,
      hint: 'It was not sent again. Check whether it took effect before you repeat it.',
    };
  }
}

/** The server turned the request away unread, because it no longer knows the session. Sending it again is safe. */
export class SessionExpired extends PlugyardError {}
