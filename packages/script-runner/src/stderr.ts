import type { Reply } from '@plugyard/core';

const SHOWN_LENGTH = 2000;

/** Adds the end of stderr to a failure that the script did not report itself. */
export function withStderr(reply: Reply, stderr: string): Reply {
  const { result } = reply;
  const shown = endOf(hideSignatures(stderr).trim());
  if (result.ok || result.error.code === 'TOOL_FAILED' || !shown) return reply;
  const message = `${result.error.message}\nThe end of stderr:\n${shown}`;
  return { ...reply, result: { ok: false, error: { ...result.error, message } } };
}

/** Cuts at a line, or else between words. */
function endOf(text: string): string {
  if (text.length <= SHOWN_LENGTH) return text;
  const end = text.slice(-SHOWN_LENGTH);
  return `…${end.replace(end.includes('\n') ? /^[^\n]*/ : /^\S*/, '')}`;
}

/** Cuts the query off each address, since an HTTP library's error may quote a signed link. */
export function hideSignatures(text: string): string {
  return text.replace(/(https?:\/\/[^\s?]+\?)[^\s"']+/gi, '$1…');
}
