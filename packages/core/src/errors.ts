import type { Remedy } from './remedy.js';

/** Programs branch on these, so they are stable. scripts/reference/errors.mjs explains each, for the manual. */
export const ERROR_CODES = [
  // Manifests and packages
  'MANIFEST_NOT_FOUND',
  'MANIFEST_INVALID',
  'INCOMPATIBLE',
  'FILE_MISSING',
  'CHECKSUM_MISMATCH',
  'SOURCE_INVALID',
  'CATALOG_INVALID',
  'CATALOG_MISMATCH',
  'ARCHIVE_INVALID',
  'INSTALL_BLOCKED',
  'CONSENT_REQUIRED',
  // Settings and secrets
  'SETTING_INVALID',
  'NEEDS_SETUP',
  'NEEDS_SIGN_IN',
  'SIGN_IN_FAILED',
  'KEY_UNAVAILABLE',
  'STORE_DAMAGED',
  // Network
  'NETWORK_REFUSED',
  'NETWORK_FAILED',
  'DOWNLOAD_FAILED',
  'RATE_LIMITED',
  // Starting and running
  'SANDBOX_UNAVAILABLE',
  'COMMAND_NOT_FOUND',
  'START_FAILED',
  'PROTOCOL_UNSUPPORTED',
  'PLUGIN_CRASHED',
  'PLUGIN_DISABLED',
  'PLUGIN_STOPPED',
  // Calls
  'INPUT_INVALID',
  'NOT_ALLOWED',
  'APPROVAL_DENIED',
  'APPROVAL_PENDING',
  'TOOL_FAILED',
  'SCRIPT_CRASHED',
  'REPLY_INVALID',
  'TIMED_OUT',
  'CANCELLED',
  'WORKFLOW_INVALID',
  'BUSY',
  'NO_WORKER',
  // The daemon and the agent
  'UNAUTHORIZED',
  'DAEMON_UNAVAILABLE',
  'PROVIDER_FAILED',
  // Anywhere
  'NOT_FOUND',
  'ALREADY_EXISTS',
  'LIMIT_EXCEEDED',
  'DISK_FULL',
  'INTERNAL',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** An error as plain JSON: `message` names the cause and `hint` the next step. Neither holds a secret. */
export interface ErrorInfo {
  code: ErrorCode;
  message: string;
  hint?: string;
  remedy?: Remedy;
  /** The individual problems, when a file had several. */
  issues?: FileIssue[];
  /** The parts of a tool's input that `message` names, for a form to mark. */
  fields?: FieldProblem[];
}

export interface FieldProblem {
  /** Such as `stops.0.city`. It is empty for the input as a whole. */
  path: string;
  message: string;
}

/** One problem in a file that a person wrote. */
export interface FileIssue {
  file: string;
  /** Counted from 1. */
  line?: number;
  column?: number;
  /** Such as `contributes.tools[0].name`. */
  field?: string;
  message: string;
  /** The hint for this problem. */
  cure?: string;
}

export class PlugyardError extends Error {
  override readonly name = 'PlugyardError';
  readonly code: ErrorCode;
  readonly hint: string | undefined;
  readonly remedy: Remedy | undefined;
  readonly issues: FileIssue[] | undefined;
  readonly fields: FieldProblem[] | undefined;

  constructor(code: ErrorCode, message: string, options: Omit<ErrorInfo, 'code' | 'message'> & ErrorOptions = {}) {
    super(message, options);
    this.code = code;
    this.hint = options.hint;
    this.remedy = options.remedy;
    this.issues = options.issues;
    this.fields = options.fields;
  }

  static from(info: ErrorInfo): PlugyardError {
    return new PlugyardError(info.code, info.message, info);
  }

  toJSON(): ErrorInfo {
    const { code, message, hint, remedy, issues, fields } = this;
    return {
      code,
      message,
      ...(hint && { hint }),
      ...(remedy && { remedy }),
      ...(issues && { issues }),
      ...(fields && { fields }),
    };
  }
}

/** Turns anything that was thrown into an `ErrorInfo`. What has no code of ours gets `fallback`. */
export function toErrorInfo(error: unknown, fallback: ErrorCode = 'INTERNAL'): ErrorInfo {
  if (error instanceof PlugyardError) return error.toJSON();
  if (isAbort(error)) return { code: 'CANCELLED', message: 'It was cancelled.' };
  if (hasSystemCode(error, 'ENOSPC', 'EDQUOT')) {
    return {
      code: 'DISK_FULL',
      message: 'The disk is full.',
      hint: 'Free some space and try again.',
      remedy: { action: 'check-home' },
    };
  }
  return refusedPath(error) ?? { code: fallback, message: messageOf(error) };
}

/** A stream pipeline in which two stages notice one cancel rejects with both of their errors. */
function isAbort(error: unknown): boolean {
  return error instanceof AggregateError
    ? error.errors.some(isAbort)
    : error instanceof Error && error.name === 'AbortError';
}

/** Any code can hit a path that the system refuses, so such an error is not reported as `INTERNAL`. */
function refusedPath(error: unknown): ErrorInfo | undefined {
  const { path, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  if (path === undefined || syscall?.startsWith('spawn')) return undefined;
  const advice = "If it is one of Plugyard's own files, use a home folder that you own.";
  const remedy: Remedy = { action: 'change-home' };
  if (hasSystemCode(error, 'EACCES', 'EPERM', 'EROFS')) {
    const hint = `Check who owns it and the folders above it. ${advice}`;
    return { code: 'NOT_ALLOWED', message: `The system does not let this user read or write ${path}.`, hint, remedy };
  }
  if (hasSystemCode(error, 'ENOTDIR') || (hasSystemCode(error, 'EEXIST') && syscall === 'mkdir')) {
    return {
      code: 'INPUT_INVALID',
      message: `A part of ${path} is a file where a folder is needed.`,
      hint: `Check the path. ${advice}`,
      remedy,
    };
  }
  return undefined;
}

/** What `work` returns, or `fallback` if it throws. For where the cause of a failure makes no difference. */
export function tryOr<T, Fallback>(fallback: Fallback, work: () => T): T | Fallback {
  try {
    return work();
  } catch {
    return fallback;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether `error` is one of Node's with one of these codes, such as `ENOENT`. */
export function hasSystemCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** `file:line:column field: message hint`, the form that terminals and editors turn into a link. */
export function formatIssue({ file, line, column, field, message, cure }: FileIssue): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  return [place, field && `${field}:`, message, cure].filter(Boolean).join(' ');
}
