import { z } from 'zod';
import { operation } from './operation.js';

const count = z.number().int();

const status = z.object({
  queue: z
    .object({ address: z.string(), isReachable: z.boolean(), depth: count })
    .optional()
    .describe('Absent when the daemon has no queue. Its depth counts the calls that wait for a worker.'),
  workers: z.array(
    z.object({
      name: z.string(),
      token: z.string().describe('The name of the token that it came with.'),
      slots: count,
      running: count,
      isDraining: z.boolean(),
      since: z.string(),
    }),
  ),
});

export const WORKER_OPERATIONS = {
  'workers.status': operation("Show the workers and the queue's depth", {}, status, (_, { api }) =>
    api.workers.status(),
  ),
};
