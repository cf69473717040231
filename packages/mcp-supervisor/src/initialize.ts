import { HOST_VERSIONS, isJsonObject, type JsonObject, type Launch } from '@plugyard/core';
import core from '@plugyard/core/package.json' with { type: 'json' };
import { RpcError, UNSUPPORTED_REVISION } from './errors.js';
import type { Exchange } from './exchange.js';
import { hearServer } from './server-messages.js';

/** All of Plugyard's packages share one version. */
export const CLIENT_INFO = { name: 'plugyard', version: core.version };

/** The last revision that opens with `initialize`. */
export const OFFERED_REVISION = '2025-11-25';
const ACCEPTED_REVISIONS = [OFFERED_REVISION, '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07'];

/** The handshake of every revision up to 2025-11-25. A refusal is an `RpcError`. */
export async function initialize(
  exchange: Exchange,
  { plugin, observer }: Launch,
  capabilities: JsonObject = {},
): Promise<undefined> {
  exchange.start((message) => hearServer(message, exchange.wire, observer));
  const answer = await exchange.request('initialize', {
    protocolVersion: OFFERED_REVISION,
    capabilities,
    // A Mercury plugin gets the version that its `engines.mercury` range was checked against.
    clientInfo: plugin.requires.mercury ? { ...CLIENT_INFO, version: HOST_VERSIONS.mercury } : CLIENT_INFO,
  });
  // Mercury never reads this answer, so its plugins may leave out even the revision.
  const revision =
    isJsonObject(answer) && typeof answer.protocolVersion === 'string' ? answer.protocolVersion : OFFERED_REVISION;
  if (!ACCEPTED_REVISIONS.includes(revision)) {
    throw new RpcError({
      code: UNSUPPORTED_REVISION,
      message: 'it answered the handshake with that revision.',
      data: { supported: [revision] },
    });
  }
  exchange.wire.setRevision?.(revision);
  await exchange.wire.send({ jsonrpc: '2.0', method: 'notifications/initialized' });
}
