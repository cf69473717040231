import type { Reply } from '@plugyard/core';

const SHOWN_LINES = 20;

/** Adds the end of stderr to a failure that the script did not word itself. */
export function withStderr(reply: Reply, stderr: string): Reply {
  const { result } = reply;
  // Whole lines only: the host could not recognise half of a secret.
  const shown = hideSignatures(stderr.trimEnd().split(/\r?\n/).slice(-SHOWN_LINES).join('\n'));
  if (result.ok || result.error.code === 'TOOL_FAILED' || !shown) return reply;
  const message = `${result.error.message}\nThe end of stderr:\n${shown}`;
  return { ...reply, result: { ok: false, error: { ...result.error, message } } };
}

/** Cuts the query off each address, since an HTTP library's error may quote a signed link. */
export function hideSignatures(text: string): string {
  return text.replace(/(https?:\/\/[^\s?]+\?)[^\s"']+/gi, '$1…');
}
