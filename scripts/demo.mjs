// What `npm start` does after the build: installs the examples in a home of their own, calls one plugin of each
// kind, adds an MCP server from npm, and leaves the daemon running. Arguments go to `plugyard serve`.
import { spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const cli = fileURLToPath(new URL('../apps/cli/dist/bin/cli.cjs', import.meta.url));
const home = fileURLToPath(new URL('../.demo', import.meta.url));
const docs = fileURLToPath(new URL('../docs', import.meta.url));
const env = { ...process.env, PLUGYARD_HOME: home };

const json = (...args) =>
  JSON.parse(spawnSync(process.execPath, [cli, ...args, '--json'], { env, encoding: 'utf8' }).stdout);

function announce(title, args) {
  console.log(`\n# ${title}\n$ plugyard ${args.map((word) => (/[ [\]]/.test(word) ? `'${word}'` : word)).join(' ')}`);
}

function show(title, ...args) {
  announce(title, args);
  if (spawnSync(process.execPath, [cli, ...args], { env, stdio: 'inherit' }).status !== 0) process.exit(1);
}

/** It needs npm's registry and the jail, and the demo goes on without it. */
function showAddedServer() {
  const args = [
    'add',
    'files',
    '--read',
    docs,
    '--yes',
    '--',
    'npx',
    '-y',
    '@modelcontextprotocol/server-filesystem',
    docs,
  ];
  announce("Somebody else's MCP server: pinned, jailed, and able to read one folder", args);
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], {
    // By default npm tries an unreachable registry for minutes.
    env: { ...env, npm_config_fetch_retries: '0', npm_config_fetch_timeout: '20000' },
    encoding: 'utf8',
  });
  if (status !== 0) {
    const cause = /^error \[\w+\] (.*?)[.:]?$/m.exec(stderr)?.[1] ?? 'it failed';
    return console.warn(`Skipped: ${cause}.`);
  }
  process.stdout.write(stdout);
  show('One of its tools', 'call', 'files__read_text_file', `path=${join(docs, 'mcp-servers.md')}`, 'head=3');
}

const { checks } = json('doctor');
for (const { name, detail, cure } of checks.filter(({ status }) => status !== 'ok'))
  console.warn(`\n${name}: ${detail}\n${cure}`);

// One that controls the computer is left for the owner to install, after reading what it asks for.
for (const { id, source } of json('plugins', 'search').found) {
  if (source !== 'built-in' || id === 'desktop') continue;
  const { error } = json('plugins', 'install', id, '--from', source, '--yes');
  if (error) console.warn(`\n${id} could not be installed: ${error.message}`);
}

show('The examples', 'plugins', 'list');
show('An in-process plugin', 'call', 'todo__add', 'title=Write my first plugin');
show('Its slash command', 'command', 'todo');
show('An MCP server, whose result has an image', 'call', 'charts__plot', 'values=[3,1,4,1,5]');
if (checks.some(({ name, status }) => name === 'python' && status === 'ok')) {
  show(
    'A Python script',
    'call',
    'dev.plugyard.subtitles__wrap',
    'text=Every plugin gets what it declares, and nothing else.',
  );
}

showAddedServer();

console.log(`\nTo continue in another terminal:\n  export PLUGYARD_HOME='${home}'; alias plugyard='node "${cli}"'\n`);
const daemon = spawn(process.execPath, [cli, 'serve', '--log-level', 'warn', ...process.argv.slice(2)], {
  env,
  stdio: 'inherit',
});
// Ctrl-C reaches the daemon by itself, and a second signal would cut its stop short.
process.on('SIGINT', () => {}).on('SIGTERM', () => daemon.kill());
daemon.on('exit', (code) => process.exit(code ?? 1));
