import { isIP } from 'node:net';
import { quote } from '@plugyard/core';
import { entriesOf, type Report } from '../report.js';
import { suggest } from '../wording.js';
import { lintMigrations } from './lint-migrations.js';
import type { MercuryManifest } from './manifest.js';
import { misfit } from './misfit.js';

/** The mistakes that Mercury silently accepts, and that then surprise an owner. */
export function lintMercury(manifest: MercuryManifest, report: Report): void {
  if (manifest.engines.pluginApi === undefined) {
    const message = 'The plugin does not say which plugin API it was written for.';
    report.lint(['engines', 'pluginApi'], message, 'Add "pluginApi": "^1.0.0", or the later version that it needs.');
  }
  lintNetwork(manifest, report);
  lintFields(manifest, report);
  lintMigrations(manifest.settings ?? {}, report);
}

function lintNetwork({ permissions }: MercuryManifest, report: Report): void {
  permissions?.network?.forEach((host, index) => {
    if (/^(\*\.)?([\p{L}\p{N}_-]+\.)*[\p{L}\p{N}_-]+\.?$/u.test(host) || isIP(host)) return;
    const hint = 'Write "api.example.com" or "*.example.com", with no scheme, port or path.';
    report.lint(['permissions', 'network', index], `${quote(host)} is not a host, so it allows nothing.`, hint);
  });
}

function lintFields({ settings }: MercuryManifest, report: Report): void {
  const groups = Object.keys(settings?.groups ?? {});
  for (const [key, field] of entriesOf(settings?.fields)) {
    const path = ['settings', 'fields', key];
    const hint = field.default === undefined ? undefined : misfit(field, field.default);
    if (field.type === 'enum' && !field.options?.length) {
      report.lint([...path, 'options'], 'An enum without options can never be set.', 'List them under "options".');
    } else if (hint) {
      report.lint([...path, 'default'], `The default does not fit this ${field.type} setting.`, hint);
    }
    if (field.group !== undefined && !groups.includes(field.group)) {
      const groupHint = suggest(field.group, groups, 'Declare it under settings.groups.');
      report.lint([...path, 'group'], `There is no group ${quote(field.group)}.`, groupHint);
    }
  }
}
