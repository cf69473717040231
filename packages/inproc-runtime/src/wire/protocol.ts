import type { Finding, JsonObject, LogLevel, OfferedTool, SettingValues } from '@plugyard/core';
import type { Thrown } from './thrown.js';

export const MAX_MESSAGE_BYTES = 64_000_000;
export const MAX_OPEN_REQUESTS = 10_000;
export const MAX_LOG_LENGTH = 32_000;
export const MAX_LOGS_PER_SECOND = 1000;
export const MAX_REPLY_LENGTH = 8000;

/** What the host may send to the guest, which is our code beside the plugin's. */
export interface GuestMethods {
  load: Setup;
  activate: null;
  call: { tool: string; input: JsonObject };
  command: { name: string; text: string; runId: number };
  pull: { bodyId: number };
  moveTime: { to: number };
  ping: null;
  stop: null;
}

/** What an honest guest sends to the host. Plugin code can forge any of it, so the host reads it as unknown JSON. */
export interface HostMethods {
  offer: { tools: OfferedTool[]; commands: string[] };
  log: { level: LogLevel; message: string; data?: object };
  fault: { origin: string; thrown: Thrown };
  lint: Pick<Finding, 'rule' | 'message'>;
  pong: { usedBytes: number };
  reply: { runId: number; text: string };
  fetch: { bodyId: number; url: string; method: string; headers: [string, string][]; hasBody: boolean };
  pull: { bodyId: number };
  drop: { bodyId: number };
  askOwner: object;
  lookAt: object;
}

export interface Setup {
  plugin: { id: string; version: string; dataDir: string };
  packageUrl: string;
  entryUrl: string;
  declared: { tools: string[]; commands: string[] };
  settings: SettingValues;
  secrets: Record<string, string>;
  /** Under a test: the time, in epoch milliseconds, at which the plugin's clock is frozen until `moveTime`. */
  frozenAt?: number;
}

export interface ResponseHead {
  status: number;
  statusText: string;
  headers: [string, string][];
  url: string;
  redirected: boolean;
  hasBody: boolean;
}
