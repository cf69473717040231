import type { ServerQuestion } from './call-context.js';
import { isJsonObject } from './json.js';

/** The MCP revision that has no handshake and no sessions. Revisions are dates, so they compare as strings. */
export const STATELESS_REVISION = '2026-07-28';

const LOG_LEVELS = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'];

/** Whether a log message of `level` is for a client that asked for `least` and above. */
export function isLevelWanted(level: unknown, least: string | undefined): boolean {
  return least !== undefined && LOG_LEVELS.indexOf(level as string) >= LOG_LEVELS.indexOf(least);
}

/** Whether a client with these MCP capabilities takes the question. */
export function takesQuestion(capabilities: unknown, { method, params }: ServerQuestion): boolean {
  const { elicitation, sampling, roots } = isJsonObject(capabilities) ? capabilities : {};
  if (method === 'roots/list') return isJsonObject(roots);
  if (method === 'sampling/createMessage') return isJsonObject(sampling) && (!params.tools || 'tools' in sampling);
  if (!isJsonObject(elicitation)) return false;
  // Before there were modes, an empty object meant forms.
  return params.mode === 'url' ? 'url' in elicitation : 'form' in elicitation || !('url' in elicitation);
}

/** An app offers it as a source. Nothing contacts it until the owner has added it. */
export const OFFICIAL_REGISTRY = { name: 'mcp-registry', url: 'https://registry.modelcontextprotocol.io/v0.1' };
