// scripts/compile-schemas.mjs writes this module.
import type { JsonObject, PluginFormat } from '@plugyard/core';

export const schemas: Record<PluginFormat, JsonObject>;
