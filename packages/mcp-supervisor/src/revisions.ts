/** The last revision that opens with `initialize`. */
export const OFFERED_REVISION = '2025-11-25';

/** The revisions that open with `initialize`, or 2026-07-28, which has no session. */
export type Era = 'handshake' | 'stateless';
