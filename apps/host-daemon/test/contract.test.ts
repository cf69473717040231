import { stringifyJson } from '@plugyard/core';
import type { Api } from '@plugyard/host-daemon/client';
import { localApi } from '@plugyard/host-daemon/local';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openDaemon } from '../../../test/support/daemon.ts';
import { openHost } from '../../../test/support/host.ts';
import type { Cases } from './contract-cases.ts';
import { readOpenApi } from './openapi.ts';

// To cover a new operation, call its method in a case in contract/. Its result is checked against its schema here.
const cases = Object.values(import.meta.glob<Cases>('./contract/*.ts', { eager: true, import: 'default' })).flatMap(
  (ofSubject) => Object.entries(ofSubject),
);

/** The methods that stream bytes, with the schema of each result that is JSON. */
const STREAMS = {
  'assets.addBytes': 'Asset',
  'plugins.previewUpload': 'InstallPreview',
  'assets.read': undefined,
  'backups.read': undefined,
};

/** An embedded host can only reject these. Every other operation must succeed at least once. */
const NEED_DAEMON = /^(chat\.|channels\.(pair|unlink|test)$|tokens\.link$|approvals\.answer$)/;

let contract: ReturnType<typeof readContract> | undefined;

describe.each([
  { way: 'a host in the same process', isDaemon: false },
  { way: 'a daemon', isDaemon: true },
])('the API of $way', ({ isDaemon }) => {
  const covered = new Set<string>();

  test.for(cases)('%s', async ([, run]) => {
    const { resultSchemas, errorsOf } = await (contract ??= readContract());
    const { api, home } = isDaemon ? await openDaemon() : await openEmbedded();
    // Collected, so that a case that catches a rejection cannot hide one.
    const mismatches: unknown[] = [];
    onTestFinished(() => expect(mismatches).toEqual([]));

    const watched = watchMethods(api, Object.keys(resultSchemas), (name, outcome) => {
      if ('result' in outcome || (!isDaemon && NEED_DAEMON.test(name))) covered.add(name);
      const schema = resultSchemas[name];
      if (!schema || !('result' in outcome)) return;
      const errors = errorsOf(schema, JSON.parse(stringifyJson(outcome.result ?? null)));
      if (errors?.length) mismatches.push({ name, errors });
    });
    await run({ api: watched, home, isDaemon });
  });

  test('has a case for every operation', async () => {
    const { resultSchemas } = await (contract ??= readContract());
    expect(Object.keys(resultSchemas).length).toBeGreaterThan(70);
    expect(Object.keys(resultSchemas).filter((name) => !covered.has(name))).toEqual([]);
  });
});

async function openEmbedded() {
  const { host, home } = await openHost();
  return { api: localApi(host), home };
}

async function readContract() {
  const { schemaNames, errorsOf } = await readOpenApi(await openDaemon());
  const operations = schemaNames.flatMap((schema) => /^(.+)\.result$/.exec(schema)?.[1] ?? []);
  const resultSchemas: Record<string, string | undefined> = {
    ...Object.fromEntries(operations.map((name) => [name, `${name}.result`])),
    ...STREAMS,
  };
  return { resultSchemas, errorsOf };
}

/** A copy of `api` that reports how each call of the named methods ended. */
function watchMethods(api: Api, names: string[], report: (name: string, outcome: { result?: unknown }) => void): Api {
  const copy: any = {};
  for (const name of names) {
    const [group = '', method = ''] = name.split('.');
    const [from, to] = group === 'host' ? [api as any, copy] : [(api as any)[group], (copy[group] ??= {})];
    to[method] = (...args: unknown[]) => {
      const answer: Promise<unknown> = from[method](...args);
      answer.then(
        (result) => report(name, { result }),
        () => report(name, {}),
      );
      return answer;
    };
  }
  return copy;
}
