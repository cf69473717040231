import type { LocalServer } from '@plugyard/client-configs/clients';
import { PlugyardError } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import { Tokens } from './access/tokens.js';
import type { Api } from './api/api.js';
import { ApprovalQueue } from './approval-queue.js';
import type { ChatApis } from './chat/api.js';
import { withoutDaemon } from './chat/lazy-chat.js';
import { clientsApi } from './clients-api.js';
import { type WorkersStatus, withWorkerChecks } from './workers.js';

export { lookAtWith } from './chat/lazy-chat.js';

/** What only a running daemon has. */
export interface DaemonServices {
  tokens: Tokens;
  approvals: ApprovalQueue;
  chats: ChatApis;
  pool: { status(): WorkersStatus } | undefined;
  program: LocalServer | undefined;
  signInLink(revoked?: AbortSignal): string;
  onRevoked(clientId: string): void;
}

export function tokensOf(host: Host): Tokens {
  return new Tokens(host.records('tokens'));
}

/** The API on a host in this process. Without `daemon`, no approval is ever pending and there is no page. */
export function localApi(host: Host, daemon?: DaemonServices): Api {
  const tokens = tokensApi(host, daemon);
  const approvals = daemon?.approvals ?? new ApprovalQueue(() => {});
  const { channels, chat } = daemon?.chats ?? withoutDaemon(host);
  const workersStatus = (): WorkersStatus => daemon?.pool?.status() ?? { workers: [] };
  return {
    ...host,
    doctor: async () => withWorkerChecks(await host.doctor(), workersStatus()),
    workers: { status: async () => workersStatus() },
    channels,
    chat,
    tokens,
    clients: clientsApi(tokens, daemon?.program),
    approvals: {
      list: async () => approvals.list(),
      answer: async (id, decision, by = 'owner') => approvals.answer(id, { decision, by }),
    },
  };
}

function tokensApi(host: Host, daemon: DaemonServices | undefined): Api['tokens'] {
  const tokens = daemon?.tokens ?? tokensOf(host);
  return {
    list: async () => tokens.list(),
    async create(name, { readOnly, asksItself, showsForms, isWorker, plugins: named } = {}) {
      const plugins = named && (await Promise.all(named.map(async (id) => (await host.plugins.info(id)).id)));
      return tokens.issue(name, { readOnly, asksItself, showsForms, isWorker, plugins });
    },
    async revoke(idOrName) {
      const revoked = tokens.revoke(idOrName);
      for (const { id } of revoked) daemon?.onRevoked(id);
      return revoked;
    },
    async link(revoked) {
      if (daemon) return { url: daemon.signInLink(revoked) };
      throw new PlugyardError('DAEMON_UNAVAILABLE', 'The daemon, which serves the page, is not running.', {
        hint: 'Start it with: plugyard serve',
      });
    },
  };
}
