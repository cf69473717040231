import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Files, tempDir } from './files.ts';
import { TEST_ENV } from './host.ts';
import { serve } from './loopback.ts';
import { lacks } from './programs.ts';

/** Where scripts/system-programs.mjs puts uv on a machine that has none. */
const UV_FOLDER = fileURLToPath(new URL('../../node_modules/.cache/uv/bin', import.meta.url));

export const lacksUv = () => !existsSync(UV_FOLDER) && lacks('uv');

/** An MCP server for Node. Each of `tools` runs the `code` in its input, and answers with what that returns. */
export function evalServer(tools = ['run']) {
  return `#!/usr/bin/env node
    import fs from 'node:fs';
    import { createInterface } from 'node:readline';
    const here = import.meta.dirname;
    const send = (id, result) => console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
    createInterface({ input: process.stdin }).on('line', async (line) => {
      const { id, method, params } = JSON.parse(line);
      if (method === 'initialize') send(id, { protocolVersion: '2025-11-25', capabilities: { tools: {} } });
      if (method === 'tools/list') send(id, { tools: ${JSON.stringify(tools.map((name) => ({ name })))} });
      if (method !== 'tools/call') return;
      try {
        const value = await eval('(async () => (' + params.arguments.code + '))()');
        send(id, { content: [{ type: 'text', text: JSON.stringify(value ?? null) }] });
      } catch (error) {
        send(id, { isError: true, content: [{ type: 'text', text: error.message }] });
      }
    });`;
}

/** The description of such a server, with its script in a new folder. */
export function localServer(id: string, ...args: string[]) {
  return { id, command: 'node', args: [join(tempDir({ 'server.mjs': evalServer() }), 'server.mjs'), ...args] };
}

/** An MCP server for Python. Its `main` answers with the `TEXT` of the package `greeting`, and its own arguments. */
export const pythonServer = `
import json, sys, greeting
def main():
    for line in sys.stdin:
        request = json.loads(line)
        results = {
            'initialize': {'protocolVersion': '2025-11-25', 'capabilities': {'tools': {}}},
            'tools/list': {'tools': [{'name': 'run'}]},
            'tools/call': {'content': [{'type': 'text', 'text': json.dumps([greeting.TEXT, *sys.argv[1:]])}]},
        }
        if request['method'] in results:
            print(json.dumps({'jsonrpc': '2.0', 'id': request['id'], 'result': results[request['method']]}), flush=True)
`;

/** An npm registry and a Python index on loopback, and the variables that lead npm and uv to them and nowhere else. */
export async function openRegistry() {
  const bodies = new Map<string, string | Buffer>();
  const requests: string[] = [];
  const { url } = await serve(({ url: path = '' }, response) => {
    const body = bodies.get(decodeURIComponent(path));
    requests.push(path);
    const type = path.startsWith('/simple/') ? 'text/html' : 'application/json';
    response.writeHead(body ? 200 : 404, { 'content-type': type, 'cache-control': 'no-store' }).end(body ?? '{}');
  });
  const versionsOf = new Map<string, object>();
  const newMachine = () => ({
    ...TEST_ENV,
    PATH: [TEST_ENV.PATH, UV_FOLDER].join(delimiter),
    HOME: tempDir(),
    npm_config_registry: url,
    npm_config_fetch_retries: '0',
    UV_DEFAULT_INDEX: `${url}/simple`,
    UV_NO_CONFIG: '1',
    UV_PYTHON_DOWNLOADS: 'never',
  });

  return {
    requests,
    /** The variables of a machine whose caches are empty. */
    newMachine,
    /** Replaces what the registry serves at `path`. */
    tamper: (path: string, body: Buffer) => bodies.set(path, body),
    bodyAt: (path: string) => bodies.get(path) as Buffer,

    publish(manifest: { name: string; version: string; [field: string]: unknown }, files: Files = {}) {
      const { name, version } = manifest;
      const entries = Object.entries({ 'package.json': manifest, ...files });
      const dir = tempDir(Object.fromEntries(entries.map(([path, content]) => [`package/${path}`, content])));
      const tarball = execFileSync('tar', ['cz', 'package'], { cwd: dir });
      const path = `/${name}/-/${name.replace(/.*\//, '')}-${version}.tgz`;
      const dist = {
        tarball: url + path,
        integrity: `sha512-${createHash('sha512').update(tarball).digest('base64')}`,
      };
      const versions = { ...versionsOf.get(name), [version]: { ...manifest, dist } };
      versionsOf.set(name, versions);
      bodies.set(path, tarball).set(`/${name}`, JSON.stringify({ name, 'dist-tags': { latest: version }, versions }));
    },

    /** A wheel with one module, whose `main` is the program of the package's name. */
    publishWheel(name: string, version: string, source: string, requires: string[] = []) {
      const module = name.replaceAll('-', '_');
      const info = `${module}-${version}.dist-info`;
      const needs = requires.map((need) => `Requires-Dist: ${need}\n`).join('');
      const dir = tempDir({
        [`${module}.py`]: source,
        [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${needs}`,
        [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
        [`${info}/entry_points.txt`]: `[console_scripts]\n${name} = ${module}:main\n`,
        [`${info}/RECORD`]: '',
      });
      const file = `${module}-${version}-py3-none-any.whl`;
      execFileSync('python3', ['-m', 'zipfile', '-c', file, `${module}.py`, info], { cwd: dir });
      const wheel = readFileSync(join(dir, file));
      const link = `<a href="/${file}#sha256=${createHash('sha256').update(wheel).digest('hex')}">${file}</a>`;
      bodies.set(`/${file}`, wheel).set(`/simple/${name}/`, `${String(bodies.get(`/simple/${name}/`) ?? '')}${link}`);
    },
  };
}
