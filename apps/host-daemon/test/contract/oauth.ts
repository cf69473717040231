import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { approve, remotePlugin, serveOAuth } from '../../../../test/support/oauth.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'signs in with OAuth, and out'({ api }) {
    const { mcp, grant } = await serveOAuth();
    await api.plugins.install(tempDir(remotePlugin(mcp)));
    await api.plugins.grant('crm', grant);
    const { url } = await api.oauth.begin('crm', { scope: 'read write' });
    const waiting = api.oauth.wait('crm');
    expect(await api.oauth.finish(await approve(url), { id: 'crm' })).toMatchObject({ status: 'running' });
    expect(await waiting).toMatchObject({ id: 'crm' });
    expect(await api.oauth.signOut('crm')).toMatchObject({ revoked: true, status: 'needs-sign-in' });
    const client = { clientId: 'robot', clientSecret: 'robot-secret' };
    expect(await api.oauth.signInAsClient('crm', client)).toMatchObject({ status: 'running' });
  },
} satisfies Cases;
