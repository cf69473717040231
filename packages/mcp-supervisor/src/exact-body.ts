import { escapeNumbersInText, parseJson } from '@plugyard/core';

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** Makes a response that the SDK can parse without rounding a number. Pass its messages to `restoreNumbers`. */
export function withExactBody(response: Response): Response {
  if (isEventStream(response) && response.body)
    return new Response(response.body.pipeThrough(escapeEvents()), response);
  return Object.assign(response, { json: async () => parseJson(await response.text()) });
}

export function isEventStream({ headers }: Response): boolean {
  return /^text\/event-stream/i.test(headers.get('content-type') ?? '');
}

/** A line of an event stream ends at CR, LF or both, and no JSON token spans two lines. */
function escapeEvents(): TransformStream<Uint8Array, Uint8Array> {
  let unfinished: Uint8Array[] = [];
  return new TransformStream({
    transform(bytes, controller) {
      const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      const end = Math.max(chunk.lastIndexOf(LINE_FEED), chunk.lastIndexOf(CARRIAGE_RETURN)) + 1;
      if (end > 0) {
        // Latin-1 keeps every byte as it is, and the syntax of JSON is all ASCII.
        const lines = Buffer.concat([...unfinished, chunk.subarray(0, end)]).toString('latin1');
        const escaped = mapParts(lines, '\n', (part) => mapParts(part, '\r', escapeLine));
        controller.enqueue(Buffer.from(escaped, 'latin1'));
        unfinished = [];
      }
      unfinished.push(chunk.subarray(end));
    },
  });
}

function escapeLine(line: string): string {
  return line.startsWith('data:') ? escapeNumbersInText(line) : line;
}

function mapParts(text: string, separator: string, change: (part: string) => string): string {
  return text.split(separator).map(change).join(separator);
}
