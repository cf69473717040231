import { setMaxListeners } from 'node:events';
import { type Clock, systemClock, toErrorInfo } from '@plugyard/core';
import { Events } from './events.js';
import type { HostOptions } from './options.js';
import { Database } from './store/database.js';
import { type Home, openHome } from './store/home.js';
import { Journal } from './store/journal.js';
import { Preferences } from './store/preferences.js';
import { Workspace } from './store/workspace.js';

/** What every part of the host may use. None of it knows of plugins. */
export interface Context {
  options: HostOptions;
  env: Record<string, string | undefined>;
  locale: string;
  clock: Clock;
  home: Home;
  database: Database;
  journal: Journal;
  workspace: Workspace;
  preferences: Preferences;
  events: Events;
  /** Aborted when the host begins to close. */
  closing: AbortController;
  /** For an error in background work, which has no caller to go to. */
  report: (error: unknown) => void;
}

export function openContext(options: HostOptions): Context {
  const { env = process.env, locale = 'en', clock = systemClock } = options;
  const home = openHome(options.home);
  const database = new Database(home);
  const events = new Events();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const report = (error: unknown): void => events.emit({ type: 'error', error: toErrorInfo(error) });
  return {
    options,
    env,
    locale,
    clock,
    home,
    database,
    journal: new Journal(database, report),
    workspace: new Workspace(home.tmp, database),
    preferences: new Preferences(database),
    events,
    closing,
    report,
  };
}
