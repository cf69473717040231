import { type ErrorInfo, toErrorInfo } from '@plugyard/core';
import type { InstallPreview, Outcome } from '@plugyard/host';
import pLimit from 'p-limit';
import type { Session } from '../../session.js';
import { requireConsent } from '../../terminal/ask.js';
import { type ConsentFlags, requireUnconfinedConsent } from '../install.js';

const AT_ONCE = 4;

export interface Staged {
  preview?: InstallPreview;
  outcome?: Outcome;
  error?: ErrorInfo;
}

/** Asks once, and then gives each item that has a preview an outcome or an error. Without consent, all are discarded. */
export async function installEach<Item extends Staged>(
  session: Session,
  items: Item[],
  {
    question,
    flags,
    install,
  }: {
    question: string;
    flags: ConsentFlags;
    install: (preview: InstallPreview, item: Item) => Promise<Outcome>;
  },
): Promise<void> {
  const { plugins } = await session.host();
  try {
    await requireConsent(session, question, { name: '--yes', isGiven: flags.yes });
    if (items.some(({ preview }) => preview?.needsUnconfined)) await requireUnconfinedConsent(session, flags);
    let done = 0;
    await pLimit(AT_ONCE).map(items, async (item) => {
      const { preview } = item;
      if (!preview || session.signal.aborted) return;
      session.watch.onProgress({ fraction: done++ / items.length, message: `Starting ${preview.plugin.id}` });
      await install(preview, item).then(
        (outcome) => (item.outcome = outcome),
        (error: unknown) => (item.error = toErrorInfo(error)),
      );
    });
    session.signal.throwIfAborted();
  } finally {
    for (const item of items) {
      if (item.preview && !item.outcome) await plugins.discard(item.preview.ticket);
      delete item.preview;
    }
  }
}
