export { type Daemon, type DaemonOptions, DEFAULT_PORT, startDaemon } from './daemon.js';
