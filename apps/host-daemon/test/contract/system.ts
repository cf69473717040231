import { expect } from 'vitest';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'reports on the machine and the workers'({ api }) {
    expect((await api.doctor()).checks).not.toEqual([]);
    expect(await api.workers.status()).toEqual({ workers: [] });
  },
} satisfies Cases;
