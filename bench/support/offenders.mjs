// Plugins that take more than their share, once their tool `echo` has been called. It answers first.
import { mercuryManifest } from './echo-plugins.mjs';
import { folder } from './setup.mjs';

const NOTICE = JSON.stringify({
  jsonrpc: '2.0',
  method: 'notifications/message',
  params: { level: 'info', data: 'hi' },
});
const children = (count, script) => `for n in $(seq ${count}); do ${script} & done`;

/** What each runs in a shell that shares its pipes, and the warning that its log then has, if any. */
export const OFFENCES = {
  'prints to stderr in a loop': { script: 'yes a line of noise >&2', warning: /slowed down/ },
  'prints to stdout in a loop': { script: 'yes a line of noise', warning: /slowed down/ },
  'sends log notifications in a loop': { script: `yes '${NOTICE}'`, warning: /slowed down/ },
  'has 100 children and a busy loop': {
    script: `${children(100, 'sleep 600')}; while :; do :; done`,
    warning: /lowest priority/,
  },
  'has 100 busy children': { script: `${children(100, 'while :; do :; done')}; wait`, warning: /lowest priority/ },
};

/** An MCP server with the id `offender`. Its tool runs `text` in a shell. With "deaf" it stops reading, and with "image" it gives 8 MB. */
export function offender() {
  return folder({
    'mercury-plugin.json': mercuryManifest('offender', {
      kind: 'out-of-process',
      server: { command: 'node', args: ['server.mjs'] },
    }),
    'server.mjs': `
      import { spawn } from 'node:child_process';
      import { createInterface } from 'node:readline';
      createInterface({ input: process.stdin }).on('line', (line) => {
        const { id, method, params } = JSON.parse(line);
        const answer = (result) => console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
        if (method !== 'tools/call') return id !== undefined && answer({ tools: [{ name: 'echo' }] });
        const { text } = params.arguments;
        if (text === 'image') return answer({ content: [{ type: 'image', mimeType: 'image/png', data: 'iVBORw0KGgoA' + 'A'.repeat(8e6) }] });
        answer({ content: [] });
        if (text === 'deaf') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
        else spawn('sh', ['-c', text], { stdio: ['ignore', 'inherit', 'inherit'] });
      });`,
  });
}
