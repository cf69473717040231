import { useQuery } from '@tanstack/react-query';
import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useOperation } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { PluginInfo } from '../../api/types.js';
import { Boundary, Empty, Loaded, Warnings } from '../../ui/feedback.js';
import { safeAddress } from '../../ui/format.js';
import { KIND_NAMES } from '../../ui/plugin-parts.js';
import { Facts, OutsideLink } from '../../ui/view.js';

export function OverviewTab(info: PluginInfo): ReactNode {
  const { id, origin, homepage, ports, commands } = info;
  // A third of the page's code. With Suspense, React would hold it back for 300 ms however soon it came.
  const renderer = useQuery({ queryKey: ['renderer'], queryFn: () => import('./readme.js'), staleTime: 'static' });
  return (
    <div className="with-aside">
      <div className="stack">
        <Warnings of={info.unserved} />
        <Loaded query={useOperation('browse.readme', { id, locale })}>
          {(readme) =>
            readme ? (
              <Boundary>
                <Loaded query={renderer}>{({ Readme }) => <Readme id={id} {...readme} />}</Loaded>
              </Boundary>
            ) : (
              <Empty icon={BookOpen} title="It has no README">
                <Link href={`/plugins/${id}/tools`}>Its tools</Link> show what it can do.
              </Empty>
            )
          }
        </Loaded>
      </div>
      <Facts
        facts={{
          Id: <code>{id}</code>,
          Version: info.version,
          Kind: `${KIND_NAMES[info.kind]}, in the ${info.formatLabel} format`,
          From: `${origin.ref}${origin.verified ? ', checksum verified' : ''}`,
          Remote: info.remote?.detail,
          Author: info.author,
          Licence: info.license,
          Homepage: homepage && <OutsideLink href={safeAddress(homepage)}>{homepage}</OutsideLink>,
          Commands: commands.length > 0 && <code>{commands.map(({ name }) => `/${name}`).join(' ')}</code>,
          Listening:
            ports.length > 0 &&
            ports.map(({ port, published, problem }) => (
              <p key={port}>{published ? `127.0.0.1:${port}` : `${port}, not published: ${problem}`}</p>
            )),
          'Data folder': <code>{info.folders.data}</code>,
        }}
      />
    </div>
  );
}
