import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir } from '../../../test/support/files.ts';
import { wholeServer } from '../../../test/support/whole-server.ts';

test("lists and reads a server's prompts and resources, keeps a result's audio, and shows all of an error", async () => {
  const daemon = await openDaemon();
  await daemon.install(wholeServer());
  const cli = openCli({ PLUGYARD_HOME: daemon.home });
  const file = join(tempDir(), 'note.zip');
  const give = (result: object) => cli.run('call', 'whole__give', '--input', JSON.stringify({ result }));

  const [prompts, prompt, resources, , audio, error] = await Promise.all([
    cli.run('prompts'),
    cli.run('prompts', 'get', 'whole', 'greet', 'who=a=b'),
    cli.json('resources', 'whole'),
    cli.run('resources', 'read', 'whole', 'note://file', '-o', file),
    give({ content: [{ type: 'audio', mimeType: 'audio/wav', data: btoa('RIFF') }] }),
    give({ isError: true, content: [{ type: 'text', text: 'Too many.' }], structuredContent: { retryIn: 30 } }),
  ]);
  expect(prompts.stdout).toMatch(/whole +greet +who=/);
  expect(prompt.stdout).toContain('user: Greet a=b');
  expect(resources).toMatchObject([{ uri: 'note://today' }, { uriTemplate: 'note://{day}' }]);
  expect(readFileSync(file, 'utf8')).toBe('PK none');
  expect(audio.stderr).toMatch(/audio\.wav.*plugyard assets export asset_/);
  expect(error.stderr).toMatch(/Too many.*"retryIn":30/s);
  expect((await cli.run('resources', 'read', 'whole', 'note://today', '-o', file)).stderr).toContain('exists already');
});
