import type { ChannelView } from '@plugyard/host-daemon/client';
import { dim, green, lines, localTime, plural, section, table, yellow } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';

const UNLINKED = new Set(['needs-pairing', 'logged-out']);

export function channelView({ id, status, unsent, warnings, drops }: ChannelView): string {
  const { state, account, detail, devices = [] } = status;
  const words = state.replace('-', ' ');
  const stateLine = [
    state === 'connected' ? green(words) : yellow(words),
    account && `as ${oneLine(account)}`,
    detail && dim(oneLine(detail)),
  ];
  const dropRows = drops.map(({ count, explanation, lastAt, lastSender }) => [
    String(count),
    explanation,
    dim(`last ${localTime(lastAt)}${lastSender ? ` from ${lastSender}` : ''}`),
  ]);
  const deviceRows = devices.map(({ id, name, linkedAt }) => [
    oneLine(id),
    oneLine(name),
    linkedAt === undefined ? '' : dim(`linked ${localTime(linkedAt)}`),
  ]);
  return lines(
    section(
      'Channel',
      stateLine.filter(Boolean).join(' '),
      UNLINKED.has(state) && `To link it, run: plugyard plugins pair ${id}`,
      unsent > 0 && `Waiting to be sent: ${plural(unsent, 'message')}`,
      warnings.map((warning) => yellow(oneLine(warning))),
      warnings.length > 0 && `To set the owner, run: plugyard plugins set ${id} owner PHONE`,
    ),
    section(
      'Linked devices',
      table(deviceRows),
      devices.length > 0 && `To remove one, run: plugyard plugins unlink ${id} --device DEVICE`,
    ),
    section('Dropped messages', table(dropRows)),
  );
}
