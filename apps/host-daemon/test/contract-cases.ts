import type { Api } from '@plugyard/host-daemon/client';

/** The default export of each file in contract/, by title. Each case runs twice, in a new home: embedded and over HTTP. */
export type Cases = Record<string, (subject: { api: Api; home: string; isDaemon: boolean }) => Promise<void>>;
