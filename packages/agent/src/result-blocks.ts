import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { Attachment, ToolImage, ToolSuccess } from '@plugyard/core';

/** Images follow a result in a message of their own, so where there are several, the text says where each stood. */
export function withImageNumbers({ text, images = [], content = [] }: ToolSuccess, earlierImages: number): string {
  const others = content.filter(({ type }) => type !== 'text');
  if (images.length < 2 || others.length !== images.length) return text;
  let number = earlierImages;
  return content.map((block) => (block.type === 'text' ? block.text : `[image ${++number}]`)).join('\n');
}

/** The audio and the binary resources of a result. An image is left out, since it may be a screenshot. */
export function filesIn({ content = [] }: ToolSuccess, stem: string): Attachment[] {
  return content.flatMap((block): Attachment[] => {
    if (block.type === 'audio') return [toFile(stem, block)];
    if (block.type !== 'resource') return [];
    const { uri, blob, mimeType = 'application/octet-stream' } = block.resource;
    if (!blob || mimeType.startsWith('image/')) return [];
    const file = toFile(stem, { mimeType, data: blob });
    const name = unescape(posix.basename(URL.parse(uri)?.pathname ?? uri));
    return [posix.extname(name) ? { ...file, name } : file];
  });
}

export function toFile(stem: string, { mimeType, data }: ToolImage): Attachment {
  const extension = mimeType === 'audio/mpeg' ? 'mp3' : (/[/-](\w{1,4})(;|$)/.exec(mimeType)?.[1] ?? 'bin');
  return { name: `${stem}.${extension}`, mimeType, bytes: Buffer.from(data, 'base64') };
}
