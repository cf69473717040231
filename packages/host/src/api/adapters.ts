import * as core from '@plugyard/core';

// These are `core`'s adapters, with search tools in place of more tools than a provider takes.

export async function toAiSdkTools<Schema>(
  tools: core.Tools,
  jsonSchema: (schema: core.JsonObject) => Schema,
  caller?: core.Caller,
): Promise<Record<string, core.AiSdkTool<Schema>>> {
  return core.toAiSdkTools(await searchedIfMany(tools), jsonSchema, caller);
}

export async function toOpenAiTools(tools: core.Tools, caller?: core.Caller): Promise<core.OpenAiTools> {
  return core.toOpenAiTools(await searchedIfMany(tools), caller);
}

export async function toAnthropicTools(tools: core.Tools, caller?: core.Caller): Promise<core.AnthropicTools> {
  return core.toAnthropicTools(await searchedIfMany(tools), caller);
}

const wrappers = new WeakMap<core.Tools, core.Tools>();

/** An adapter is made for each turn, so the wrapper and its index are kept. */
async function searchedIfMany(tools: core.Tools): Promise<core.Tools> {
  const { MAX_LISTED_TOOLS, withToolSearch } = await import('@plugyard/tool-search');
  const wrapper = wrappers.get(tools) ?? withToolSearch(tools, { above: MAX_LISTED_TOOLS });
  wrappers.set(tools, wrapper);
  return wrapper;
}
