import { withCommand } from '@plugyard/host-daemon/remedies';

/** The host's one-time notice that the key is in a file. */
export function keyNoticeView(notice: string | undefined): string | undefined {
  return notice && withCommand(notice, { action: 'move-key' });
}
