export { createPool, type Pool, type PoolOptions, type PoolStatus } from './pool/pool.js';
export type { WorkerStatus } from './pool/roster.js';
export type { Log } from './log.js';
export { runWorker, type WorkerOptions } from './worker/worker.js';
