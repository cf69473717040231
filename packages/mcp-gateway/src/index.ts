export { createGateway, type Gateway } from './gateway.js';
export type { GatewayClient, GatewayEvent, GatewayHost, GatewayOptions } from './options.js';
export { LargeRequests } from './large-requests.js';
