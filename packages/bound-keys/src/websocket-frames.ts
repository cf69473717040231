import { Transform } from 'node:stream';
import type { Scrubber } from './scrubber.js';

/** RFC 6455, section 5.2. */
const [FIN, RESERVED, OPCODE, CONTROL, MASKED] = [0x80, 0x70, 0x0f, 0x08, 0x80];
const [LENGTH_16, LENGTH_64] = [126, 127];
const CONTINUATION = 0;

interface Frame {
  first: number;
  headLength: number;
  /** The bytes of its payload that are still to come. */
  left: number;
}

/** Scrubs the messages that a server sends. What has arrived of a message is passed on at once, as a fragment. */
export function scrubFrames(scrubber: Scrubber): Transform {
  const messages = scrubber.stream();
  let unread: Buffer = Buffer.alloc(0);
  let frame: Frame | undefined;
  let opcode = CONTINUATION;

  /** Returns false when it needs more bytes. */
  function advance(output: Transform): boolean {
    if (!frame) {
      frame = readHead(unread);
      if (!frame) return false;
      unread = unread.subarray(frame.headLength);
      if (!(frame.first & CONTROL)) opcode ||= frame.first & OPCODE;
    }
    const { first, left } = frame;
    const isWhole = unread.length >= left;
    if (!isWhole && (first & CONTROL || unread.length === 0)) return false;
    const payload = unread.subarray(0, left);
    unread = unread.subarray(payload.length);
    frame = isWhole ? undefined : { ...frame, left: left - payload.length };
    if (first & CONTROL) {
      output.push(toFrame(first, scrubber.stream().write(payload, true)));
    } else {
      const isLast = isWhole && (first & FIN) !== 0;
      output.push(toFrame((isLast ? FIN : 0) | opcode, messages.write(payload, isLast)));
      opcode = CONTINUATION;
    }
    return true;
  }

  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
      try {
        while (advance(this));
        done();
      } catch (error) {
        done(error as Error);
      }
    },
  });
}

function readHead(bytes: Buffer): Frame | undefined {
  const [first, second] = bytes;
  if (first === undefined || second === undefined) return undefined;
  if (first & RESERVED || second & MASKED || (first & CONTROL && second >= LENGTH_16))
    throw new Error('The server sent a WebSocket frame that cannot be searched for keys.');
  if (second < LENGTH_16) return { first, headLength: 2, left: second };
  const headLength = second === LENGTH_16 ? 4 : 10;
  if (bytes.length < headLength) return undefined;
  return { first, headLength, left: second === LENGTH_16 ? bytes.readUInt16BE(2) : Number(bytes.readBigUInt64BE(2)) };
}

function toFrame(first: number, payload: Buffer): Buffer {
  const { length } = payload;
  const wide = Buffer.alloc(8);
  wide.writeBigUInt64BE(BigInt(length));
  const size =
    length < LENGTH_16 ? [length] : length <= 0xffff ? [LENGTH_16, ...wide.subarray(6)] : [LENGTH_64, ...wide];
  return Buffer.concat([Buffer.from([first, ...size]), payload]);
}
