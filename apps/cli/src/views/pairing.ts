import { styleText } from 'node:util';
import type { ChannelView } from '@plugyard/host-daemon/client';
import { renderUnicodeCompact } from 'uqr';
import { bold, lines } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';

export function codeView({ qr, pairCode, detail }: ChannelView['status']): string {
  // The blocks are the light modules. With both colours set, it scans on a light terminal too.
  const rows = qr ? renderUnicodeCompact(qr, { border: 2 }).split('\n') : [];
  return lines(
    rows.map((row) => styleText(['whiteBright', 'bgBlack'], row)),
    qr && `Scan this with the phone${/^https?:\/\//.test(qr) ? `, or open ${oneLine(qr)}` : ', under Linked devices.'}`,
    pairCode && `The pairing code is ${bold(oneLine(pairCode))}`,
    detail ? oneLine(detail) : !qr && 'Enter it on the phone, under Linked devices.',
  );
}
