import { type DeclaredOAuth, quote, type SettingField } from '@plugyard/core';
import { type Draft, entriesOf, type Report } from '../report.js';
import type { MosaelManifest } from './manifest.js';

const PATH = ['instance', 'oauth'];
const NEEDED = ['authorize_url', 'token_url', 'client_id_field', 'stores'] as const;

/**
 * As in Mosael, a block that cannot work is ignored. The credentials that signing in fills are no longer asked for in
 * setup, and can still be typed in.
 */
export function readOAuth(
  { instance }: Draft<MosaelManifest>,
  fields: SettingField[],
  report: Report,
): { fields: SettingField[]; oauth?: DeclaredOAuth } {
  const block = instance?.oauth;
  if (!block) return { fields };
  const { authorize_url: authorizeUrl, token_url: tokenUrl, client_id_field: clientIdField } = block;
  const ignore = (path: string[], problem: string, hint: string): { fields: SettingField[] } => {
    report.warn([...PATH, ...path], `${problem}, so the sign-in is not offered.`, hint);
    return { fields };
  };
  const stores = Object.fromEntries(entriesOf(block.stores));
  const filled = Object.values(stores);
  if (!authorizeUrl || !tokenUrl || !clientIdField || filled.length === 0)
    return ignore([], 'It is incomplete', `Give ${NEEDED.join(', ')}.`);

  for (const name of ['client_id_field', 'client_secret_field'] as const) {
    const key = block[name];
    if (key && !fields.some((field) => field.key === key))
      return ignore([name], `There is no setting ${quote(key)}`, 'Declare it under instance.credentials.');
  }
  for (const [name, key] of Object.entries(stores)) {
    if (!fields.some((field) => field.key === key && field.type === 'secret'))
      return ignore(['stores', name], `There is no credential ${quote(key)}`, 'Declare it under instance.credentials.');
  }
  return {
    fields: fields.map((field) => (filled.includes(field.key) ? { ...field, setup: false, required: false } : field)),
    oauth: {
      authorizeUrl,
      tokenUrl,
      clientIdField,
      clientSecretField: block.client_secret_field || undefined,
      scope: block.scope || undefined,
      redirectUri: block.redirect_uri || 'oob',
      stores,
      required: fields.filter(({ key, required }) => required && filled.includes(key)).map(({ key }) => key),
    },
  };
}
