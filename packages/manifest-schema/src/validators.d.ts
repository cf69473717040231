// scripts/compile-schemas.mjs writes this module.
import type { Validator } from './schema-issues.js';

export const validateMercury: Validator;
export const validateMosael: Validator;
export const validateServer: Validator;
export const validateMcpb: Validator;
export const validateAgentPlugin: Validator;
export const validateAgentPluginServer: Validator;
export const validateRegistryServer: Validator;
