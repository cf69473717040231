import { mkdirSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { notes } from '../plugins.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'checks a workflow, and resumes a run that failed'({ api }) {
    await api.plugins.install(tempDir(notes()));
    const source = {
      file: 'a.yaml',
      text: 'nodes: { a: { tool: notes__write, input: { text: "{{inputs.text}}" } } }\ninputs: { text: null }',
    };
    expect(await api.workflows.check(source)).toMatchObject({ nodes: [{ id: 'a', tool: 'notes__write' }] });
    // A folder in the place of its file makes the tool fail.
    const blocker = join((await api.plugins.info('notes')).folders.data, 'notes');
    mkdirSync(blocker);
    const { id, status } = await api.workflows.run(source, { inputs: { text: 'a' } });
    expect(status).toBe('failed');
    rmdirSync(blocker);
    expect(await api.workflows.resume(id)).toMatchObject({ status: 'succeeded' });
    expect(await api.workflows.get(id)).toMatchObject({ id, status: 'succeeded' });
    const [call] = await api.calls.list();
    expect(await api.workflows.node(id, 'a')).toEqual({ input: { text: 'a' }, call: call?.id });
    await expect(api.workflows.node(id, 'b')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect(await api.workflows.cancel(id)).toMatchObject({ status: 'succeeded' });
  },
} satisfies Cases;
