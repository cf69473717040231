import { createReadStream } from 'node:fs';
import { readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { copyJson, type JsonObject, PlugyardError, type RuntimeCall, Scope, toErrorInfo } from '@plugyard/core';
import { removeFolder } from '@plugyard/host/remote';
import { LinkLost } from '../wire/link.js';
import type { Go } from '../wire/messages.js';
import { type LinkToPool, receiveTree } from '../wire/trees.js';
import type { PackageCache } from './package-cache.js';
import type { Run, Runner } from './runner.js';
import type { Runs } from './runs.js';

const CHUNK_BYTES = 1024 * 1024;

export interface WorkerServices {
  runner: Runner;
  packages: PackageCache;
  runs: Runs;
}

/** The worker's side of one job. It resolves when the pool has hung up, so all that was sent has been read. */
export async function perform(link: LinkToPool, { runner, packages, runs }: WorkerServices): Promise<void> {
  try {
    const order = await link.expect('order');
    const release = await packages.hold(order.assignment.digest, link);
    await runs
      .use(order, link, (run) => (order.task === 'list' ? list(link, run) : call(link, run, runner)))
      .finally(release);
  } catch (error) {
    if (error instanceof LinkLost) link.close();
    else await link.send({ type: 'failed', error: toErrorInfo(error) }).catch(() => {});
  }
  await link.drain();
}

async function list(link: LinkToPool, { plugin }: Run): Promise<void> {
  const problem = await plugin.selfCheck?.();
  if (problem) throw PlugyardError.from(problem);
  await link.send({ type: 'tools', tools: await plugin.listTools(link.closed) });
}

async function call(link: LinkToPool, run: Run, runner: Runner): Promise<void> {
  const scope = new Scope();
  try {
    await link.send({ type: 'ready' });
    const request = await receiveCall(link, runner, scope);
    const cancel = new AbortController();
    // All that can come now is a cancel. A call whose daemon has gone is cancelled too: nobody could take its answer.
    const stop = (): void => cancel.abort();
    link.receive().then(stop, stop);

    const explain = run.watchCall(request.input);
    const { state, reauthorize, artifacts, windUp, ...reply } = await run.plugin.call(request, cancel.signal);
    const result = explain(reply.result);
    if (!result.ok) {
      // A plugin with no settings has no state to wait for.
      const isWindingUp = windUp && run.launch.plugin.settings.fields.length > 0;
      await link.send({ type: 'reply', reply: { result, state, reauthorize }, isWindingUp });
      if (isWindingUp) await windUp.then(() => link.send({ type: 'wound-up' }));
      return;
    }
    await link.send({ type: 'reply', reply: { result, state, artifacts } });
    for (const { source } of artifacts ?? [])
      if ('path' in source) await link.sendFile(createReadStream(source.path, { highWaterMark: CHUNK_BYTES }));
  } finally {
    await scope.close();
  }
}

async function receiveCall(link: LinkToPool, runner: Runner, scope: Scope): Promise<RuntimeCall> {
  const toCall = (go: Go): RuntimeCall => ({
    ...go,
    // The pool knows who is to get the result.
    exactNumbers: true,
    scope,
    onProgress: (progress) => link.post({ type: 'progress', progress }),
    onState: (state) => void link.send({ type: 'state', state }).catch(() => {}),
  });
  const first = await link.receive();
  if (first.type === 'go') return toCall(first);
  if (first.type !== 'tree') throw new LinkLost('it sent a message out of turn');

  const dir = runner.workspace.makeFolder('inputs');
  scope.defer(() => removeFolder(dir));
  await receiveTree(link, first, dir);
  const go = await link.expect('go');
  const placeFiles = async (outputDir: string): Promise<JsonObject> => {
    for (const name of await readdir(dir)) await rename(join(dir, name), join(outputDir, name));
    return relocate(go, outputDir);
  };
  return { ...toCall(go), placeFiles };
}

/** The pool's folder has a random name, so only the paths that the host put into the input start with it. */
function relocate({ input, filesRoot }: Go, outputDir: string): JsonObject {
  const moved = (value: unknown): unknown =>
    filesRoot && typeof value === 'string' && value.startsWith(filesRoot)
      ? join(outputDir, ...value.slice(filesRoot.length).split(/[\\/]/))
      : value;
  return copyJson(input, moved);
}
