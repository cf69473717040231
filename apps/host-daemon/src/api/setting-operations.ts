import type { FlowState } from '@plugyard/host';
import { z } from 'zod';
import { operation } from './operation.js';
import { flag, id, locale, name, names } from './params.js';
import * as shapes from './shapes.js';

const value = shapes.settingValue;
const fields = z.array(shapes.field);
const answer = z.union([
  z.strictObject({ type: z.literal('value'), value }),
  z.strictObject({ type: z.enum(['keep', 'skip', 'clear', 'back']) }),
  z.strictObject({ type: z.literal('edit'), key: name }),
  z.strictObject({ type: z.literal('open'), group: name }),
  z.strictObject({ type: z.literal('close') }),
]);

export const SETTING_OPERATIONS = {
  'settings.list': operation("Show a plugin's settings", { id }, fields, ({ id }, { api }) => api.settings.list(id)),
  'settings.set': operation(
    'Change one setting. Empty text clears it',
    { id, key: name, value },
    shapes.saved,
    ({ id, key, value }, { api }) => api.settings.set(id, key, value),
  ),
  'settings.begin': operation(
    'Open the setup, the menu or one setting',
    { id, kind: z.union([z.enum(['setup', 'menu']), z.strictObject({ edit: name })]), locale },
    shapes.dialogStep,
    ({ id, kind, locale }, { api }) => api.settings.begin(id, kind, { locale }),
  ),
  // The dialog checks its own state.
  'settings.advance': operation(
    'Answer one step of a dialog',
    { id, state: z.unknown(), answer, locale },
    shapes.dialogStep,
    ({ id, state, answer, locale }, { api }) => api.settings.advance(id, state as FlowState, answer, { locale }),
  ),
  'settings.takeNotices': operation(
    'Take what the owner has yet to be told is missing',
    { id },
    z.array(shapes.requirement),
    ({ id }, { api }) => api.settings.takeNotices(id),
  ),

  'secrets.list': operation(
    'Show which secrets are set',
    { id: id.optional() },
    z.array(shapes.secret),
    ({ id }, { api }) => api.secrets.list(id),
  ),
  'secrets.set': operation(
    'Seal a secret',
    { id, name, value: z.string() },
    shapes.saved,
    ({ id, name, value }, { api }) => api.secrets.set(id, name, value),
  ),
  'secrets.remove': operation('Delete a secret', { id, name }, shapes.saved, ({ id, name }, { api }) =>
    api.secrets.remove(id, name),
  ),
  'secrets.setMasked': operation(
    'Choose whether a credential is masked in results and logs',
    { id, name, masked: z.boolean() },
    shapes.secret,
    ({ id, name, masked }, { api }) => api.secrets.setMasked(id, name, masked),
  ),
  'secrets.keyStatus': operation('Show where the key is', {}, shapes.keyStatus, (_, { api }) =>
    api.secrets.keyStatus(),
  ),
  'secrets.moveKey': operation(
    'Move the key',
    { to: z.enum(['file', 'keyring']) },
    shapes.keyStatus,
    ({ to }, { api }) => api.secrets.moveKey(to),
  ),

  'providers.list': operation('Show which providers are set up', {}, z.array(shapes.provider), (_, { api }) =>
    api.providers.list(),
  ),
  'providers.set': operation(
    "Seal a provider's key",
    { id, apiKey: z.string(), baseUrl: z.string().optional() },
    shapes.provider,
    ({ id, ...access }, { api }) => api.providers.set(id, access),
  ),
  'providers.remove': operation("Delete a provider's key", { id }, shapes.provider, ({ id }, { api }) =>
    api.providers.remove(id),
  ),

  'config.list': operation('Show the switches of the home', {}, fields, (_, { api }) => api.config.list()),
  'config.set': operation('Change a switch', { key: name, value }, fields, ({ key, value }, { api }) =>
    api.config.set(key, value),
  ),

  'tokens.list': operation('List the issued tokens', {}, z.array(shapes.token), (_, { api }) => api.tokens.list()),
  'tokens.create': operation(
    'Issue a token for a client',
    {
      name,
      readOnly: flag,
      plugins: names,
      asksItself: flag,
      showsForms: flag.describe('The client puts approval forms to a person, so its answers count for its own calls.'),
      isWorker: flag,
    },
    shapes.token.extend({ token: z.string() }),
    ({ name, ...scope }, { api }) => api.tokens.create(name, scope),
  ),
  'tokens.revoke': operation(
    'Revoke a token, by its name or id',
    { name },
    z.array(shapes.token),
    ({ name }, { api }) => api.tokens.revoke(name),
  ),
  'tokens.link': operation(
    'Make a link that signs the owner in to the page, once',
    {},
    z.object({ url: z.string() }),
    (_, { api, revoked }) => api.tokens.link(revoked),
  ),

  'host.doctor': operation('Check the jail, Python, the key and the home', {}, shapes.checkup, (_, { api }) =>
    api.doctor(),
  ),
};
