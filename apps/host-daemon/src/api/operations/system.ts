import { operation } from '../operation.js';

export const SYSTEM = [
  operation('host.doctor', 'Check the jail, Python, the key and the home', {}),
  operation('workers.status', "Show the workers and the queue's depth", {}),
];
