import type { CommandChat } from '@plugyard/channel-bridge';
import { paragraphs, PlugyardError } from '@plugyard/core';
import type { FlowKind, Host, InstallPreview, Outcome } from '@plugyard/host';
import { installWithConsent } from '../consent.js';
import type { ChannelView } from './api.js';
import { runDialog } from './dialog.js';
import type { Linking } from './linking.js';
import { logIn, logOut } from './login.js';
import { infoText, listText, noticesText, plain, previewText, problemText, searchText } from './views.js';

interface CommandContext {
  host: Host;
  linking: Linking;
  channelInfo(id: string): Promise<ChannelView>;
  chat: CommandChat;
}

interface Action {
  /** What follows the action's name. Each word in capitals that is not in brackets must be given. */
  usage: string;
  /** `rest` is what followed `id`, as typed. Resolves with the final reply, if there is one. */
  run(context: CommandContext, id: string, rest: string): Promise<string | undefined>;
}

export const PLUGINS_COMMAND = { name: 'plugins', description: 'List, install and set up plugins' };

const ACTIONS = new Map<string, Action>(
  Object.entries<Action>({
    list: { usage: '', run: async ({ host }) => listText(await host.plugins.list()) },
    search: {
      usage: '[TEXT]',
      run: async ({ host, chat }, word, rest) =>
        searchText(await host.plugins.search(`${word} ${rest}`.trim(), { signal: chat.signal })),
    },
    info: {
      usage: 'ID',
      async run(context, id) {
        const info = await context.host.plugins.info(id);
        return infoText(info, info.channel && (await context.channelInfo(info.id)));
      },
    },
    install: {
      usage: 'SOURCE',
      async run(context, word, rest) {
        const source = `${word} ${rest}`.trim();
        return install(context, await context.host.plugins.preview(source, { signal: context.chat.signal }));
      },
    },
    update: {
      usage: 'ID',
      async run(context, id) {
        const preview = await context.host.plugins.previewUpdate(id, { signal: context.chat.signal });
        return preview ? install(context, preview) : `${plain(id)} is up to date.`;
      },
    },
    rollback: {
      usage: 'ID',
      run: async ({ host }, id) => plain(`${id} is back at ${(await host.plugins.rollback(id)).version}.`),
    },
    setup: { usage: 'ID', run: (context, id) => configure(context, id, 'setup') },
    open: { usage: 'ID', run: (context, id) => configure(context, id, 'menu') },
    set: {
      usage: 'ID KEY VALUE',
      async run({ host }, id, rest) {
        const { said } = await host.settings.set(id, ...firstWord(rest));
        return `${plain(said)}\n\n${noticesText(id, await host.settings.takeNotices(id))}`;
      },
    },
    enable: {
      usage: 'ID',
      async run(context, id) {
        const preview = await context.host.plugins.previewScanned(id);
        return preview ? install(context, preview) : outcomeText('Turned on', await context.host.plugins.enable(id));
      },
    },
    disable: { usage: 'ID', run: async ({ host }, id) => `Turned off ${plain((await host.plugins.disable(id)).id)}.` },
    uninstall: {
      usage: 'ID',
      async run({ host, chat }, id) {
        await host.instances.list(id);
        await requireConsent(chat, `Remove ${plain(id)}? Its settings and data are kept.`);
        return `Removed ${plain((await host.plugins.uninstall(id)).id)}.`;
      },
    },
    login: { usage: 'ID', run: ({ host, chat }, id) => logIn(host, chat, id) },
    logout: { usage: 'ID', run: ({ host }, id) => logOut(host, id) },
    pair: { usage: 'ID [PHONE]', run: pair },
    unlink: {
      usage: 'ID',
      async run({ linking, chat }, id) {
        await requireConsent(chat, `Unlink ${plain(id)}? You cannot chat through it until it is linked again.`);
        return `Unlinked ${plain((await linking.unlink(id)).id)}.`;
      },
    },
    test: {
      usage: 'ID',
      run: async ({ linking, chat }, id) =>
        `Sent a test message on ${plain((await linking.test(id, chat.signal)).id)}.`,
    },
  }),
);

const ALIASES = new Map(
  Object.entries({ '': 'list', ls: 'list', add: 'install', upgrade: 'update', remove: 'uninstall', menu: 'open' }),
);

/** `/plugins` in a chat. A first word that is not an action names a plugin, and opens its menu. */
export async function runPluginsCommand(text: string, context: CommandContext): Promise<void> {
  const [word, rest] = firstWord(text);
  const name = ALIASES.get(word.toLowerCase()) ?? word.toLowerCase();
  const action = ACTIONS.get(name);
  const usageOf = ([actionName, { usage }]: [string, Action]): string =>
    `\`${`/plugins ${actionName} ${usage}`.trim()}\``;
  let last: string | undefined;
  if (name === 'help') last = [...ACTIONS].map((entry) => `- ${usageOf(entry)}`).join('\n');
  else if (!action) last = await configure(context, word, 'menu');
  else if (countWords(rest) < countWords(action.usage.replace(/\[.*/, ''))) last = `Send ${usageOf([name, action])}.`;
  else last = await action.run(context, ...firstWord(rest));
  if (last?.trim()) context.chat.say(last);
}

async function install(context: CommandContext, preview: InstallPreview): Promise<string | undefined> {
  const { host, chat } = context;
  async function ask(): Promise<void> {
    if (preview.needsUnconfined) {
      const message = 'There is no jail here, so this code would run with all of your own rights.';
      const hint = 'That cannot be agreed to in a chat. Install it in the terminal or on the page.';
      throw new PlugyardError('CONSENT_REQUIRED', message, { hint });
    }
    await requireConsent(
      chat,
      `${previewText(preview)}\n\n${preview.replaces ? 'Switch to this version' : 'Install it'}?`,
    );
  }
  const { outcome, isNew, isSetupDue, problem } = await installWithConsent(host.plugins, preview, ask, {
    signal: chat.signal,
  });
  chat.say(outcomeText(isNew ? 'Installed' : 'Updated', { ...outcome, problem }));
  return isSetupDue ? configure(context, outcome.id, 'setup') : undefined;
}

/** Linking is the last step of a setup. */
async function configure(context: CommandContext, name: string, kind: FlowKind): Promise<string | undefined> {
  const { host, chat } = context;
  const { id, channel } = await host.plugins.info(name);
  const done = await runDialog(host, chat, id, kind);
  if (!done) return undefined;
  if (done.missing.length > 0) {
    return `It still needs a value for ${plain(done.missing.map(({ key }) => key).join(', '))}. Send \`/plugins setup ${id}\`.`;
  }
  const info = await host.plugins.info(id);
  if (kind === 'setup' && info.status === 'needs-sign-in') return logIn(host, chat, id);
  // A plugin that has failed with these settings is started once more, since the cause may have passed.
  const { problem } = info.problem ? await host.plugins.enable(id) : {};
  if (problem) return problemText(problem);
  chat.say(`${plain(id)} is set up.\n\n${noticesText(id, await host.settings.takeNotices(id))}`.trim());
  if (kind !== 'setup' || channel !== 'whatsapp') return undefined;
  const { state, devices } = (await context.channelInfo(id)).status;
  if (state === 'connected') return undefined;
  if (devices) return `To link a device, send \`/plugins pair ${id}\`.`;
  const question =
    'To link it, reply with the phone number of the account, with its country code. Or reply **cancel**.';
  const phone = await chat.ask(question, { secret: false });
  return phone && /\d/.test(phone) ? pair(context, id, phone) : undefined;
}

async function pair(context: CommandContext, id: string, phone: string): Promise<string> {
  const { linking, chat } = context;
  const linksDevices = (await context.channelInfo(id)).status.devices !== undefined;
  const { account } = await linking.pair(id, {
    phone: linksDevices ? undefined : phone,
    wait: true,
    signal: chat.signal,
    onStatus({ pairCode, detail = 'Enter it on the phone, under Linked devices.' }) {
      if (pairCode)
        chat.say(`The pairing code is **${plain(pairCode)}**. ${plain(detail)}\n\n/stop ends the wait for it.`);
    },
  });
  return plain(`${id} is linked${account ? ` as ${account}` : ''}.`);
}

async function requireConsent(chat: CommandChat, question: string): Promise<void> {
  const answer = await chat.ask(`${question}\n\nReply **1** for yes, **2** for no.`, { secret: false });
  if (!/^(1|y|yes)[.!]?$/i.test(answer ?? '')) throw new PlugyardError('CANCELLED', 'Nothing was changed.');
}

function outcomeText(verb: string, { id, version, problem }: Outcome): string {
  return paragraphs(`${verb} ${plain(`${id} ${version}`)}.`, problemText(problem));
}

function firstWord(text: string): [word: string, rest: string] {
  const [, word = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(text) ?? [];
  return [word, rest];
}

function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}
