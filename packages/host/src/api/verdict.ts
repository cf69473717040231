import type { Remedy } from '@plugyard/core';

export interface Check {
  name: string;
  /** A warning is something that only some plugins need. */
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  cure?: string;
  remedy?: Remedy;
}

export type Verdict = Omit<Check, 'name'>;
