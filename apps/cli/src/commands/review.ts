import type { Outcome, Review } from '@plugyard/host';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { agrees, requireConsent } from '../terminal/ask.js';
import { green, lines, plural, yellow } from '../terminal/layout.js';
import { hintsView, reviewView, unaccepted } from '../views/review.js';

export function addReviewCommand(plugins: Command, session: Session): void {
  plugins
    .command('review')
    .summary("accept a server's read-only tools, or what has changed in its tools")
    .description(
      'Shows the tools of an MCP server that are new or have changed. Once you accept them they are pinned, and agents run those that it marks read-only without asking.',
    )
    .argument('<id>')
    .option('-y, --yes', 'accept without being asked')
    .action(async (id: string, { yes }: { yes?: boolean }) => {
      const { reviews } = await session.host();
      const review = await reviews.get(id);
      const count = unaccepted(review).length;
      if (count === 0)
        return session.report(review, ({ instance }) => `${instance} has no new or changed tools to review.`);
      if (!yes && !session.isInteractive) {
        const howTo = `\nTo accept them, run: plugyard plugins review ${review.instance} --yes`;
        return session.report(review, (shown) => lines(reviewView(shown), howTo));
      }
      session.say(review, reviewView);
      await requireConsent(session, `Accept ${plural(count, 'tool')}?`, yes);
      session.report(await reviews.accept(id, review.stamp), () => green(`Accepted ${plural(count, 'tool')}.`));
    });
}

/**
 * The step after servers have first listed their tools: one question about all of their read-only hints. A changed
 * definition is left to `plugins review`, so that no routine `--yes` accepts it. `isNew` also pins servers that have
 * no hints, which takes no consent, since a pin alone allows nothing. It clears `reviewDue` in `outcomes`, for `--json`.
 */
export async function offerReviews(
  session: Session,
  ids: string[],
  { yes, isNew, outcomes = [] }: { yes?: boolean; isNew?: boolean; outcomes?: (Outcome | undefined)[] } = {},
): Promise<void> {
  const { reviews } = await session.host();
  // A server that cannot list its tools has had its problem reported.
  const found = (await Promise.all(ids.map((id) => reviews.get(id).catch(() => [])))).flat();
  const flagged = found.filter(({ tools }) => tools.some(({ state }) => state === 'changed'));
  const hinted = found.filter((review) => review.isDue && !flagged.includes(review));
  const plain = found.filter(({ isDue, isFirst, tools }) => isNew && isFirst && !isDue && tools.length > 0);
  session.say(hinted, (all) => lines(all.map(hintsView)));
  const question = 'Let agents run these read-only tools without asking you?';
  const isAccepted = hinted.length > 0 && (yes || (session.isInteractive && (await agrees(session, question))));
  for (const { instance, stamp } of isAccepted ? [...plain, ...hinted] : plain) {
    await reviews.accept(instance, stamp);
    delete outcomes.find((outcome) => outcome?.id === instance)?.reviewDue;
  }

  const advice = (text: string) => (review: Review) =>
    `${yellow(text)} Run: plugyard plugins review ${review.instance}`;
  if (isAccepted) session.say(hinted, () => green('Agents run the read-only tools without asking.'));
  else session.say(hinted, (all) => lines(all.map(advice('They ask first until you accept them.'))));
  session.say(flagged, (all) => lines(all.map(advice('Some tools have changed since you accepted them.'))));
}

/** The ids of a plugin's instances that have something to accept. */
export async function dueReviews(session: Session, plugin: string): Promise<string[]> {
  const instances = await (await session.host()).instances.list(plugin);
  return instances.filter(({ reviewDue }) => reviewDue).map(({ id }) => id);
}
