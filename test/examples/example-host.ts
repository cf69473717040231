import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Caller, ToolResult } from '@plugyard/core';
import { createHost } from '@plugyard/host';
import { expect, onTestFinished } from 'vitest';
import { tempDir } from '../support/files.ts';

export const OWNER: Caller = { role: 'owner' };

export const examplePath = (path: string) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));

/** A host in a new home with one example installed. `call` takes that example's own tool names. */
export async function hostWith(example: string) {
  const host = await createHost({ home: tempDir() });
  onTestFinished(() => host.close());
  const { id } = await host.plugins.install(examplePath(example));
  return {
    host,
    id,
    call: (tool: string, input: object = {}, caller: Partial<Caller> = {}) =>
      host.tools.call(`${id}__${tool}`, input, { ...OWNER, ...caller }),
    addAsset: async (name: string, content: string | Uint8Array) =>
      (await host.assets.add(`${tempDir({ [name]: content })}/${name}`)).id,
    readAsset: async (asset: string) => buffer(await host.assets.read(asset)),
  };
}

export function dataOf(result: ToolResult) {
  if (!result.ok) throw new Error(`${result.error.code}: ${result.error.message}`);
  return result.data as Record<string, any>;
}

export const refusal = (words: string) => ({
  ok: false,
  error: { code: 'TOOL_FAILED', message: expect.stringContaining(words) },
});
