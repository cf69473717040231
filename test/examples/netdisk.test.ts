import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deferred, type Progress } from '@plugyard/core';
import { checkWorkflow, createMemoryRunStore, runWorkflow } from '@plugyard/workflow';
import { describe, expect, test } from 'vitest';
import { type Files, writeFiles } from '../support/files.ts';
import { serve } from '../support/loopback.ts';
import { lacks } from '../support/programs.ts';
import { dataOf, examplePath, hostWith, OWNER, refusal } from './example-host.ts';
import { PASSWORD, startOauthFront, startWebdav, USER } from './webdav.ts';

const FOLDER = '影片 #1';
const NAME = '第 2 集 100% #final%20?';

async function netdiskAt(port: number, settings: Record<string, string>) {
  const netdisk = await hostWith('netdisk');
  const { host, id } = netdisk;
  for (const [key, value] of Object.entries({ WEBDAV_URL: `http://127.0.0.1:${port}/dav/`, ...settings })) {
    await host.settings.set(id, key, value);
  }
  await host.plugins.grant(id, { hosts: [`127.0.0.1:${port}`] });
  return netdisk;
}

async function withPassword(files: Files = {}) {
  const { dir, port } = await startWebdav(files);
  return { dir, ...(await netdiskAt(port, { WEBDAV_USER: USER, WEBDAV_PASSWORD: PASSWORD })) };
}

async function withOauth(files: Files = {}) {
  const { dir, port } = await startWebdav(files);
  const front = await startOauthFront(port);
  const netdisk = await netdiskAt(front.port, {
    OAUTH_TOKEN_URL: `http://127.0.0.1:${front.port}/token`,
    OAUTH_CLIENT_ID: 'app',
    OAUTH_CLIENT_SECRET: 'app-secret',
    OAUTH_REFRESH_TOKEN: 'refresh-token-0',
  });
  return { dir, ...front, ...netdisk };
}

describe.skipIf(lacks('rclone'))('netdisk, with a password', () => {
  test('the example workflow pulls, converts and uploads a file with an awkward name', async () => {
    const { host, dir } = await withPassword({ [`${FOLDER}/${NAME}.srt`]: '1\n00:00:01,000 --> 00:00:02,000\n你好\n' });
    await host.plugins.install(examplePath('subtitles'));
    const file = examplePath('netdisk/workflow.yaml');
    const options = { tools: host.tools, caller: OWNER };
    const workflow = await checkWorkflow(readFileSync(file), { file, ...options });
    const inputs = { path: `/${FOLDER}/${NAME}.srt`, shift_seconds: 2, folder: `/${FOLDER}/new/deeper` };
    const run = await runWorkflow(workflow, { ...options, store: createMemoryRunStore(), inputs });
    expect(run.nodes.filter(({ status }) => status !== 'succeeded')).toEqual([]);
    expect(readFileSync(join(dir, inputs.folder, `${NAME}.vtt`), 'utf8')).toBe(
      'WEBVTT\n\n1\n00:00:03.000 --> 00:00:04.000\n你好\n\n',
    );
  });

  test('lists page by page, and searches every folder in any letter case', async () => {
    const { call } = await withPassword({ [`${FOLDER}/${NAME}`]: 'abc', 'a.txt': '', 'Finale.txt': '' });
    expect(dataOf(await call('list', { limit: 2 }))).toMatchObject({
      entries: [
        { name: FOLDER, is_folder: true },
        { path: '/a.txt', size: 0 },
      ],
      total: 3,
      next_offset: 2,
    });
    expect(dataOf(await call('list', { offset: 2 }))).toMatchObject({
      entries: [{ name: 'Finale.txt' }],
      next_offset: null,
    });
    expect(dataOf(await call('search', { text: 'FINAL' }))).toMatchObject({
      entries: [{ path: '/Finale.txt' }, { path: `/${FOLDER}/${NAME}`, size: 3 }],
      complete: true,
    });
    expect(dataOf(await call('search', { text: 'final', limit: 1 })).complete).toBe(false);
  });

  test('uploads with progress, and replaces a file only when told to', async () => {
    const { call, addAsset, dir } = await withPassword({ 'docs/a.bin': 'old' });
    const bytes = randomBytes(1_000_000);
    const asset_id = await addAsset('a.bin', bytes);
    expect(await call('upload', { asset_id, path: '/docs/' })).toMatchObject(refusal('/docs/a.bin already exists'));
    expect(await call('upload', { asset_id, path: '/docs', overwrite: true })).toMatchObject(refusal('is a folder'));
    expect(readFileSync(join(dir, 'docs/a.bin'), 'utf8')).toBe('old');

    const fractions: unknown[] = [];
    const onProgress = ({ fraction }: Progress) => fractions.push(fraction);
    const result = await call('upload', { asset_id, path: '/docs/', overwrite: true }, { onProgress });
    expect(dataOf(result)).toEqual({ path: '/docs/a.bin', size: 1_000_000 });
    expect(fractions).toEqual([0.26, 0.52, 0.78, 1]);
    expect(readFileSync(join(dir, 'docs/a.bin')).equals(bytes)).toBe(true);
    expect(dataOf(await call('upload', { asset_id: await addAsset('empty', ''), path: '/' }))).toEqual({
      path: '/empty',
      size: 0,
    });
  });

  test('says what is wrong with a path or a password', async () => {
    const { host, id, call } = await withPassword({ 'docs/a.txt': '' });
    expect(await call('list', { path: '/nowhere' })).toMatchObject(refusal('does not exist'));
    expect(await call('list', { path: '/docs/a.txt' })).toMatchObject(refusal('is a file'));
    expect(await call('list', { path: '/docs/../..' })).toMatchObject(refusal("holds '..'"));
    expect(await call('pull', { path: '/docs' })).toMatchObject(refusal('is not a file'));
    await host.settings.set(id, 'WEBDAV_PASSWORD', 'another password');
    expect(await call('list')).toMatchObject(refusal('Check the user name and password'));
  });
});

test.for([
  ['ann', ['WEBDAV_URL', 'WEBDAV_USER', 'WEBDAV_PASSWORD'], 'ready'],
  [
    '',
    ['WEBDAV_URL', 'WEBDAV_USER', 'OAUTH_AUTHORIZE_URL', 'OAUTH_TOKEN_URL', 'OAUTH_CLIENT_ID', 'OAUTH_CLIENT_SECRET'],
    'needs-sign-in',
  ],
] as const)("netdisk's setup asks only what fits the user name %j", async ([user, questions, status]) => {
  const { host, id } = await hostWith('netdisk');
  const asked: string[] = [];
  for (let step = await host.settings.begin(id, 'setup'); step.view.type === 'question'; ) {
    const { key } = step.view.field;
    asked.push(key);
    step = await host.settings.advance(id, step.state, {
      type: 'value',
      value: key === 'WEBDAV_USER' ? user : 'an answer',
    });
  }
  expect(asked).toEqual(questions);
  expect((await host.plugins.info(id)).status.replace('running', 'ready')).toBe(status);
});

test('netdisk follows no redirect, so its password stays with the drive', async () => {
  const paths: unknown[] = [];
  const { port } = await serve(({ url }, response) => {
    paths.push(url);
    response.writeHead(307, { location: '/elsewhere' }).end();
  });
  const { call } = await netdiskAt(port, { WEBDAV_USER: USER, WEBDAV_PASSWORD: PASSWORD });
  expect(await call('list', { path: '/docs' })).toMatchObject(refusal('Set WEBDAV_URL'));
  expect(paths).toEqual(['/dav/docs', '/dav/docs/']);
});

describe.skipIf(lacks('rclone'))('netdisk, with single-use refresh tokens', () => {
  test('renews once for calls at once, after a failed call too, and shows no token', async () => {
    const { host, call, issued, readAsset } = await withOauth({ 'a.txt': 'A' });
    const results = await Promise.all([call('list'), call('list')]);
    expect([results.map(({ ok }) => ok), issued.count]).toEqual([[true, true], 1]);
    issued.isExpired = true;
    expect(await call('list', { path: '/nowhere' })).toMatchObject(refusal('does not exist'));
    issued.isExpired = true;
    const pulled = await call('pull', { path: 'a.txt' });
    expect([String(await readAsset(dataOf(pulled).asset_id)), issued.count]).toEqual(['A', 3]);
    expect(JSON.stringify([results, pulled, await host.calls.list()])).not.toMatch(/-token-\d/);
  });

  test('needs a sign-in when its refresh token is spent, and works again after one', async () => {
    const { host, id, call, issued, port } = await withOauth();
    issued.count = 7;
    expect(await call('list')).toMatchObject({
      error: { code: 'NEEDS_SIGN_IN', message: expect.stringContaining('invalid_grant'), remedy: { action: 'login' } },
    });
    expect(await host.plugins.enable(id)).toMatchObject({ status: 'needs-sign-in' });

    await host.settings.set(id, 'OAUTH_AUTHORIZE_URL', `http://127.0.0.1:${port}/authorize`);
    const { url } = await host.oauth.begin(id, { redirectUri: 'https://redirect.invalid/' });
    const redirect = `https://redirect.invalid/?code=the-code&state=${new URL(url).searchParams.get('state')}`;
    expect(await host.oauth.finish(redirect)).toMatchObject({ status: 'running' });
    expect([(await call('list')).ok, issued.count]).toEqual([true, 8]);
    expect(await host.oauth.signOut(id)).toMatchObject({ status: 'needs-sign-in', revoked: false });
  });

  test('keeps the tokens of a cancelled upload, and leaves the old file whole', async () => {
    const { call, addAsset, hooks, issued, dir } = await withOauth({ 'a.bin': 'old' });
    const [controller, cancelled] = [new AbortController(), deferred()];
    hooks.duringPut = () => cancelled.promise;
    const input = { asset_id: await addAsset('a.bin', Buffer.alloc(64_000_000)), path: '/', overwrite: true };
    const result = await call('upload', input, { signal: controller.signal, onProgress: () => controller.abort() });
    expect(result).toMatchObject({ error: { code: 'CANCELLED' } });
    cancelled.resolve();
    issued.isExpired = true;
    expect([(await call('list')).ok, issued.count]).toEqual([true, 2]);
    expect(readFileSync(join(dir, 'a.bin'), 'utf8')).toBe('old');
  });

  test('clears away the draft of a cancelled upload', async () => {
    const { call, addAsset, hooks, dir } = await withOauth();
    const [controller, cancelled] = [new AbortController(), deferred()];
    hooks.duringPut = () => cancelled.promise;
    await call('list');
    const input = { asset_id: await addAsset('a.bin', Buffer.alloc(64_000_000)), path: '/' };
    const result = call('upload', input, { signal: controller.signal });
    await expect.poll(() => readdirSync(dir)).toEqual([expect.stringMatching(/\.unfinished$/)]);
    controller.abort();
    expect(await result).toMatchObject({ error: { code: 'CANCELLED' } });
    cancelled.resolve();
    await expect.poll(() => readdirSync(dir)).toEqual([]);
  });

  test('does not replace a file that appears during the upload', async () => {
    const { call, addAsset, hooks, dir } = await withOauth();
    hooks.duringPut = async () => writeFiles(dir, { 'a.txt': 'theirs' });
    expect(await call('upload', { asset_id: await addAsset('a.txt', 'ours'), path: '/' })).toMatchObject(
      refusal('already exists'),
    );
    expect([readdirSync(dir), readFileSync(join(dir, 'a.txt'), 'utf8')]).toEqual([['a.txt'], 'theirs']);
  });
});
