// What happens to the host during the mixed calls. Each function gives kinds of upset by name.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '../../support/setup.mjs';
import { localServer } from '../../support/sized-servers.mjs';
import { textOf } from './requests.mjs';

export function changes({ host, dirs }, random) {
  const anyOne = () => `changing-${['module', 'server', 'script'][Math.floor(random() * 3)]}`;
  let version = 0;
  const update = (id) => {
    const file = join(dirs[id], id.endsWith('script') ? 'mosael.plugin.json' : 'mercury-plugin.json');
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version: `1.0.${++version}` }));
    return host.plugins.update(id);
  };
  const rollBack = async (id) =>
    (await host.plugins.info(id)).previousVersion ? host.plugins.rollback(id) : update(id);
  return {
    updates: () => update(anyOne()),
    rollbacks: () => rollBack(anyOne()),
    'new settings': () => host.settings.set(anyOne(), 'note', String(random())),
  };
}

export function ailments({ host }, random) {
  const ail = async (text) => {
    const id = random() < 0.5 ? 'ailing-module' : 'ailing-server';
    await host.tools.call(`${id}__echo`, { text }, { role: 'owner', signal: AbortSignal.timeout(300) });
    await host.plugins.disable(id);
    await host.plugins.enable(id);
  };
  return { kills: () => ail('die'), hangs: () => ail('hang') };
}

/** Servers that come, answer a call and are purged. Each has a new id, so whatever the host keeps by id would pile up. */
export function visits({ host }) {
  const server = localServer({});
  const settingsFile = join(folder(), 'mcp.json');
  let count = 0;
  const visit = (install) => async () => {
    const id = `visitor-${++count}`;
    const call = () => host.tools.call(`${id}__tool_0`, { text: id }, { role: 'agent' });
    await install(id);
    assert.equal(textOf(await call()), id);
    await host.plugins.uninstall(id, { purge: true });
    assert.equal((await call()).error?.code, 'NOT_FOUND');
  };
  const allow = ({ id }) => host.tools.setMatching(id, 'allow');
  const add = async (id) => allow(await host.plugins.add({ id, ...server }));

  async function importOne(id) {
    writeFileSync(settingsFile, JSON.stringify({ mcpServers: { [id]: server } }));
    const { servers } = await host.imports.preview({ from: settingsFile });
    await allow(await host.plugins.install(servers[0].preview));
  }

  async function exportAndApply(id) {
    const exported = async () => {
      const inventory = await host.inventory.export();
      return { ...inventory, plugins: inventory.plugins.filter((plugin) => plugin.id === id) };
    };
    await add(id);
    const before = await exported();
    await host.plugins.uninstall(id, { purge: true });
    const text = JSON.stringify(before);
    const [{ preview }] = await host.inventory.preview(text);
    await host.inventory.apply(text, id, { ticket: preview.ticket });
    assert.deepEqual(await exported(), before);
  }

  return { adds: visit(add), imports: visit(importOne), applies: visit(exportAndApply) };
}
