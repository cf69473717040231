import type { JsonObject } from '@plugyard/core';
import { z } from 'zod';

// Parameters that several operations take.
export const id = z.string().min(1);
export const name = z.string().min(1);
export const limit = z.int().min(1).max(10_000).optional();
export const flag = z.boolean().optional();
export const names = z.array(z.string()).optional();
export const texts = z.record(z.string(), z.string());
export const locale = z
  .string()
  .regex(/^[a-z]{2,3}(-\w{1,8}){0,4}$/i)
  .optional()
  .describe("The reader's language, such as zh-CN. Default: the host's.");
export const settingValue = z.union([z.string(), z.number(), z.boolean()]);
/** The body was parsed from JSON, so the members need no check. */
export const jsonObject = z.record(z.string(), z.unknown()) as unknown as z.ZodType<JsonObject, JsonObject>;

// The CLI's client makes a top-level parameter with one of these formats absolute (client/remote-api.ts).
export const path = name.meta({ format: 'path', description: "An absolute path on the daemon's machine." });
export const pathOrUrl = name.meta({ format: 'path-or-url' });
export const cwd = name.meta({ format: 'cwd', description: 'The folder in which a relative path starts.' }).optional();

/** Whole declarations, for the many methods that take one `id` or one `name`. */
export const byId = { params: { id }, args: ['id'] } as const;
export const byName = { params: { name }, args: ['name'] } as const;

const time = name.optional().describe('ISO 8601.');
export const callFilters = {
  instance: id.optional(),
  tool: name.optional(),
  caller: name.optional(),
  workflowNode: name.optional().describe('RUN/NODE.'),
  text: z.string().optional(),
  since: time,
  until: time,
  failed: flag,
};

export const localServer = z.strictObject({
  command: name,
  args: z.array(z.string()),
  env: texts.optional(),
});

export const grants = {
  hosts: names,
  publicHosts: names,
  read: names,
  write: names,
  hostNetwork: flag,
  sampling: flag,
};
