// scripts/generate.mjs writes this module from the contract, so that the client loads no zod.
import type { OperationName } from '../api/contract.js';
import type { Operation } from '../api/operation.js';

export interface Signature extends Pick<Operation, 'args' | 'events'> {
  /** The parameters that come from the options object. */
  options: string[];
  /** The `format` of each parameter that has one. */
  formats: Record<string, string>;
  returnsVoid: boolean;
}

export const SIGNATURES: Record<OperationName, Signature>;
