import { type ErrorInfo, hasSystemCode, toErrorInfo } from '@plugyard/core';

const HOME_ADVICE = "For Plugyard's own files, set PLUGYARD_HOME to a folder of yours.";

/** Any command can meet a path that the system refuses, and that is no fault of Plugyard's own. */
export function failureOf(error: unknown): ErrorInfo {
  const info = toErrorInfo(error);
  if (info.code !== 'INTERNAL' || !(error instanceof Error && 'path' in error)) return info;
  if (hasSystemCode(error, 'EACCES', 'EPERM', 'EROFS')) {
    return {
      code: 'NOT_ALLOWED',
      message: `The system does not let this user read or write ${String(error.path)}.`,
      hint: `Check who owns it and the folders above it. ${HOME_ADVICE}`,
    };
  }
  if (
    hasSystemCode(error, 'ENOTDIR') ||
    (hasSystemCode(error, 'EEXIST') && Reflect.get(error, 'syscall') === 'mkdir')
  ) {
    return {
      code: 'INPUT_INVALID',
      message: `A part of ${String(error.path)} is a file where a folder is needed.`,
      hint: `Check the path. ${HOME_ADVICE}`,
    };
  }
  return info;
}
