import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Bridge, createBridge } from '@plugyard/channel-bridge';
import { type ChannelRun, createHost } from '@plugyard/host';
import { createPlainAgent } from './agent.js';

const [home] = process.argv.slice(2);
const { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey = '', MODEL: model } = process.env;
if (!home) throw new Error('Give the Plugyard home in which a channel is installed and paired.');
if (!baseUrl || !model) throw new Error('Set OPENAI_BASE_URL and MODEL, and OPENAI_API_KEY if the server needs it.');

await using host = await createHost({ home });
const agent = createPlainAgent(host.tools, { baseUrl, apiKey, model });

// A bridge outlives the plugin's process, so a restart only attaches the new run to it.
const channels = new Map<string, { bridge: Bridge; run: ChannelRun }>();
host.serveChannels((run) => {
  const channel = channels.get(run.instance) ?? openChannel(run);
  channels.set(run.instance, channel);
  channel.run = run;
  channel.bridge.attach(run.peer);
});
await host.start();

await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
await Promise.all([...channels.values()].map(({ bridge }) => bridge.close()));

function openChannel(run: ChannelRun): { bridge: Bridge; run: ChannelRun } {
  const bridge = createBridge({
    id: run.instance,
    type: run.type,
    agent,
    settings: () => channel.run.settings(),
    records: host.records(`own-agent:${run.instance}`),
    files: {
      folders: () => channel.run.folders,
      // The jailed plugin cannot see the media library, but it can read its outbox.
      async stage(file) {
        const dir = await mkdtemp(join(channel.run.outboxDir, 'file-'));
        const path = join(dir, basename(file.name));
        await ('bytes' in file ? writeFile(path, file.bytes) : host.assets.export(file.id, path));
        return { path, remove: () => rm(dir, { recursive: true, force: true }) };
      },
    },
    onEvent: (event) => event.type === 'status' && console.log(`${run.instance}: ${event.status.state}`),
  });
  const channel = { bridge, run };
  return channel;
}
