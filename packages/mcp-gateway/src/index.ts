export { createGateway, type Gateway } from './gateway.js';
export type { GatewayClient, GatewayHost, GatewayOptions } from './options.js';
