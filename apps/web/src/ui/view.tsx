import { truncate } from '@plugyard/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { Loaded } from './feedback.js';
import { formatValue } from './format.js';

/** Laying out more than this stalls the tab. */
const MOST_CHARACTERS = 200_000;

interface ViewProps {
  title: string;
  lead?: ReactNode;
  /** Before the title, and after it. */
  picture?: ReactNode;
  badge?: ReactNode;
  back?: { href: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

export function View({ title, lead, picture, badge, back, actions, children }: ViewProps): ReactNode {
  return (
    <div className="view stack">
      <title>{`${title} · Plugyard`}</title>
      {back && (
        <Link href={back.href} className="back">
          <ChevronLeft /> {back.label}
        </Link>
      )}
      <header className="view-header">
        {picture}
        <div className="grow">
          <div className="cluster">
            <h1>{title}</h1>
            {badge}
          </div>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="cluster actions">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

/** Stands in for a view until the thing that it shows has been read. */
export function PendingView({ query, ...view }: Omit<ViewProps, 'children'> & { query: UseQueryResult }): ReactNode {
  return (
    <View {...view}>
      <Loaded query={query}>{() => null}</Loaded>
    </View>
  );
}

interface SectionProps {
  title: string;
  help?: string;
  action?: ReactNode;
  /** Its children are the rows of a list. */
  list?: 'roomy' | 'compact';
  children: ReactNode;
}

export function Section({ title, help, action, list, children }: SectionProps): ReactNode {
  return (
    <section className="section">
      <header>
        <div className="grow">
          <h2>{title}</h2>
          {help && <p className="help">{help}</p>}
        </div>
        {action}
      </header>
      {list ? <ul className={list === 'compact' ? 'list compact' : 'list'}>{children}</ul> : children}
    </section>
  );
}

/** `tabs` has the label of each address. */
export function Tabs({ label, tabs }: { label: string; tabs: Record<string, string> }): ReactNode {
  const [location] = useLocation();
  return (
    <nav className="tabs" aria-label={label}>
      {Object.entries(tabs).map(([href, text]) => (
        <Link key={href} href={href} aria-current={href === location ? 'page' : undefined}>
          {text}
        </Link>
      ))}
    </nav>
  );
}

interface RowProps {
  picture?: ReactNode;
  title: ReactNode;
  /** Makes the whole row a link. */
  href?: string;
  /** After the title, as for a badge or an id. */
  beside?: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}

/** One line of a list: what it is, a line about it, and what can be done with it. */
export function Row({ picture, title, href, beside, detail, children }: RowProps): ReactNode {
  return (
    <li className="row">
      {picture}
      <div className="grow">
        <div className="row-title">
          {href ? (
            <Link href={href} className="row-link">
              {title}
            </Link>
          ) : (
            title
          )}
          {beside}
        </div>
        {detail && <div className="row-detail">{detail}</div>}
      </div>
      {children && <div className="row-end">{children}</div>}
    </li>
  );
}

/** A fact without a value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Value({ value }: { value: unknown }): ReactNode {
  return <pre tabIndex={0}>{truncate(formatValue(value), MOST_CHARACTERS)}</pre>;
}

export function OutsideLink({ href, children }: { href: string | undefined; children: ReactNode }): ReactNode {
  if (!href) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
