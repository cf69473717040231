import { Channel, Connection, messageOf, readSettings, Switchboard, voiceSettings } from 'channel-kit';
import { z } from 'zod';
import manifest from '../mercury-plugin.json';
import { Chat } from './chat.js';
import { Links } from './links.js';
import { Pages } from './pages.js';
import { Phone } from './phone.js';
import { addressesOf, serve } from './web.js';

const settings = readSettings(voiceSettings.extend({ owner: z.string(), port: z.number(), publicUrl: z.string() }));
const ownerId = `${settings.owner.replace(/\D/g, '')}@s.whatsapp.net`;

const connection = new Connection(manifest);
const channel = new Channel(connection);
const pages = new Pages();
const links = new Links(channel);
const chat = new Chat(channel, pages, ownerId);
const phone = new Phone(new Switchboard(connection, settings), pages, ownerId);

channel.serve({
  send: ({ chatId, text }) => chat.send(chatId, text),
  sendFile: ({ chatId, path, caption }) => chat.send(chatId, caption ?? '', path),
  typing: ({ on }) => pages.tell({ type: 'typing', on }),
  pair: async ({ method }) => links.pair(method, await pageUrl),
  async unlink({ device }) {
    links.unlink(await pageUrl, device);
    pages.dismissUnless((token) => links.has(token));
  },
});

connection.mcp.registerTool(
  'call_owner',
  {
    inputSchema: {
      reason: z.string().min(1).max(1000).describe('What the call is about. It is read out to the owner.'),
    },
  },
  async ({ reason }, { signal }) => ({ content: [{ type: 'text', text: await phone.ring(reason, signal) }] }),
);

const pageUrl = connection.open().then(async () => {
  channel.status({ state: 'starting' });
  const addresses = addressesOf(settings);
  await serve({ port: settings.port, addresses, links, chat, pages, phone });
  return addresses[0].origin;
});

try {
  links.report(await pageUrl);
  chat.redeliver();
} catch (error) {
  // Exiting would have the host restart the plugin, which cannot cure a setting.
  channel.status({ state: 'error', detail: messageOf(error) });
}
