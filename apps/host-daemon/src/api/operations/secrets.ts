import { z } from 'zod';
import { operation } from '../operation.js';
import { byId, id, name } from '../params.js';

export const SECRETS = [
  operation('secrets.list', 'Show which secrets are set', { params: { id: id.optional() }, args: ['id'] }),
  operation('secrets.set', 'Store a secret, encrypted', {
    params: { id, name, value: z.string() },
    args: ['id', 'name', 'value'],
  }),
  operation('secrets.remove', 'Delete a secret', { params: { id, name }, args: ['id', 'name'] }),
  operation('secrets.setMasked', 'Choose whether a credential is masked in results and logs', {
    params: { id, name, masked: z.boolean() },
    args: ['id', 'name', 'masked'],
  }),
  operation('secrets.bind', 'Keep a key from its plugin, and add it to requests to these hosts', {
    params: { id, name, hosts: z.array(z.string()) },
    args: ['id', 'name', 'hosts'],
  }),
  operation('secrets.unbind', 'Let a plugin read a key again', { params: { id, name }, args: ['id', 'name'] }),
  operation('secrets.keyStatus', 'Show where the encryption key is', {}),
  operation('secrets.moveKey', 'Move the encryption key', {
    params: { to: z.enum(['file', 'keyring']) },
    args: ['to'],
  }),

  operation('providers.list', 'Show which providers are set up', {}),
  operation('providers.set', "Store a provider's key", {
    params: { id, apiKey: z.string(), baseUrl: z.string().optional() },
    args: ['id'],
  }),
  operation('providers.remove', "Delete a provider's key", byId),
];
