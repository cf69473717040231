import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { ECHO_SERVER } from '../../../test/support/echo-server.ts';
import { tempDir } from '../../../test/support/files.ts';
import { lacksJail } from '../../../test/support/programs.ts';
import { localServer } from '../../../test/support/servers.ts';

test.skipIf(await lacksJail())("add keeps a command's own flags apart from its consent", async () => {
  const cli = openCli({ MY_TOKEN: 'from-the-shell' });
  const command = ['node', ...localServer('srv', '-y').args];
  expect(await cli.run('add', 'srv', ...command)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('after --'),
  });
  expect(await cli.run('add', 'srv', '--', ...command)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--yes'),
  });

  expect(await cli.run('add', 'srv', '-e', 'MY_TOKEN', '--yes', '--', ...command)).toMatchObject({ code: 0 });
  const { stdout } = await cli.run('call', 'srv__run', 'code=[process.argv[2], process.env.MY_TOKEN.length]');
  expect(JSON.parse(stdout)).toEqual(['-y', 14]);
});

test.skipIf(await lacksJail())('add suggests no deprecated tool to try', async () => {
  const tools = "tools: [{ name: 'old', description: 'DEPRECATED: use echo.', inputSchema: { type: 'object' } }, ";
  const script = join(tempDir({ 'server.mjs': ECHO_SERVER.replace('tools: [', tools) }), 'server.mjs');
  const { stdout } = await openCli().run('add', 'srv', '--yes', '--', 'node', script);
  expect(stdout).toContain('Try it: plugyard call srv__echo');
});
