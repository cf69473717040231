import { z } from 'zod';

/** The parameters that several operations take. */
export const id = z.string().min(1);
export const name = z.string().min(1);
export const limit = z.int().min(1).max(10_000).optional();
export const flag = z.boolean().optional();
export const names = z.array(z.string()).optional();
export const locale = z
  .string()
  .regex(/^[a-z]{2,3}(-\w{1,8}){0,4}$/i)
  .optional()
  .describe("The reader's language, such as zh-CN. Default: the host's.");
export const path = z.string().min(1).describe("An absolute path on the daemon's machine.");
