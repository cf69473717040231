import type { z } from 'zod';
import type { Methods } from './methods.js';
import type { Operation } from './operation.js';
import * as subjects from './operations/index.js';

type Declared = { [Each in (typeof subjects)[keyof typeof subjects][number] as Each['name']]: Each };

export type OperationName = keyof Declared;
export type ParamsOf<Name extends OperationName> = z.input<Declared[Name]['params']>;
export type ResultOf<Name extends OperationName> = Results[Name];

/** scripts/generate.mjs turns this into the schemas of the results. */
export type Results = { [Name in OperationName]: Awaited<ReturnType<Methods[Name]>> };

/** These send or receive raw bytes, and have routes of their own in http/. */
export type StreamMethod = 'assets.addBytes' | 'assets.read' | 'backups.read' | 'plugins.previewUpload';

/** A compile error here names a method of `Api` that has no operation. */
type Complete<Undeclared extends never> = Operation[] | Undeclared;

export const OPERATIONS: Complete<Exclude<keyof Methods, OperationName | StreamMethod>> =
  Object.values(subjects).flat();
