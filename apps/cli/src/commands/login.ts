import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { messageOf } from '@plugyard/core';
import type { BeginOptions, Outcome } from '@plugyard/host';
import type { Command } from 'commander';
import { type Session, UsageError } from '../session.js';
import { valueOrStdin } from '../terminal/ask.js';
import { green, indent, lines, yellow } from '../terminal/layout.js';
import { errorView } from '../views/error.js';
import { withExamples } from './help.js';
import { offerReviews } from './review.js';

interface LoginFlags extends BeginOptions {
  browser: boolean;
  clientCredentials?: boolean;
}

export function addLoginCommands(plugins: Command, session: Session): void {
  withExamples(
    plugins.command('login'),
    'plugyard plugins login linear',
    'plugyard plugins login linear --no-browser',
    'plugyard plugins login crm --client-credentials --client-id ID --client-secret - < secret.txt',
  )
    .description('sign in with OAuth')
    .argument('<id>')
    .option('--no-browser', 'print the address, and wait for the redirect or for its address to be pasted')
    .option('--scope <scope>', 'exactly what to ask for, in place of what the server suggests')
    .option('--client-id <id>', 'a client that you have registered, or the address of a client metadata document')
    .option('--client-secret <secret>', "that client's secret; - reads it from stdin")
    .option('--private-key <file>', "that client's private key, in PEM")
    .option('--issuer <url>', 'the only authorization server that may see that client')
    .option('--redirect-uri <url>', 'the redirect address that the client is registered with')
    .option('--client-credentials', 'sign in as the client itself, with no browser')
    .action(async (id: string, { browser, clientCredentials, redirectUri, ...flags }: LoginFlags) => {
      const client = {
        ...flags,
        clientSecret: flags.clientSecret && (await valueOrStdin(session, flags.clientSecret)).trim(),
        privateKey: flags.privateKey && (await readKey(flags.privateKey)),
      };
      const outcome = clientCredentials
        ? await (await session.host()).oauth.signInAsClient(id, client)
        : await signIn(session, id, { ...client, redirectUri }, browser);
      session.report(outcome, signedInView);
      if (!outcome.problem) await offerReviews(session, [outcome.id]);
    });

  plugins
    .command('logout')
    .description("revoke and forget a plugin's OAuth tokens")
    .argument('<id>')
    .action(async (name: string) =>
      session.report(await (await session.host()).oauth.signOut(name), ({ id, revoked, reason }) => {
        if (revoked) return `Signed out of ${id}, and revoked its tokens.`;
        if (!reason) return `${id} was not signed in.`;
        const advice = "You can end them in the service's own settings.";
        return lines(`Signed out of ${id}.`, yellow(`Its tokens were forgotten, but not revoked. ${reason} ${advice}`));
      }),
    );
}

/** The last step of an install or a setup, for a plugin that needs a sign-in. */
export async function offerToSignIn(session: Session, id: string, mayAsk: boolean): Promise<void> {
  if (mayAsk && session.isInteractive) {
    const { confirm } = await import('@clack/prompts');
    if ((await confirm({ message: 'Sign in now?', signal: session.signal })) === true) {
      session.say(await signIn(session, id, {}, true), signedInView);
      return offerReviews(session, [id]);
    }
  }
  session.say(id, (name) => `${yellow('It needs you to sign in.')} Run: plugyard plugins login ${name}`);
}

/** Waits for the redirect and for a pasted line at once, with or without a terminal. */
async function signIn(session: Session, id: string, options: BeginOptions, opensBrowser: boolean): Promise<Outcome> {
  const [{ oauth }, { finishByPaste, pasteAdvice }] = await Promise.all([
    session.host(),
    import('@plugyard/host-daemon/sign-in'),
  ]);
  const prompt = await oauth.begin(id, options);
  const view = (shown: typeof prompt): string =>
    `To sign in to ${shown.instance}, open:\n\n${shown.url}\n\n${pasteAdvice(shown)}`;
  if (session.isJson) session.note(prompt, view);
  else session.say(prompt, view);
  // The address has been printed, so a machine with no browser loses nothing.
  if (opensBrowser) void import('open').then(({ default: open }) => open(prompt.url)).catch(() => {});

  const input = createInterface({ input: process.stdin });
  const pasted = input[Symbol.asyncIterator]();
  const ended = oauth.wait(prompt.instance, { signal: session.signal });
  const byPaste = finishByPaste(oauth, prompt.instance, {
    read: async () => (await pasted.next()).value as string | undefined,
    onRejected: (error) => session.note(error, errorView),
  });
  // `ended` has the outcome, whichever way it comes.
  byPaste.catch(() => {});
  return ended.finally(() => {
    input.close();
    process.stdin.destroy();
  });
}

function signedInView({ id, problem }: Outcome): string {
  return lines(green(`Signed in to ${id}.`), problem && [yellow('It cannot run yet:'), indent(errorView(problem))]);
}

function readKey(file: string): Promise<string> {
  return readFile(file, 'utf8').catch((error: unknown) => {
    throw new UsageError(`The private key cannot be read: ${messageOf(error)}`);
  });
}
