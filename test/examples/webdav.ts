import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { type Files, tempDir } from '../support/files.ts';
import { serve } from '../support/loopback.ts';

export const [USER, PASSWORD] = ['ann', 'p#ss wörd:1'];
const basic = (credentials: string) => `Basic ${Buffer.from(credentials).toString('base64')}`;

/** A real WebDAV server over a folder of `files`, under a path of its own as on Nextcloud. */
export async function startWebdav(files: Files) {
  const dir = tempDir(files);
  const options = ['--addr=127.0.0.1:0', '--baseurl=/dav', '--config=/dev/null', '--dir-cache-time=0s'];
  const rclone = spawn('rclone', ['serve', 'webdav', dir, `--user=${USER}`, `--pass=${PASSWORD}`, ...options]);
  const exited = once(rclone, 'exit');
  onTestFinished(async () => {
    rclone.kill('SIGKILL');
    await exited;
  });
  for await (const line of createInterface(rclone.stderr)) {
    const port = /http:\/\/127\.0\.0\.1:(\d+)/.exec(line)?.[1];
    if (!port) continue;
    rclone.stderr.resume();
    return { dir, port: Number(port) };
  }
  throw new Error('rclone ended before it listened.');
}

/** Stands in for a drive with OAuth: it issues tokens, takes each refresh token once, and passes WebDAV on. */
export async function startOauthFront(webdavPort: number) {
  const issued = { count: 0, isExpired: false };
  const hooks = { duringPut: async () => {} };
  const { port } = await serve((incoming, response) => {
    const { url, method, headers } = incoming;

    async function issueTokens() {
      const form = new URLSearchParams(await text(incoming));
      const isValid = form.has('code')
        ? form.get('code') === 'the-code' && form.get('client_secret') === 'app-secret'
        : headers.authorization === basic('app:app-secret') &&
          form.get('refresh_token') === `refresh-token-${issued.count}`;
      if (!isValid) return void response.writeHead(400).end('{"error": "invalid_grant"}');
      const count = ++issued.count;
      issued.isExpired = false;
      response.end(JSON.stringify({ access_token: `access-token-${count}`, refresh_token: `refresh-token-${count}` }));
    }

    function passOn() {
      const authorization = basic(`${USER}:${PASSWORD}`);
      const target = { host: '127.0.0.1', port: webdavPort, path: url, method, headers: { ...headers, authorization } };
      const outgoing = request(target, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
      );
      pipeline(method === 'PUT' ? pausing(incoming, hooks.duringPut) : incoming, outgoing, () => {});
    }

    if (url === '/token') void issueTokens();
    else if (headers.authorization === `Bearer access-token-${issued.count}` && !issued.isExpired) passOn();
    else response.writeHead(401).end();
  });
  return { port, issued, hooks };
}

/** Waits for `pause` once the server has had enough to create the file, or before it gets a tiny one. */
async function* pausing(chunks: AsyncIterable<Buffer>, pause: () => Promise<void>) {
  let bytes = 0;
  for await (const chunk of chunks) {
    if (bytes > 1_000_000 || bytes + chunk.length < 1000) await pause();
    bytes += chunk.length;
    yield chunk;
  }
}
