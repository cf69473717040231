/** The MCP revision that has no handshake and no sessions. Revisions are dates, so they compare as strings. */
export const STATELESS_REVISION = '2026-07-28';
