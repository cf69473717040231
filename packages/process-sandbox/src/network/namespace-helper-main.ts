// Runs inside a jail's network but outside the jail. A socket belongs to the network that it was made in, whichever
// process holds it, so this program makes the sockets that the host cannot.
import { createSocket } from 'node:dgram';
import { connect, createServer, type Socket } from 'node:net';
import type { NamespaceRequest } from './namespace-helper.js';
import { relay } from './relay.js';

const DNS_PORT = 53;

process.on('disconnect', () => process.exit());
process.on('message', (request: NamespaceRequest, client: Socket | undefined) => {
  if (request.kind === 'forward') {
    if (client) relay(client, connect(request.port, request.address));
  } else if (request.kind === 'dns') {
    const socket = createSocket('udp4').bind(DNS_PORT, '127.0.0.1', () => process.send?.(request, socket));
  } else {
    const server = createServer().listen(request.port, () => process.send?.(request, server, {}, () => server.close()));
    // The plugin has taken the port for itself.
    server.on('error', () => process.send?.(request));
  }
});
