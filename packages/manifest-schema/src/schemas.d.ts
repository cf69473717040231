// scripts/compile-schemas.mjs writes this module.
import type { JsonObject } from '@plugyard/core';

export const schemas: Record<'mercury' | 'mosael', JsonObject>;
