import { X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link } from 'wouter';
import { createSavedStore, useStore } from '../store.js';
import { Button, LinkButton } from '../ui/controls.js';
import { Note } from '../ui/feedback.js';
import { Row, Section } from '../ui/view.js';

/** `on` from the first sight of an empty home, and `over` once the owner has seen how to connect a client. */
const guide = createSavedStore('plugyard:guide');

export function endGuide(): void {
  guide.set('over');
}

export function FirstSteps(): ReactNode {
  useEffect(() => guide.set(guide.get() ?? 'on'), []);
  return (
    <Section title="No plugins yet" help="Two steps give your agents their first tools.">
      <ol className="list">
        <Row
          picture={<span className="step">1</span>}
          title={<strong>Add a server</strong>}
          detail="Paste the command or the address from its README, take over a client's servers, or drop a package here."
        >
          <LinkButton href="/market">Browse the market</LinkButton>
          <LinkButton href="/add/import">Import</LinkButton>
          <LinkButton href="/add" look="primary">
            Paste one
          </LinkButton>
        </Row>
        <Row
          picture={<span className="step">2</span>}
          title={<strong>Connect a client</strong>}
          detail="Copy one entry into your editor's or your agent's settings."
        >
          <LinkButton href="/clients">Get the snippet</LinkButton>
        </Row>
      </ol>
    </Section>
  );
}

/** For the views on which the first step ends. */
export function SecondStep(): ReactNode {
  if (useStore(guide) !== 'on') return null;
  return (
    <Note tone="accent" action={<Button look="quiet" icon={X} aria-label="Hide this step" onClick={endGuide} />}>
      Next, <Link href="/clients">connect a client</Link>, so that your editor or your agent can use it.
    </Note>
  );
}
