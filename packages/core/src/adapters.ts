import { parseJson } from './exact-json.js';
import { findInJson, type JsonObject } from './json.js';
import { errorWithData, textWithData } from './model-text.js';
import { portableSchema, portableText } from './portable-schema.js';
import { type Caller, failure, noticesOf, type Tool, type ToolResult, type Tools } from './tools.js';

/**
 * What a model reads of a result: its text, and its data unless the text repeats that. A failure includes its hint, so
 * that the model can act on it. Never empty, since providers refuse that.
 */
export function resultText(result: ToolResult): string {
  const parts = result.ok
    ? [textWithData(result), ...noticesOf(result).map(({ message }) => message)]
    : [errorWithData(result).message, result.error.hint];
  const text = parts.filter(Boolean).join('\n').toWellFormed();
  return text.trim() ? text : 'Done.';
}

/** The tools in a form that no provider refuses. */
async function listPortable(tools: Tools, caller: Caller | undefined): Promise<Tool[]> {
  return (await tools.list(caller)).map((tool) => ({
    ...tool,
    description: portableText(tool.description) || tool.name,
    inputSchema: portableSchema(tool.inputSchema),
  }));
}

/** A model's SDK has parsed the input with `JSON.parse`, so the true digits of a long number are already lost. */
async function callWithParsed(tools: Tools, name: string, input: unknown, caller?: Caller): Promise<ToolResult> {
  const rounded = findInJson(input, looksRounded);
  if (rounded === undefined) return tools.call(name, input, caller);
  return failure(
    'INPUT_INVALID',
    `A number in the input of ${name} is too large to arrive exactly, and was read as ${rounded}.`,
    'Call again with its digits in a string, even where the schema asks for a number. Nothing was run.',
  );
}

function looksRounded(value: unknown): value is number {
  return (
    typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && /\d{14}|Infinity/.test(String(value))
  );
}

export interface AiSdkTool<Schema> {
  description: string;
  inputSchema: Schema;
  execute(input: unknown, options: { abortSignal?: AbortSignal }): Promise<ToolResult>;
  toModelOutput(call: { output: ToolResult }): AiSdkOutput;
}

type AiSdkOutput =
  | { type: 'text' | 'error-text'; value: string }
  | {
      type: 'content';
      value: ({ type: 'text'; text: string } | { type: 'image-data'; data: string; mediaType: string })[];
    };

/**
 * The `tools` of the AI SDK's `generateText` and `streamText`.
 * `jsonSchema` is the SDK's function of that name, so that the program's own copy of the SDK is the only one.
 */
export async function toAiSdkTools<Schema>(
  tools: Tools,
  jsonSchema: (schema: JsonObject) => Schema,
  caller: Caller = { role: 'agent' },
): Promise<Record<string, AiSdkTool<Schema>>> {
  const entries = (await listPortable(tools, caller)).map(
    ({ name, description, inputSchema }): [string, AiSdkTool<Schema>] => [
      name,
      {
        description,
        inputSchema: jsonSchema(inputSchema),
        execute: (input, { abortSignal }) =>
          callWithParsed(tools, name, input, { ...caller, signal: abortSignal ?? caller.signal }),
        toModelOutput: ({ output }) => toAiSdkOutput(output),
      },
    ],
  );
  return Object.fromEntries(entries);
}

function toAiSdkOutput(result: ToolResult): AiSdkOutput {
  const text = resultText(result);
  if (!result.ok || !result.images?.length) return { type: result.ok ? 'text' : 'error-text', value: text };
  const images = result.images.map(({ data, mimeType }) => ({
    type: 'image-data' as const,
    data,
    mediaType: mimeType,
  }));
  return { type: 'content', value: [{ type: 'text', text }, ...images] };
}

export interface OpenAiTools {
  /** The `tools` of a Chat Completions request. */
  tools: { type: 'function'; function: { name: string; description: string; parameters: JsonObject } }[];
  /** Runs one of the reply's `tool_calls`, and gives the message that answers it. Such a message cannot hold images. */
  run(call: {
    id: string;
    function: { name: string; arguments: string };
  }): Promise<{ role: 'tool'; tool_call_id: string; content: string }>;
}

export async function toOpenAiTools(tools: Tools, caller?: Caller): Promise<OpenAiTools> {
  async function callWithJson(name: string, json: string): Promise<ToolResult> {
    let input: unknown;
    try {
      input = parseJson(json.trim() || '{}');
    } catch {
      return failure('INPUT_INVALID', `The arguments for ${name} are not valid JSON.`);
    }
    return tools.call(name, input, caller);
  }
  return {
    tools: (await listPortable(tools, caller)).map(({ name, description, inputSchema }) => ({
      type: 'function',
      function: { name, description, parameters: inputSchema },
    })),
    async run({ id, function: { name, arguments: json } }) {
      const result = await callWithJson(name, json);
      const note = result.ok && result.images?.length ? '\n[An image was left out.]' : '';
      return { role: 'tool', tool_call_id: id, content: resultText(result) + note };
    },
  };
}

type ImageType = `image/${'png' | 'jpeg' | 'webp' | 'gif'}`;

export interface AnthropicTools {
  /** The `tools` of a Messages request. */
  tools: { name: string; description: string; input_schema: JsonObject & { type: 'object' } }[];
  /** Runs a `tool_use` block, and gives the block that answers it. */
  run(use: { id: string; name: string; input: unknown }): Promise<{
    type: 'tool_result';
    tool_use_id: string;
    is_error: boolean;
    content: (
      | { type: 'text'; text: string }
      | { type: 'image'; source: { type: 'base64'; media_type: ImageType; data: string } }
    )[];
  }>;
}

export async function toAnthropicTools(tools: Tools, caller?: Caller): Promise<AnthropicTools> {
  return {
    tools: (await listPortable(tools, caller)).map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: { ...inputSchema, type: 'object' },
    })),
    async run({ id, name, input }) {
      const result = await callWithParsed(tools, name, input, caller);
      const images = ((result.ok && result.images) || []).map(({ data, mimeType }) => ({
        type: 'image' as const,
        source: { type: 'base64' as const, media_type: mimeType as ImageType, data },
      }));
      const text = resultText(result);
      return {
        type: 'tool_result',
        tool_use_id: id,
        is_error: !result.ok,
        content: [{ type: 'text', text }, ...images],
      };
    },
  };
}
