import {
  type ContentBlock,
  isJsonNumber,
  isJsonObject,
  type JsonObject,
  type OfferedResource,
  type ResourceContents,
} from '@plugyard/core';
import { annotated, described, objectsOf, stringsOf } from './fields.js';
import { imageTypeOf } from './images.js';

const UNKNOWN_TYPE = 'application/octet-stream';
/** Fresh memory for a copy of a whole image costs more than recoding it does. A multiple of four. */
const SLICE_LENGTH = 65_536;
const scratch = Buffer.alloc(SLICE_LENGTH);

/** A block in a form that every client accepts. One that has no such form becomes a note, or nothing if it is empty. */
export function toBlock(block: JsonObject): ContentBlock | undefined {
  const type = typeof block.type === 'string' ? block.type : undefined;
  switch (type) {
    case 'text': {
      // A hand-written server may put its data here as it is, and dropping that would read as "Done."
      const text = typeof block.text === 'string' ? block.text : JSON.stringify(block.text ?? undefined, null, 2);
      return text === undefined ? undefined : { type, text, ...annotated(block) };
    }
    case 'image':
    case 'audio': {
      const { data, mimeType = UNKNOWN_TYPE } = stringsOf(block, 'data', 'mimeType');
      if (data === undefined) return note(`[An ${type} block was left out: it has no data.]`);
      const base64 = toStrictBase64(data);
      const trueType = (type === 'image' && imageTypeOf(base64)) || mimeType;
      return { type, mimeType: trueType, data: base64, ...annotated(block) };
    }
    case 'resource': {
      const resource = toContents(isJsonObject(block.resource) ? block.resource : block, '');
      return resource ? { type, resource, ...annotated(block) } : note('[An empty resource was left out.]');
    }
    case 'resource_link': {
      const link = toResource(block);
      return link ? { type, ...link } : note('[A link with no address was left out.]');
    }
    default:
      return note(`[${type || 'unknown'} content]`);
  }
}

export function toContents(given: JsonObject, defaultUri: string): ResourceContents | undefined {
  const { uri = defaultUri, text, blob, ...type } = stringsOf(given, 'uri', 'mimeType', 'text', 'blob');
  const body = text === undefined ? blob !== undefined && { blob: toStrictBase64(blob) } : { text };
  return body ? { uri, ...type, ...body, ...objectsOf(given, '_meta') } : undefined;
}

export function toResource(entry: JsonObject): OfferedResource | undefined {
  const { uri, name, ...type } = stringsOf(entry, 'uri', 'name', 'mimeType');
  if (!uri) return undefined;
  const size = isJsonNumber(entry.size) && { size: Number(entry.size) };
  return { uri, name: name ?? uri, ...type, ...size, ...described(entry) };
}

/** What the server attached to a result, without what was meant for this hop alone. */
export function resultMeta(result: JsonObject): { _meta?: JsonObject } {
  if (!isJsonObject(result._meta)) return {};
  const own = Object.entries(result._meta).filter(([key]) => !key.startsWith('io.modelcontextprotocol/'));
  return own.length > 0 ? { _meta: Object.fromEntries(own) } : {};
}

function note(text: string): ContentBlock {
  return { type: 'text', text };
}

/** Clients and model APIs refuse base64 with line breaks or a `data:` prefix, so that is encoded afresh. */
function toStrictBase64(given: string): string {
  return isStrictBase64(given) ? given : Buffer.from(given.replace(/^data:[^,]*,/, ''), 'base64').toString('base64');
}

/** Strict text comes out of recoding unchanged. The slices overlap by one group, so only the last can have padding. */
function isStrictBase64(text: string): boolean {
  for (let at = 0; at < text.length; at += SLICE_LENGTH) {
    const slice = text.slice(at, at + SLICE_LENGTH + 4);
    if (scratch.toString('base64', 0, scratch.write(slice, 'base64')) !== slice) return false;
  }
  return true;
}
