import type { ChannelState } from '@plugyard/channel-bridge';
import type { AgentScript } from '../chat/scripted-agent.js';
import type { TestChat } from '../chat/test-chat.js';
import { MAP, mapOf, TEXT, TRUE } from './fields.js';
import type { StepKind } from './steps.js';

const AGENT = mapOf({ call: TEXT, input: MAP, reply: TEXT });
const WORDS = { type: 'string', pattern: '\\S', description: 'text that is not empty' };
const STATES = ['starting', 'needs-pairing', 'pairing', 'connected', 'disconnected', 'logged-out', 'error'];

function inChat<Step>(fields: StepKind['fields'], run: (step: Step, chat: TestChat) => Promise<object>): StepKind {
  return { fields, run: async (step, { plugin }) => run(step, await plugin.chat()) };
}

export const CHAT_STEPS: Record<string, StepKind> = {
  chat: inChat<{ chat: string | number; agent?: AgentScript }>(
    { chat: { ...WORDS, type: ['string', 'integer'] }, agent: AGENT },
    (step, chat) => chat.send(String(step.chat), step.agent),
  ),
  say: inChat<{ say: string; agent?: AgentScript }>({ say: WORDS, agent: AGENT }, ({ say, agent }, chat) =>
    chat.say(say, agent),
  ),
  confirm: inChat<{ confirm: boolean }>(
    { confirm: { type: 'boolean', description: 'true or false' } },
    ({ confirm }, chat) => chat.confirm(confirm),
  ),
  hangUp: inChat({ hangUp: TRUE }, (_, chat) => chat.hangUp()),
  channel: inChat<{ channel: ChannelState }>(
    { channel: { enum: STATES, description: `one of ${STATES.join(', ')}` } },
    ({ channel }, chat) => chat.status(channel),
  ),
  pair: inChat<{ pair: string | number }>(
    { pair: { type: ['string', 'integer'], description: 'qr, or a phone number' } },
    ({ pair }, chat) => chat.pair(pair === 'qr' ? undefined : String(pair)),
  ),
  heard: inChat<{ heard: string }>({ heard: WORDS }, ({ heard }, chat) => chat.heard(heard)),
};
