import type { ApprovalDecision } from '@plugyard/core';
import type { IssuedToken, PendingApproval, TokenScope } from '@plugyard/host-daemon/client';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { bold, dim, indent, lines, localTime, plural, table } from '../terminal/layout.js';
import { stderr } from '../terminal/output.js';
import { safeJson } from '../terminal/printable.js';
import { collect, withExamples } from './help.js';

type TokenFlags = Omit<TokenScope, 'plugins' | 'isWorker'> & { plugin?: string[]; worker?: boolean };

const ANSWERS: Record<string, { decision: ApprovalDecision; help: string; done: string }> = {
  yes: { decision: 'once', help: 'let it run this once', done: 'Approved' },
  no: { decision: 'deny', help: 'refuse it', done: 'Refused' },
  always: {
    decision: 'always',
    help: 'let it run now and from now on; "tools ask NAME" undoes this',
    done: 'Always allowed',
  },
};

export function addAccessCommands(program: Command, session: Session): void {
  addApprovals(program.command('approvals').description('answer the calls that wait for you in the daemon'), session);
  addTokens(program.command('tokens').description("tokens for the daemon's clients"), session);
}

function addApprovals(approvals: Command, session: Session): void {
  approvals
    .command('list')
    .alias('ls')
    .description('show the calls that are waiting; each expires after two minutes, or ten if its client shows no form')
    .action(async () => session.report(await (await session.host()).approvals.list(), approvalsView));

  for (const [word, { decision, help, done }] of Object.entries(ANSWERS)) {
    approvals
      .command(word)
      .description(help)
      .argument('<id>')
      .action(async (id: string) =>
        session.report(
          await (await session.host()).approvals.answer(id, decision, 'cli'),
          ({ tool }) => `${done}: ${tool}`,
        ),
      );
  }
}

function addTokens(tokens: Command, session: Session): void {
  tokens
    .command('list')
    .alias('ls')
    .description('list the tokens that you have issued')
    .action(async () => session.report(await (await session.host()).tokens.list(), tokensView));

  withExamples(
    tokens.command('create'),
    'plugyard tokens create vscode --shows-forms',
    'plugyard tokens create cursor --asks-itself',
    'plugyard tokens create dashboard --read-only --plugin todo',
  )
    .description('issue a token that can use tools, and cannot manage plugins or answer approvals')
    .argument('<name>')
    .option('--read-only', 'only read-only tools')
    .option('--plugin <id>', "only this plugin's tools, and only the token's own assets; may be repeated", collect)
    .option('--shows-forms', 'the client shows you the approval form for its calls, and its answer counts')
    .option('--asks-itself', 'the client asks you before each call, so the daemon does not')
    .option('--worker', 'for "plugyard worker": it runs queued calls, and can do nothing else')
    .action(async (name: string, { plugin, worker, ...scope }: TokenFlags) => {
      const issued = await (await session.host()).tokens.create(name, { ...scope, plugins: plugin, isWorker: worker });
      session.report(issued, ({ token }) => token);
      if (!session.isJson) session.write(dim('Copy it now: it is not shown again.'), stderr);
    });

  tokens
    .command('revoke')
    .description('revoke a token, and end its connections, calls and waiting approvals')
    .argument('<name>', 'its name or its id')
    .action(async (name: string) =>
      session.report(
        await (await session.host()).tokens.revoke(name),
        (revoked) => `Revoked ${plural(revoked.length, 'token')}.`,
      ),
    );

  tokens
    .command('link')
    .description('print a link that signs you in to the page, once')
    .action(async () => session.report(await (await session.host()).tokens.link(), ({ url }) => url));
}

/** The input is shown whole: it is what the owner is approving. */
function approvalsView(approvals: PendingApproval[]): string {
  const entries = approvals.map(({ id, tool, caller, askedAt, input }) =>
    lines(`${bold(id)}  ${tool}  ${dim(`${caller ?? 'an agent'}, ${localTime(askedAt)}`)}`, indent(safeJson(input))),
  );
  return entries.length > 0
    ? lines(entries, dim('\nAnswer with: plugyard approvals yes|no|always ID'))
    : 'Nothing is waiting.';
}

function tokensView(tokens: IssuedToken[]): string {
  if (tokens.length === 0) return 'You have issued no tokens.';
  const scopeOf = ({ isOwner, isWorker, readOnly, plugins, asksItself, showsForms }: IssuedToken): string => {
    if (isOwner) return 'everything, as you';
    if (isWorker) return 'queued calls, as a worker';
    const asking = asksItself ? ', asking by itself' : showsForms ? ', asking you by form' : '';
    return `${readOnly ? 'read-only' : 'all'} tools${plugins ? ` of ${plugins.join(', ')}` : ''}${asking}`;
  };
  return table(
    tokens.map((token) => [token.id, token.name, localTime(token.createdAt), scopeOf(token)]),
    ['ID', 'NAME', 'ISSUED', 'MAY USE'],
  );
}
