import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { deferred } from '@plugyard/core';
import { connect, findDaemon } from '@plugyard/host-daemon/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../../test/support/chromium.ts';
import { CLI, openCli } from '../../../test/support/cli.ts';
import { startDisplay } from '../../../test/support/desktop.ts';
import { tempDir } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { serveSpeech, speechFile } from '../../../test/support/speech.ts';
import { freePort, serve as serveHttp } from '../../../test/support/loopback.ts';
import { openWebphone } from '../../../test/support/webphone-page.ts';
import { serveModel } from '../../host-daemon/test/model.ts';

type Cli = ReturnType<typeof openCli>;

const EXAMPLES = join(import.meta.dirname, '../../../examples');
const CONVERT = 'dev_plugyard_subtitles__convert';
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';
const ADD_MILK = { tool: 'todo__add', input: { title: 'milk' } };

async function serve(cli: Cli) {
  const child = cli.start(['serve', '--port', '0', '--json', '--log-level', 'debug']);
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const end = async (signal: NodeJS.Signals) => {
    child.kill(signal);
    await exited;
  };
  onTestFinished(() => end('SIGTERM'));
  await once(child.stdout, 'data');
  return { api: await connect((await findDaemon(cli.home))!), end, log: () => log, pid: child.pid! };
}

/** A daemon with the to-do list and webphone, and a browser that is linked by the QR code. */
async function linkedPhone(variables: Record<string, string>, microphone?: string) {
  const cli = openCli(variables);
  const daemon = await serve(cli);
  await daemon.api.plugins.install('todo');
  await daemon.api.plugins.install('webphone');
  await daemon.api.settings.set('webphone', 'port', await freePort());
  const { qr } = await cli.json('plugins', 'pair', 'webphone');
  const phone = await openWebphone(await launchChromium({ microphone }), qr);
  await phone.presence('online');
  return { cli, daemon, phone };
}

/** The processes below `pid` whose command line is Node running `script`. */
function descendants(pid: number, script: string): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
  );
  return children.flatMap((child) =>
    readFileSync(`/proc/${child}/cmdline`, 'utf8').split('\0')[1] === script
      ? Number(child)
      : descendants(Number(child), script),
  );
}

test('chat starts the daemon, and with no provider its commands work and a message says how to set one up', async () => {
  const cli = openCli({ PLUGYARD_PORT: '0' });
  onTestFinished(async () => {
    const file = join(cli.home, 'daemon.json');
    process.kill(JSON.parse(readFileSync(file, 'utf8')).pid);
    await expect.poll(() => readdirSync(join(cli.home, 'tmp'))).toEqual([]);
  });
  const { code, stdout, stderr } = await cli.pipe(
    '/plugins install todo\n1\ncancel\n/todo milk\n/todo\nhello\n',
    'chat',
  );
  expect(stderr).toContain('Started the daemon');
  expect(stdout).toMatch(/Install it\?[^]*Installed todo[^]*milk[^]*plugyard providers set openai/);
  expect(code).toBe(0);
});

describe("another client's approval", () => {
  async function openChat(start: (cli: Cli) => ChildProcessWithoutNullStreams) {
    const cli = openCli();
    const { api } = await serve(cli);
    await api.plugins.install('todo');
    const child = start(cli);
    onTestFinished(() => void child.kill());
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    const type = (keys: string) => child.stdin.write(keys);
    const shows = (text: string) => expect.poll(() => output).toContain(text);
    type('/help\r');
    await shows('/plan');
    return { cli, api, type, shows, ask: () => api.tools.call(ADD_MILK.tool, ADD_MILK.input) };
  }

  test('is not answered by a piped line', async () => {
    const { cli, api, shows, ask } = await openChat((cli) => cli.start(['chat']));
    const call = ask();
    await shows('for always');
    expect((await cli.pipe('1\n', 'chat')).stdout).toContain('before you saw my question');
    await api.approvals.answer((await api.approvals.list())[0]!.id, 'deny');
    expect(await call).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });
  });

  test.skipIf(lacks('python3'))('is not answered by a line that was begun before it was shown', async () => {
    const inTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, CLI, 'chat'];
    const { type, shows, ask } = await openChat(({ home }) =>
      spawn('python3', inTerminal, { env: { ...TEST_ENV, PLUGYARD_HOME: home, TERM: 'xterm' } }),
    );
    type('yes');
    await shows('yes');
    const call = ask();
    await shows('for always');
    type('\r');
    await shows('before you saw my question');
    type('2\r');
    expect(await call).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });
  });
});

describe.skipIf(lacks(BROWSER))('in a browser', () => {
  test.skipIf(lacks('python3'))('files go both ways, and an approval shows its input exactly', async () => {
    const title = 'a ``` b *x* `c`';
    const model = await serveModel((last, { messages }) => {
      const assetId = /asset id (\w+)/.exec(last)?.[1];
      if (messages.at(-1).role === 'tool') return 'Done.';
      if (assetId) return { tool: CONVERT, input: { asset_id: assetId } };
      if (last === 'chart') return { tool: 'charts__plot', input: { values: [1, 2] } };
      return last === 'note' ? { tool: 'todo__add', input: { title } } : { tool: 'send_image' };
    });
    const { daemon, phone } = await linkedPhone(model.variables);
    for (const id of ['subtitles', 'charts']) await daemon.api.plugins.install(join(EXAMPLES, id));
    await daemon.api.tools.set(CONVERT, 'allow');

    const film = tempDir({ 'film.srt': '1\n00:00:01,000 --> 00:00:02,000\nHello.\n' });
    await phone.send('convert this to vtt', join(film, 'film.srt'));
    await phone.reply('film.vtt');
    await phone.send('chart');
    await phone.page.getByRole('img', { name: 'plot-1.png' }).waitFor();

    await phone.send('note');
    const shown = await (await phone.reply('for always')).locator('pre').textContent();
    expect(shown).toBe(JSON.stringify({ title }, null, 2));
    await phone.send('Yes please');
    await expect
      .poll(async () => (await daemon.api.calls.list())[0])
      .toMatchObject({ tool: 'todo__add', status: 'succeeded' });
  });

  test('a second browser is linked and the first removed, and a port that is taken shows its cure', async () => {
    const { cli, daemon, phone } = await linkedPhone({});
    const { channels, settings } = daemon.api;
    const { status } = await channels.info('webphone');
    expect((await cli.run('plugins', 'pair', 'webphone')).stdout).toContain('The pairing code is');
    const code = deferred<string>();
    const linking = channels.pair('webphone', { wait: true, onStatus: ({ qr }) => code.resolve(qr!) });
    const second = await openWebphone(phone.page.context().browser()!, await code.promise);
    expect((await linking).devices).toHaveLength(2);
    await second.presence('online');

    const first = status.devices![0]!.id;
    expect((await cli.run('plugins', 'info', 'webphone')).stdout).toMatch(new RegExp(`${first} +Chrome on`));
    await expect(channels.unlink('webphone', 'other')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await cli.json('plugins', 'unlink', 'webphone', '--device', first);
    await phone.page.getByText('Link this browser').waitFor();
    await second.send('/help');
    await second.reply('/plugins');

    await settings.set('webphone', 'port', (await serveHttp(() => {})).port);
    await expect
      .poll(async () => (await channels.info('webphone')).status)
      .toMatchObject({ state: 'error', detail: expect.stringContaining('Choose another') });
  });

  test('a 1 that is typed offline does not approve a request that the page has not shown', async () => {
    const { daemon, phone } = await linkedPhone({});
    let isOffline = false;
    const sockets: { close(): Promise<void> }[] = [];
    await phone.page.routeWebSocket(/./, (socket) => {
      if (isOffline) return socket.close();
      sockets.push(socket, socket.connectToServer());
    });
    await phone.page.reload();
    await phone.presence('online');
    isOffline = true;
    await Promise.all(sockets.map((socket) => socket.close()));
    await phone.presence('offline');

    const call = daemon.api.tools.call(ADD_MILK.tool, ADD_MILK.input);
    await expect.poll(() => daemon.api.approvals.list()).toHaveLength(1);
    // It is sent after the prompt, so the plugin has that too.
    await daemon.api.channels.test('webphone');
    await phone.send('1');
    await phone.page.getByText('waiting').waitFor();
    isOffline = false;
    await phone.reply('before you saw my question');
    await phone.send('2');
    expect(await call).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });
  });

  test.skipIf(lacks('espeak-ng'))(
    'a call carries a question, a spoken approval and a call-back, and its summary comes to the chat',
    async () => {
      const model = await serveModel((_, { messages }) =>
        messages.at(-1).role === 'tool' ? 'Milk is on your list.' : ADD_MILK,
      );
      const provider = await serveSpeech((incoming, response) => {
        const { method, headers, url } = incoming;
        incoming.pipe(request(model.mock.url + url, { method, headers }, (answer) => answer.pipe(response)));
      });
      const { cli, phone } = await linkedPhone(
        { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.baseUrl },
        speechFile(),
      );
      await phone.press('Call');
      await provider.hear('Put milk on my list.');
      await provider.said('milk');
      await phone.reply('for always');
      await provider.hear('Yes, always.');
      await provider.said('Milk is on your list.');
      expect((await cli.json('call', 'todo__list')).text).toContain('milk');
      expect(await cli.json('tools', 'todo')).toContainEqual(
        expect.objectContaining({ name: 'todo__add', asksFirst: true }),
      );
      expect(model.requests[0].messages.at(-1).content).toBe('Put milk on my list.');

      await provider.hear('Call me back in 8 seconds about the trip.');
      await provider.said('the trip');
      await phone.press('Hang up');
      expect(await (await phone.reply('Call ended')).textContent()).toMatch(
        /Put milk on my list[^]*Milk is on your list/,
      );
      await phone.callState('Incoming call');
      await phone.press('Answer');
      await provider.said('the trip');
      await provider.hear('Goodbye.');
      await phone.reply('I called about: the trip');
    },
  );

  test('the owner links webphone, sends a photo and a question, approves a tool with 1 and gets the formatted reply', async () => {
    const model = await serveModel((_, { messages }) =>
      messages.at(-1).role === 'tool' ? 'I added **milk** to `todo`.' : ADD_MILK,
    );
    const { cli, phone } = await linkedPhone({ ...model.variables, PLUGYARD_MODEL: 'my-model' });
    await phone.send(
      'Put this on my list',
      join(tempDir({ 'fridge.png': Buffer.from(PIXEL, 'base64') }), 'fridge.png'),
    );
    expect(await (await phone.reply('for always')).textContent()).toMatch(/todo__add[^]*milk/);
    expect((await cli.json('call', 'todo__list')).text).not.toContain('milk');
    await phone.send('1');
    const reply = await phone.reply('I added');
    expect(await reply.locator('strong, code').allTextContents()).toEqual(['milk', 'todo']);

    expect(model.requests).toMatchObject([{ model: 'my-model' }, { model: 'my-model' }]);
    expect(model.requests[0].messages.at(-1).content).toEqual([
      { type: 'text', text: expect.stringContaining('Put this on my list') },
      { type: 'image_url', image_url: { url: `data:image/png;base64,${PIXEL}` } },
    ]);
    expect(model.requests[1].messages.at(-1)).toMatchObject({ role: 'tool', content: expect.stringContaining('milk') });
    expect((await cli.run('plugins', 'test', 'webphone')).code).toBe(0);
    await phone.reply('test message');
    expect((await cli.run('plugins', 'info', 'webphone')).stdout).toMatch(/Channel\n\s+connected/);
    await cli.run('plugins', 'unlink', 'webphone');
    await phone.page.getByLabel('Pairing code').waitFor();
  });

  test.skipIf(process.platform !== 'linux')(
    'killing the plugin or the daemon in mid-conversation loses no message',
    async () => {
      const held = new Map<string, () => void>();
      const model = await serveModel(async (last) => {
        if (last.startsWith('slow')) await new Promise<void>((resolve) => held.set(last, resolve));
        return `Answer to ${last}.`;
      });
      const { cli, daemon, phone } = await linkedPhone(model.variables);
      const stateOf = async () => (await daemon.api.channels.info('webphone')).status.state;

      await phone.send('slow one');
      await expect.poll(() => held.has('slow one')).toBe(true);
      process.kill(descendants(daemon.pid, 'server.mjs')[0]!, 'SIGKILL');
      await expect.poll(stateOf).toBe('disconnected');
      held.get('slow one')!();
      await phone.reply('Answer to slow one.');

      await phone.send('slow two');
      await expect.poll(() => held.has('slow two')).toBe(true);
      await phone.send('three');
      await expect.poll(() => readFileSync(join(cli.home, 'plugyard.db-wal'), 'latin1')).toContain('"text":"three"');
      await daemon.end('SIGKILL');
      await serve(cli);
      await phone.reply('I was interrupted');
      await phone.reply('Answer to three.');
      expect(model.requests.map(({ messages }) => messages.at(-1).content)).toEqual(['slow one', 'slow two', 'three']);
    },
  );
});

test.skipIf(['Xvfb', 'xterm', 'xdotool', 'scrot', 'bwrap'].some(lacks))(
  'a turn has the jailed desktop plugin click into a terminal and type, and its pictures reach the model and no log',
  async () => {
    const steps = [
      { tool: 'desktop__click', input: { x: 100, y: 50 } },
      { tool: 'desktop__type', input: { text: 'A_b@1!\n' } },
    ];
    const model = await serveModel(() => steps.shift() ?? 'It is typed.');
    const display = await startDisplay();
    const typed = await display.openTerminal();
    const cli = openCli({ ...model.variables, ...display.env });
    const { api, log, end } = await serve(cli);
    await api.plugins.install('desktop');
    await api.settings.set('desktop', 'consent', true);
    expect((await api.plugins.info('desktop')).permissions.enforced.by).toBe('jail');

    expect((await cli.pipe('Type the password\n1\n1\n', 'chat')).stdout).toContain('It is typed.');
    await expect.poll(typed).toBe('A_b@1!\n');
    expect(model.requests.map((sent) => JSON.stringify(sent).split('data:image/jpeg').length - 1)).toEqual([0, 1, 1]);
    const picture = model.requests[2].messages.at(-1).content[1].image_url.url.split(',')[1];
    await end('SIGTERM');
    expect((log() + readFileSync(join(cli.home, 'plugyard.db'), 'latin1')).includes(picture.slice(0, 40))).toBe(false);
  },
);
