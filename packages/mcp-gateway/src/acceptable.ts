import { isSpecType } from '@modelcontextprotocol/server';
import type { ContentBlock, Described } from '@plugyard/core';

/** A client of an earlier revision rejects a result that holds one of these. */
const FIRST_REVISION_WITH: Partial<Record<ContentBlock['type'], string>> = {
  audio: '2025-03-26',
  resource_link: '2025-06-18',
};

/** A client refuses a whole list over one entry that `isValid` does not pass. Such an entry goes without its hints, or not at all. */
export function acceptable<Entry extends Described>(
  entry: Entry,
  isValid: (entry: Described) => boolean,
): Entry | undefined {
  if (isValid(entry)) return entry;
  const { annotations: _annotations, icons: _icons, ...plain } = entry;
  return isValid(plain) ? (plain as Entry) : undefined;
}

/** The block, or text in place of one that this revision does not have. */
export function acceptableBlock(block: ContentBlock, revision: string): ContentBlock {
  if (revision < (FIRST_REVISION_WITH[block.type] ?? '')) {
    const text = block.type === 'resource_link' ? `[${block.title ?? block.name}](${block.uri})` : '[audio content]';
    return { type: 'text', text };
  }
  const hasHints = block.annotations !== undefined || 'icons' in block;
  return (hasHints && acceptable(block, isSpecType.ContentBlock)) || block;
}
