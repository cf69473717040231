import { Channel, Connection, readSettings, Switchboard, voiceSettings } from 'channel-kit';
import { z } from 'zod';
import manifest from '../mercury-plugin.json';
import { Listening, listeningAction } from './listening.js';
import { registerScreenTools } from './screen-tools.js';
import { unsupportedReason } from './x11.js';

const settings = readSettings(voiceSettings.extend({ consent: z.boolean() }));
const noConsent = `The owner has not let the agent control this computer. They can turn on "consent" in the settings of ${manifest.id}.`;
const obstacle = unsupportedReason() ?? (settings.consent ? undefined : noConsent);

/** Comes before everything that touches the screen or the microphone. */
function assertAllowed(): void {
  if (obstacle) throw new Error(obstacle);
}

const connection = new Connection(manifest);
const channel = new Channel(connection);
const listening = new Listening(new Switchboard(connection, settings), channel, assertAllowed);

registerScreenTools(connection.mcp, assertAllowed);
connection.mcp.registerTool('listen', { inputSchema: { action: listeningAction } }, async ({ action }) => ({
  content: [{ type: 'text', text: await listening.control(action) }],
}));
// A host with plugin API 1.3 has keys of its own for this.
connection.onNotification('mercury/voice/control', z.object({ action: listeningAction }), ({ action }) =>
  listening.control(action),
);

await connection.open();
channel.status(obstacle ? { state: 'error', detail: obstacle } : { state: 'connected' });
