import type { ResultOf } from '@plugyard/host-daemon/client';
import { ScrollText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useOperation } from '../../api/queries.js';
import type { PluginInfo } from '../../api/types.js';
import { Button, LinkButton } from '../../ui/controls.js';
import { Empty, Loaded } from '../../ui/feedback.js';
import { formatTime } from '../../ui/format.js';
import { Section } from '../../ui/view.js';

const FIRST_LINES = 100;
/** A traceback arrives a line at a time, but all within moments. */
const SAME_REPORT_MS = 1000;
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
            help="Live, with the newest at the end, and secrets masked."
            action={<LinkButton href={calls}>See its calls</LinkButton>}
          >
            {entries.length === limit && <Button onClick={() => setLimit(limit * 10)}>Show older lines</Button>}
            <div className="log-window card" role="group" aria-label="Lines" tabIndex={0}>
              <ol className="log">
                {joinReports(entries).map(({ at, level, message }, index) => (
                  <li key={index}>
                    <time className="muted">{formatTime(at)}</time>
                    <span data-tone={TONES[level]}>{level}</span>
                    <span className="lines">{message}</span>
                  </li>
                ))}
              </ol>
            </div>
          </Section>
        )
      }
    </Loaded>
  );
}

type Entries = ResultOf<'plugins.logs'>;

/** An indented line continues the one above it. Python's traceback also takes in the line that ends it. */
function joinReports(entries: Entries): Entries {
  const reports: Entries = [];
  for (const entry of entries) {
    const last = reports.at(-1);
    const isNear = last?.level === entry.level && Date.parse(entry.at) - Date.parse(last.at) < SAME_REPORT_MS;
    const endsTraceback = last?.message.startsWith('Traceback') && /\n\s[^\n]*$/.test(last.message);
    if (isNear && (endsTraceback || /^\s/.test(entry.message))) last.message += `\n${entry.message}`;
    else reports.push({ ...entry });
  }
  return reports;
}
