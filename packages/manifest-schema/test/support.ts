import { type ParseOptions, parseManifest } from '@plugyard/manifest-schema';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';

type Options = Omit<ParseOptions, 'file'>;

export function parseMercury(fields: object = {}, options: Options = {}) {
  return parseManifest(JSON.stringify(mercuryManifest(fields), null, 2), { file: 'mercury-plugin.json', ...options });
}

export function parseMosael(fields: object = {}, options: Options = {}) {
  return parseManifest(JSON.stringify(mosaelManifest(fields), null, 2), { file: 'mosael.plugin.json', ...options });
}

export function accepted(parsed: ReturnType<typeof parseManifest>) {
  if (!parsed.ok) throw new Error(`Refused: ${JSON.stringify(parsed.issues)}`);
  return parsed;
}

export function refused(parsed: ReturnType<typeof parseManifest>) {
  if (parsed.ok) throw new Error('The manifest was accepted.');
  return parsed.issues;
}

export function fieldsOf(issues: { field?: string }[]) {
  return issues.map(({ field }) => field);
}
