import { Activity, Blocks, Images, Plug, Settings2, Store, Workflow, Wrench } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { followEvents, isConnected } from '../api/events.js';
import { useOperation } from '../api/queries.js';
import { InstallDialog } from '../install/install-dialog.js';
import logo from '../logo.svg';
import { useStore } from '../store.js';
import { Boundary, Note } from '../ui/feedback.js';
import { counted } from '../ui/format.js';
import { FileDrop } from './file-drop.js';
import { Notifications } from './notifications.js';
import { Questions } from './questions.js';
import { SignOut } from './sign-out.js';
import { ThemeChoice } from './theme.js';

const PLACES = [
  { href: '/', label: 'Installed', icon: Blocks },
  { href: '/market', label: 'Market', icon: Store },
  { href: '/tools', label: 'Tools', icon: Wrench },
  { href: '/clients', label: 'Clients', icon: Plug },
  { href: '/calls', label: 'Calls', icon: Activity },
  { href: '/assets', label: 'Assets', icon: Images },
  { href: '/workflows', label: 'Workflows', icon: Workflow },
  { href: '/system', label: 'System', icon: Settings2 },
];

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const [location] = useLocation();
  const [, section = '', item] = location.split('/');
  const place = section === 'plugins' || section === 'add' ? '/' : `/${section}`;
  const waiting = useOperation('approvals.list', {}).data?.length ?? 0;
  const main = useRef<HTMLElement>(null);
  useEffect(followEvents, []);
  // When the clicked link is removed with its view, keyboard focus would otherwise reset to the top of the page.
  const shown = useRef(location);
  useEffect(() => {
    if (shown.current === location) return;
    shown.current = location;
    scrollTo(0, 0);
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [location]);

  return (
    <div className="shell">
      <header className="sidebar">
        <a href="#main" className="skip button">
          Skip to the content
        </a>
        <Link href="/" className="brand">
          <img src={logo} alt="" width={26} height={26} /> Plugyard
        </Link>
        <nav aria-label="Main">
          {PLACES.map(({ href, label, icon: Icon }) => (
            <Link key={href} href={href} aria-current={href === place ? 'page' : undefined}>
              <Icon /> {label}
              {href === '/calls' && waiting > 0 && <span className="count">{waiting}</span>}
            </Link>
          ))}
        </nav>
        <div className="sidebar-end">
          <ThemeChoice />
          <SignOut />
        </div>
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <div className="banners" role="status">
          {!useStore(isConnected) && (
            <Note tone="warn">
              The daemon does not answer, so this may be out of date. Start it with <code>plugyard serve</code>, and the
              page reconnects.
            </Note>
          )}
          {waiting > 0 && place !== '/calls' && (
            <Note tone="accent">
              Your approval is needed for {counted(waiting, 'call')}. <Link href="/calls">Review</Link>
            </Note>
          )}
        </div>
        <Questions />
        <Boundary key={`${section}/${section === 'plugins' ? item : ''}`}>{children}</Boundary>
      </main>
      <FileDrop use={section === 'assets' ? 'library' : section === 'tools' && item ? 'fields' : 'install'} />
      <InstallDialog />
      <Notifications />
    </div>
  );
}
