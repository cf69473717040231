// Whole commands, from the start of the process to its exit.
import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { echoModule, echoScript, echoServer, mercuryManifest } from './support/echo-plugins.mjs';
import { alternate, execute, milliseconds } from './support/measure.mjs';
import { folder, hostWith, installPeer, plugyard, serve } from './support/setup.mjs';

const node = (args, options) => () => milliseconds(() => execute(process.execPath, args, options));
const command =
  (home, ...args) =>
  () =>
    milliseconds(() => plugyard(home, ...args));

export async function run() {
  return [...(await calls()), ...(await startUp()), ...(await pack())];
}

async function homeWith(plugins) {
  const { host, home } = await hostWith(plugins);
  await host.close();
  return home;
}

async function calls() {
  const server = echoServer();
  const plugins = [echoModule(), server, echoScript()];
  const [home, served] = [await homeWith(plugins), await homeWith(plugins)];
  const daemon = await serve(served);
  const config = folder({
    'mcporter.json': {
      imports: [],
      mcpServers: { server: { command: process.execPath, args: [join(server, 'server.mjs')] } },
    },
  });
  const mcporter = join(await installPeer('mcporter', '0.9'), 'dist/cli.js');
  try {
    const times = await alternate(
      {
        mcp: command(home, 'call', 'server__echo', 'text=hello'),
        module: command(home, 'call', 'module__echo', 'text=hello'),
        script: command(home, 'call', 'script__echo', 'text=hello'),
        daemon: command(served, 'call', 'server__echo', 'text=hello'),
        peer: node([mcporter, '--config', join(config, 'mcporter.json'), 'call', 'server.echo', 'text=hello'], {
          env: { ...process.env, HOME: config },
        }),
      },
      { rounds: 31 },
    );
    const row = (work, ours, target) => ({
      work,
      unit: 'ms',
      ours,
      peer: times.peer,
      peerName: '`mcporter call`',
      target,
    });
    return [
      row('`plugyard call`, MCP plugin, no daemon', times.mcp, 2),
      row('`plugyard call`, in-process plugin, no daemon', times.module),
      row('`plugyard call`, Python script, no daemon', times.script),
      row('`plugyard call`, MCP plugin, through the daemon', times.daemon),
    ];
  } finally {
    await daemon.stop();
  }
}

async function startUp() {
  const kinds = [echoModule, echoServer, echoScript, echoScript];
  const plugins = Array.from({ length: 200 }, (_, index) => kinds[index % kinds.length](`plugin-${index}`));
  const [empty, hundred, twoHundred] = [
    await homeWith([]),
    await homeWith(plugins.slice(0, 100)),
    await homeWith(plugins),
  ];
  const times = await alternate(
    { help: command(empty, '--help'), list: command(hundred, 'plugins', 'list'), peer: node(['-e', '0']) },
    { rounds: 101 },
  );
  const ready = (home) => async () => {
    let daemon;
    const time = await milliseconds(async () => {
      daemon = await serve(home);
      await fetch(`${daemon.url}/health`);
    });
    await daemon.stop();
    return time;
  };
  const beside = { unit: 'ms', peer: times.peer, peerName: '`node -e 0`', atMost: 2 };
  return [
    { work: '`plugyard --help`', ours: times.help, ...beside },
    { work: '`plugins list` with 100 plugins', ours: times.list, ...beside },
    {
      work: 'Daemon ready with 200 plugins',
      unit: 'ms',
      ...(await alternate({ ours: ready(twoHundred), peer: ready(empty) })),
      peerName: 'with none',
      atMost: 1.5,
    },
  ];
}

async function pack() {
  const files = Object.fromEntries(
    Array.from({ length: 6000 }, (_, index) => [`lib/${index % 60}/file-${index}.js`, sourceLike(index)]),
  );
  const entry = 'export function activate() {}';
  const ours = folder({
    ...files,
    'index.mjs': entry,
    'mercury-plugin.json': mercuryManifest('big', { kind: 'in-process', entry: 'index.mjs', contributes: {} }),
  });
  const server = { type: 'node', entry_point: 'index.mjs', mcp_config: { command: 'node', args: ['index.mjs'] } };
  const theirs = folder({
    ...files,
    'index.mjs': entry,
    'manifest.json': {
      manifest_version: '0.2',
      name: 'big',
      version: '1.0.0',
      description: 'Big.',
      author: { name: 'Plugyard' },
      server,
    },
  });
  const mcpb = join(await installPeer('@anthropic-ai/mcpb', '2.1'), 'dist/cli/cli.js');
  const [ourOut, theirOut] = [folder(), folder()];
  const times = await alternate(
    {
      ours: command(folder(), 'plugins', 'pack', ours, '--out', ourOut),
      peer: node([mcpb, 'pack', theirs, join(theirOut, 'big.mcpb')]),
    },
    { rounds: 15 },
  );
  const megabytes = (dir) => [statSync(join(dir, readdirSync(dir)[0])).size / 1e6];
  return [
    { work: '`plugins pack`, 6,000 files, 70 MB', unit: 'ms', ...times, peerName: '`mcpb pack`', target: 1.5 },
    {
      work: 'The size of that package',
      unit: 'MB',
      ours: megabytes(ourOut),
      peer: megabytes(theirOut),
      peerName: '`mcpb pack`',
      atMost: 1.05,
    },
  ];
}

/** About 11.7 kB that compress as code does, and are the same on every run. */
function sourceLike(seed) {
  const names = createHash('shake256', { outputLength: 1000 }).update(String(seed)).digest('hex').match(/.{5}/g);
  return Array.from(
    { length: 200 },
    (_, line) =>
      `export const value_${names[line]} = (input) => input.field_${names[(line * 7) % 40]} ?? ${line % 10};\n`,
  ).join('');
}
