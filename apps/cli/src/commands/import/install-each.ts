import { type ErrorInfo, toErrorInfo } from '@plugyard/core';
import type { InstallPreview, Outcome } from '@plugyard/host';
import pLimit from 'p-limit';
import type { Session } from '../../session.js';
import { requireConsent } from '../../terminal/ask.js';
import { type ConsentFlags, requireUnconfinedConsent } from '../install.js';

const AT_ONCE = 4;

interface Staged {
  id?: string;
  preview?: InstallPreview;
  outcome?: Outcome;
  error?: ErrorInfo;
}

type Options = { ticket?: string; unconfined?: boolean; signal: AbortSignal };

/** Asks once, and then installs the items, and gives each its outcome or its error. Without consent, all are discarded. */
export async function installEach<Item extends Staged>(
  session: Session,
  items: Item[],
  { question, flags }: { question: string; flags: ConsentFlags },
  install: (item: Item, options: Options) => Promise<Item['outcome']>,
): Promise<void> {
  const { plugins } = await session.host();
  try {
    await requireConsent(session, question, flags.yes);
    if (items.some(({ preview }) => preview?.needsUnconfined)) await requireUnconfinedConsent(session, flags);
    let done = 0;
    await pLimit(AT_ONCE).map(items, async (item) => {
      const { preview } = item;
      if (item.error || session.signal.aborted) return;
      session.watch.onProgress({ fraction: done++ / items.length, message: `Starting ${item.id ?? ''}` });
      const options = { ticket: preview?.ticket, unconfined: preview?.needsUnconfined, signal: session.signal };
      try {
        item.outcome = await install(item, options);
      } catch (error) {
        item.error = toErrorInfo(error);
      }
    });
    session.signal.throwIfAborted();
  } finally {
    for (const item of items) {
      if (item.preview && !item.outcome) await plugins.discard(item.preview.ticket);
      delete item.preview;
    }
  }
}
