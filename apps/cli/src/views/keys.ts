import { shellWord } from '@plugyard/core';
import type { Binding, KeyAccess } from '@plugyard/host';
import { withCommand } from '@plugyard/host-daemon/remedies';
import { dim, green, lines, table, yellow } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';

export function keysView(id: string, keys: KeyAccess[]): string {
  const row = ({ name, isSet, boundTo }: KeyAccess): string[] => [
    name,
    boundTo ? `${green('cannot read it')}: bound to ${boundTo.join(', ')}` : isSet ? 'can read it' : '',
    isSet ? '' : dim('not set'),
  ];
  return lines(
    table(keys.map((key) => row(key).filter(Boolean))),
    keys.map((key) => unreachableView(id, key)),
    offersView(id, keys),
  );
}

export function bindingView(id: string, key: KeyAccess): string {
  if (!key.boundTo) return oneLine(`${id} can read ${key.name}.`);
  return lines(
    oneLine(`${id} gets a placeholder for ${key.name}. Only its requests to ${key.boundTo.join(', ')} get the key.`),
    key.isSet && dim('If it has already run with this key and you do not trust it, replace the key.'),
    unreachableView(id, key),
  );
}

/** The command for each key that is set and could be bound. */
export function offersView(id: string, keys: KeyAccess[]): string {
  return lines(
    keys.map(({ name, isSet, offer }) => {
      const words = [id, name, ...(offer ?? [])].map(shellWord).join(' ');
      return isSet && offer && dim(oneLine(`To keep ${name} from it, run: plugyard secrets bind ${words}`));
    }),
  );
}

/** The host's one-time notice that the key is in a file. */
export function keyNoticeView(notice: string | undefined): string | undefined {
  return notice && withCommand(notice, { action: 'move-key' });
}

export function bindingQuestion(id: string, offers: Binding[]): string {
  const each = offers.map(({ name, hosts }) => `${name} only to requests to ${hosts.join(', ')}`);
  return `Give ${id} ${offers.length > 1 ? 'placeholders' : 'a placeholder'}, and add ${each.join(', and ')}?`;
}

function unreachableView(id: string, { unreachable = [] }: KeyAccess): string {
  return lines(
    unreachable.map((target) => {
      const remedy = { action: 'grant', instance: id, grant: { kind: 'host', target } } as const;
      return yellow(oneLine(withCommand(`It cannot reach ${target} yet.`, remedy)));
    }),
  );
}
