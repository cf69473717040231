import type { KeyStatus, ProviderStatus, SecretStatus } from '@plugyard/host';
import { Argument, type Command } from 'commander';
import type { Session } from '../session.js';
import { readSecret } from '../terminal/ask.js';
import { dim, green, lines, table } from '../terminal/layout.js';
import { errorView } from '../views/error.js';
import { keyNoticeView } from '../views/keys.js';
import { addBindingCommands } from './bindings.js';
import { withExamples } from './help.js';

const VALUE_HELP = 'leave it out to be asked, or pass - to read stdin';

export function addSecretCommands(program: Command, session: Session): void {
  addSecrets(program.command('secrets').description("plugins' secrets, and the key that seals them"), session);
  addProviders(
    program.command('providers').description('your OpenAI and Grok keys, for the plugins that declare them'),
    session,
  );
}

function addSecrets(secrets: Command, session: Session): void {
  secrets
    .command('list')
    .alias('ls')
    .description('show which declared secrets are set')
    .argument('[id]')
    .action(async (id: string | undefined) =>
      session.report(await (await session.host()).secrets.list(id), secretsView),
    );

  secrets
    .command('set')
    .description('seal a secret for one plugin')
    .argument('<id>')
    .argument('<name>')
    .argument('[value]', VALUE_HELP)
    .action(async (id: string, name: string, value: string | undefined) => {
      const host = await session.host();
      session.report(await host.secrets.set(id, name, await readSecret(session, value, name)), ({ said, notice }) =>
        lines(said, keyNoticeView(notice)),
      );
    });

  secrets
    .command('remove')
    .description('delete a secret')
    .argument('<id>')
    .argument('<name>')
    .action(async (id: string, name: string) =>
      session.report(await (await session.host()).secrets.remove(id, name), ({ said }) => said),
    );

  addBindingCommands(secrets, session);

  const maskings = [
    ['unmask', false, 'let a credential that is not secret, such as a user name, appear in results and logs'],
    ['mask', true, 'mask a credential in results and logs'],
  ] as const;
  for (const [verb, masked, description] of maskings) {
    secrets
      .command(verb)
      .description(description)
      .argument('<id>')
      .argument('<name>')
      .action(async (id: string, name: string) =>
        session.report(await (await session.host()).secrets.setMasked(id, name, masked), maskingView),
      );
  }

  withExamples(
    secrets.command('key'),
    'plugyard secrets key keyring',
    'export PLUGYARD_SECRETS_KEY=$(plugyard secrets key export)',
  )
    .description('show where the key is, move it, or print it for a backup')
    .addArgument(new Argument('[action]').choices(['file', 'keyring', 'export']))
    .action(async (action: 'file' | 'keyring' | 'export' | undefined) => {
      if (action === 'export')
        return session.report({ key: await (await session.embeddedHost()).secrets.exportKey() }, ({ key }) => key);
      // A daemon does not see this command's variables, and the key in one is how a restored home gets its key file.
      const host = await (action && process.env.PLUGYARD_SECRETS_KEY ? session.embeddedHost() : session.host());
      const status = await (action ? host.secrets.moveKey(action) : host.secrets.keyStatus());
      session.report(status, (shown) => keyView(shown, action));
      if (status.state === 'unavailable') process.exitCode = 1;
    });
}

function addProviders(providers: Command, session: Session): void {
  providers
    .command('list')
    .alias('ls')
    .description('show which providers are set up')
    .action(async () => session.report(await (await session.host()).providers.list(), providersView));

  withExamples(
    providers.command('set'),
    'plugyard providers set openai',
    'plugyard providers set openai none --base-url http://localhost:11434/v1',
  )
    .description("seal a provider's key")
    .argument('<provider>', 'openai or grok')
    .argument('[key]', VALUE_HELP)
    .option('--base-url <url>', 'a compatible server in place of the usual one')
    .action(async (id: string, key: string | undefined, { baseUrl }: { baseUrl?: string }) => {
      const apiKey = await readSecret(session, key, `Your ${id} API key`);
      session.report(await (await session.host()).providers.set(id, { apiKey, baseUrl }), (status) =>
        lines(providersView([status]), keyNoticeView(status.notice)),
      );
    });

  providers
    .command('remove')
    .description("delete a provider's key")
    .argument('<provider>')
    .action(async (id: string) =>
      session.report(await (await session.host()).providers.remove(id), (status) => providersView([status])),
    );
}

function secretsView(secrets: SecretStatus[]): string {
  const words = { saved: green('set'), dotenv: green('set in .env'), none: dim('not set') };
  return (
    table(
      secrets.map(({ instance, name, source, masked, boundTo }) => [
        instance,
        name,
        words[source] + (masked ? '' : ', not masked') + (boundTo ? `, bound to ${boundTo.join(', ')}` : ''),
      ]),
    ) || 'No plugin declares a secret.'
  );
}

function maskingView({ instance, name, masked }: SecretStatus): string {
  return masked
    ? `${name} is masked in the results and logs of ${instance}.`
    : `${name} may now appear in the results and logs of ${instance}. It stays sealed on the disk.`;
}

function providersView(providers: ProviderStatus[]): string {
  const words = { saved: green('set'), environment: green('set in the environment'), none: dim('not set') };
  return table(providers.map(({ id, source, baseUrl }) => [id, words[source], baseUrl]));
}

function keyView(status: KeyStatus, movedTo?: 'file' | 'keyring'): string {
  if (status.state === 'unavailable') return errorView(status.error);
  if (status.state === 'none')
    return 'There is no key yet. One is made when the first secret is saved or workflow is run.';
  const places = {
    file: 'a file in the home that only you can read',
    keyring: 'the system keyring',
    environment: 'PLUGYARD_SECRETS_KEY',
  };
  return `The key (fingerprint ${status.fingerprint}) is in ${places[movedTo ?? status.place]}.`;
}
