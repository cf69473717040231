import { Channel, Connection, dataPath } from '../../channel-kit/src/index.js';
import manifest from '../mercury-plugin.json';
import { openBaileys } from './baileys.js';
import { createBridge } from './bridge.js';

const connection = new Connection(manifest);
const channel = new Channel(connection);
const bridge = createBridge(openBaileys(dataPath('keys')), channel, dataPath('media'));

channel.serve(bridge.handlers);
await connection.open();
await bridge.start();
