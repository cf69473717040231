import { Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Change } from '../api/types.js';
import { Badge } from './feedback.js';
import { Row, Section } from './view.js';

const SIGNS = {
  added: <Plus data-tone="good" aria-label="Added" role="img" />,
  removed: <Minus data-tone="bad" aria-label="Removed" role="img" />,
  changed: <Pencil data-tone="warn" aria-label="Changed" role="img" />,
};

/** How another version differs from `version`, the one that is installed. */
export function Changes({ version, changes }: { version: string; changes: Change[] }): ReactNode {
  return (
    <Section title={`Changes from ${version}`} list="compact">
      {changes.length === 0 && <Row title="No changes to its permissions, tools or settings." />}
      {changes.map(({ area, kind, text, widens }) => (
        <Row
          key={`${area} ${kind} ${text}`}
          picture={SIGNS[kind]}
          title={<span className="muted area">{area}</span>}
          beside={` ${text}`}
        >
          {widens && <Badge tone="warn">Needs your consent</Badge>}
        </Row>
      ))}
    </Section>
  );
}
