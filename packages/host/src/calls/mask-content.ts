import { isUtf8 } from 'node:buffer';
import type { ContentBlock, ResourceContents } from '@plugyard/core';
import type { Masker } from '@plugyard/secrets-store';

/** Compressed, so that no secret is in them as text, and often megabytes long. */
const NOT_SEARCHED = /^image\/(png|jpeg|gif|webp)$/;

// Base64 is masked as the bytes that it stands for. Each of these gives its argument back if that holds no secret.

export function maskBlocks(blocks: ContentBlock[], masker: Masker): ContentBlock[] {
  return mapKeeping(blocks, (block) => maskBlock(block, masker));
}

export function maskBlock(block: ContentBlock, masker: Masker): ContentBlock {
  switch (block.type) {
    case 'image':
    case 'audio':
      return maskAround(block, 'data', masker, (data) =>
        NOT_SEARCHED.test(block.mimeType) ? data : maskBytes(data, masker),
      );
    case 'resource':
      return maskAround(block, 'resource', masker, (resource) => maskContents(resource, masker));
    default:
      return masker.json(block);
  }
}

export function maskContents(contents: ResourceContents, masker: Masker): ResourceContents {
  return maskAround(contents, 'blob', masker, (blob) => blob && maskBytes(blob, masker));
}

/** Masks one member with `maskMember`, and all the others as JSON. */
export function maskAround<Holder extends object, Key extends keyof Holder>(
  holder: Holder,
  key: Key,
  masker: Masker,
  maskMember: (member: Holder[Key]) => Holder[Key],
): Holder {
  const { [key]: member, ...rest } = holder;
  const [maskedMember, maskedRest] = [maskMember(member), masker.json(rest)];
  if (maskedMember === member && maskedRest === rest) return holder;
  return { ...maskedRest, ...(member !== undefined && { [key]: maskedMember }) } as Holder;
}

export function mapKeeping<Item>(items: Item[], change: (item: Item) => Item): Item[] {
  const changed = items.map(change);
  return changed.every((item, at) => item === items[at]) ? items : changed;
}

function maskBytes(base64: string, masker: Masker): string {
  const bytes = Buffer.from(base64, 'base64');
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const text = bytes.toString(encoding);
  const masked = masker.text(text);
  return masked === text ? base64 : Buffer.from(masked, encoding).toString('base64');
}
