// From saving a file to the new code's answer in `dev`, beside a plain start of the same plugin and its first answer.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDevHost } from '@plugyard/testing';
import { echoModule, echoServer } from './support/echo-plugins.mjs';
import { alternate, milliseconds } from './support/measure.mjs';
import { hostWith } from './support/setup.mjs';

export async function run() {
  return [
    await row('Dev, in-process plugin, save to answer', echoModule, 'index.mjs'),
    await row('Dev, MCP plugin, save to answer', echoServer, 'server.mjs'),
  ];
}

async function row(work, makePlugin, entry) {
  const dir = makePlugin('echo');
  const source = readFileSync(join(dir, entry), 'utf8');
  const { host, call } = await hostWith([makePlugin('echo')]);
  let onReload = () => {};
  const dev = await openDevHost(dir, { onReload: () => onReload() });
  let saves = 0;

  const saveAndAsk = async () => {
    const mark = `save ${++saves}`;
    const reloaded = new Promise((resolve) => (onReload = resolve));
    writeFileSync(join(dir, entry), source.replace('return text;', `return '${mark}';`));
    await reloaded;
    const result = await dev.call('echo', { text: 'hello' }, {});
    if (result.text !== mark) throw new Error(`The new code did not answer: ${JSON.stringify(result)}`);
  };
  const startAndAsk = async () => {
    await host.plugins.enable('echo');
    await call('echo__echo', { text: 'hello' });
  };
  try {
    await dev.reload();
    const figures = await alternate({
      ours: () => milliseconds(saveAndAsk).finally(() => dev.loaded),
      peer: () => host.plugins.disable('echo').then(() => milliseconds(startAndAsk)),
    });
    return { work, unit: 'ms', ...figures, peerName: 'a plain start', atMost: 2 };
  } finally {
    await Promise.all([dev.close(), host.close()]);
  }
}
