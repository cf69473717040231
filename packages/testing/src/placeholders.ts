import type { Plugin, SettingField, SettingValue, SettingValues } from '@plugyard/core';
import type { Host } from '@plugyard/host';

/** Sets `given`, then gives a placeholder to each value that is still required. Resolves with their keys. */
export async function setUpWithPlaceholders(host: Host, plugin: Plugin, given: SettingValues): Promise<string[]> {
  for (const [key, value] of Object.entries(given)) await host.settings.set(plugin.id, key, value);
  const filled: string[] = [];
  // One at a time, since a value can make another setting apply.
  for (;;) {
    const views = await host.settings.list(plugin.id);
    const needed = views.find(
      ({ key, required, applies, source }) =>
        (required || plugin.oauth?.required.includes(key)) && applies && source === 'none' && !filled.includes(key),
    );
    const field = plugin.settings.fields.find(({ key }) => key === needed?.key);
    if (!field) break;
    await host.settings.set(plugin.id, field.key, placeholderFor(field));
    filled.push(field.key);
  }
  for (const { kind, name } of (await host.plugins.info(plugin.id)).missing) {
    if (kind !== 'secret' || Object.hasOwn(plugin.permissions.optionalSecrets, name)) continue;
    await host.secrets.set(plugin.id, name, 'placeholder');
    filled.push(name);
  }
  return filled;
}

function placeholderFor({ key, type, format, options, examples }: SettingField): SettingValue {
  if (type === 'boolean') return false;
  if (type === 'enum') return options[0]?.value ?? '';
  if (format === 'phone') return '+15555550100';
  if (format === 'json') return '{}';
  if (type === 'number') return Number(examples[0]) || 1;
  return /ur[li]$|endpoint/i.test(key) ? 'https://placeholder.invalid' : 'placeholder';
}
