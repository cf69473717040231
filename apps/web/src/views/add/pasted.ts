import { parseHeader, splitWords } from '@plugyard/core';
import type { ParamsOf } from '@plugyard/host-daemon/client';

export type Pasted =
  | { kind: 'config'; text: string }
  | { kind: 'url'; url: string }
  | { kind: 'command'; command: string; args: string[] };

/** Words that say how a server is started, and not which it is. */
const LAUNCH_WORDS =
  /^(-.*|\/c|\w+=.*|cmd|env|npx|npm|exec|bunx|pnpm|yarn|dlx|uvx?|tool|run|pipx|node|python3?|mcp-remote)$/;
const FILLERS = /^(mcp|server|www|api|main|index|dist|build|src|bin)?$/i;

/** Reads what a README gives, with its prompt sign and its continued lines. */
export function readPasted(typed: string): Pasted {
  const text = typed.trim();
  if (/^"[^"\n]*"\s*:/.test(text)) return { kind: 'config', text: `{${text}\n}` };
  if (/^(\{|\/[/*])|^\s*\[mcp_servers\b/m.test(text)) return { kind: 'config', text };
  if (/^https?:\/\/\S*$/i.test(text)) return { kind: 'url', url: text };
  const [command = '', ...args] = splitWords(text.replace(/^\$\s+/, '').replace(/\\\r?\n/g, ' '));
  return { kind: 'command', command, args };
}

/** `linear` for `https://mcp.linear.app/mcp`, and `filesystem` for `npx -y @scope/server-filesystem`. */
export function suggestId(pasted: Pasted): string {
  if (pasted.kind === 'config') return '';
  const words = pasted.kind === 'url' ? [pasted.url] : [pasted.command, ...pasted.args];
  const named = words.find((word) => !LAUNCH_WORDS.test(word)) ?? '';
  const parts = /^https?:/i.test(named)
    ? (URL.parse(named)?.hostname.split('.').slice(0, -1) ?? [])
    : named.replace(/(?<=.)(@|==)[^/]*$|\.\w+$/, '').split(/[/\\]/);
  const names = parts.map((part) =>
    part
      .split(/[^a-z\d]+/i)
      .filter((word) => !FILLERS.test(word))
      .join('-'),
  );
  return names.findLast((name) => /^[a-z]/i.test(name))?.toLowerCase() ?? '';
}

/** `lines` has the headers of an address, or the variables of a command. One with no value is asked for in the setup. */
export function describeServer(
  pasted: Exclude<Pasted, { kind: 'config' }>,
  { id, lines, cwd }: { id: string; lines: string; cwd: string },
): ParamsOf<'plugins.previewAdd'>['server'] {
  const entries = lines.match(/\S.*/g) ?? [];
  if (pasted.kind === 'url') return { id, url: pasted.url, headers: Object.fromEntries(entries.map(parseHeader)) };
  const variables = entries.map((line) => {
    const [name = '', value = ''] = line
      .replace(/^export\s+/, '')
      .split(/=(.*)/)
      .map((part) => part.trim());
    return [name, value.replace(/^(["'])(.*)\1$/, '$2') || `\${${name}}`] as const;
  });
  return { id, command: pasted.command, args: pasted.args, env: Object.fromEntries(variables), cwd: cwd || undefined };
}
