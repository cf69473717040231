import type { CallToolResult } from '@modelcontextprotocol/server';
import {
  type ContentBlock,
  escapeNumbers,
  isJsonObject,
  type JsonObject,
  noticesOf,
  STATELESS_REVISION,
  stringifyJson,
  textWithData,
  type ToolFailure,
  type ToolResult,
  type ToolSuccess,
} from '@plugyard/core';
import { acceptableBlock } from '../acceptable.js';
import { toResource } from '../content/assets.js';
import type { Names } from '../names.js';
import type { WithRemedy } from '../options.js';

export interface Recipient {
  revision: string;
  names: Names;
  withRemedy: WithRemedy;
  /** The client has the tool's output schema, so the data must stay as it is. */
  hasOutputSchema: boolean;
}

/** Long numbers are escaped, so the code that serializes it must call `restoreNumbersInText`. */
export function toCallResult(result: ToolResult, to: Recipient): CallToolResult {
  // Most results are one text, which needs none of the work below.
  if (result.ok && result.text && Object.keys(result).length === 2)
    return { content: [{ type: 'text', text: result.text }] };
  const { instance, _meta } = result;
  const own = result.content?.map((block) => (instance === undefined ? block : to.names.block(instance, block)));
  const { content, ...rest } = result.ok ? fromSuccess(result, own, to) : fromFailure(result, own, to);
  const meta = { ...(_meta && (instance === undefined ? _meta : to.names.meta(instance, _meta))), ...rest._meta };
  const answer = {
    content: content.map((block) => acceptableBlock(block, to.revision)),
    ...rest,
    ...((_meta || rest._meta) && { _meta: meta }),
  };
  return (to.hasOutputSchema ? escapeNumbers(answer) : answer) as CallToolResult;
}

interface Answer {
  content: ContentBlock[];
  structuredContent?: unknown;
  isError?: true;
  _meta?: JsonObject;
}

function fromSuccess(result: ToolSuccess, own: ContentBlock[] | undefined, to: Recipient): Answer {
  const { text, data, images = [], assets = [] } = result;
  const links = assets.map((asset) => ({ type: 'resource_link' as const, ...toResource(asset) }));
  const isStructured = isJsonObject(data) || (data !== undefined && to.revision >= STATELESS_REVISION);
  const untold = isStructured ? '' : textWithData(result).slice(text.length + 1);
  const content = [
    ...(own ?? [textBlock(text), ...images.map((image) => ({ type: 'image' as const, ...image }))]),
    ...(untold ? [textBlock(untold)] : []),
    ...noticesOf(result).map(({ message, remedy }) => textBlock(to.withRemedy(message, remedy))),
    ...links,
  ];
  if (!isStructured) return { content };
  // Some clients show a model only the structured result, so the addresses of the assets go there too.
  const addsLinks = links.length > 0 && isJsonObject(data) && !to.hasOutputSchema;
  return { content, structuredContent: addsLinks ? { asset_uris: links.map(({ uri }) => uri), ...data } : data };
}

/** A failure is a result too, and not a protocol error, so that the model reads its cause and its hint. */
function fromFailure({ error, data, rpcCode }: ToolFailure, own: ContentBlock[] | undefined, to: Recipient): Answer {
  const hint = to.withRemedy(error.hint, error.remedy);
  const isStructured = rpcCode === undefined && isJsonObject(data);
  const notes = [!isStructured && data !== undefined && stringifyJson(data), hint].filter(Boolean).join('\n');
  return {
    content: own
      ? [...own, ...(notes ? [textBlock(notes)] : [])]
      : [textBlock(notes ? `${error.message}\n${notes}` : error.message)],
    isError: true,
    ...(isStructured && { structuredContent: data }),
    ...(rpcCode !== undefined && {
      _meta: { 'plugyard/error': { code: rpcCode, ...(data !== undefined && { data }) } },
    }),
  };
}

/** A client throws away a successful result that does not fit its output schema, but shows the model an error. */
export function withoutStructure({ structuredContent, content, ...rest }: CallToolResult): CallToolResult {
  const data = structuredContent === undefined ? '' : ` Its data: ${JSON.stringify(structuredContent)}`;
  const text = `The tool ran and succeeded, so do not repeat it. Its result only does not fit its output schema.${data}`;
  return { ...rest, content: [...content, { type: 'text', text }], isError: true };
}

function textBlock(text: string): ContentBlock {
  return { type: 'text', text };
}
