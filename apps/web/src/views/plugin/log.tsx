import { ScrollText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useOperation } from '../../api/queries.js';
import type { PluginInfo } from '../../api/types.js';
import { Button } from '../../ui/controls.js';
import { Empty, Loaded } from '../../ui/feedback.js';
import { formatTime } from '../../ui/format.js';
import { Section } from '../../ui/view.js';

const FIRST_LINES = 100;
const TONES = { debug: 'plain', info: 'plain', warn: 'warn', error: 'bad' };

export function LogTab({ id }: PluginInfo): ReactNode {
  const [limit, setLimit] = useState(FIRST_LINES);
  const calls = `/calls?instance=${encodeURIComponent(id)}`;
  return (
    <Loaded query={useOperation('plugins.logs', { id, limit })}>
      {(entries) =>
        entries.length === 0 ? (
          <Empty icon={ScrollText} title="It has logged nothing">
            Lines appear here as it writes them. <Link href={calls}>Its calls</Link> have a log of their own.
          </Empty>
        ) : (
          <Section
            title="Log"
            help="Live, newest first, with secrets masked."
            action={
              <Link href={calls} className="button">
                See its calls
              </Link>
            }
          >
            <ol className="log card">
              {entries.toReversed().map(({ at, level, message }, index) => (
                <li key={index}>
                  <time className="muted">{formatTime(at)}</time>
                  <span data-tone={TONES[level]}>{level}</span>
                  <span className="lines">{message}</span>
                </li>
              ))}
            </ol>
            {entries.length === limit && <Button onClick={() => setLimit(limit * 10)}>Show older lines</Button>}
          </Section>
        )
      }
    </Loaded>
  );
}
