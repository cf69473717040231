import { formatIssue } from '@plugyard/core';
import type { ReactNode } from 'react';
import type { Preview } from '../api/types.js';
import { Note } from '../ui/feedback.js';

/** What the owner should know of a preview, besides its permissions. */
export function Cautions({ replaces, inheritsData, access, pin, unserved, warnings }: Preview): ReactNode {
  const cautions = [
    replaces?.isDowngrade && `This is older than the installed ${replaces.version}. Its settings may go back too.`,
    inheritsData && 'It gets the settings, secrets and data that an earlier plugin with this id left behind.',
    ...(access?.notOffered.map((why) => `Not granted: ${why}`) ?? []),
    pin?.scripts.length && `Install scripts, which run only in the jail: ${pin.scripts.join(', ')}`,
    ...unserved,
    ...warnings.map(formatIssue),
  ].filter(Boolean);
  if (cautions.length === 0) return null;
  return (
    <Note tone="warn">
      <p className="lines">{cautions.join('\n')}</p>
    </Note>
  );
}
