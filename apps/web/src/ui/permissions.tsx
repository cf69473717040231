import { describeGrant } from '@plugyard/core';
import {
  Cpu,
  FolderOpen,
  Globe,
  KeyRound,
  type LucideIcon,
  MessageCircle,
  Monitor,
  ShieldCheck,
  Tag,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Grant, Preview } from '../api/types.js';
import { Checkbox } from './controls.js';
import { Badge, Note } from './feedback.js';
import { Row } from './view.js';

/** By what a permission's key starts with. */
const ICONS: Record<string, LucideIcon> = {
  desktop: Monitor,
  channel: MessageCircle,
  askOwner: MessageCircle,
  network: Globe,
  server: Globe,
  provider: Cpu,
  useModels: Cpu,
  secret: KeyRound,
  credential: KeyRound,
};

export function GrantIcon({ kind }: Grant): ReactNode {
  return kind === 'sampling' ? <Cpu /> : kind.includes('host') ? <Globe /> : <FolderOpen />;
}

/** `grants` are those that a server gets as it is added. */
export function Permissions({
  permissions,
  grants = [],
}: Pick<Preview, 'permissions'> & { grants?: Grant[] }): ReactNode {
  return (
    <ul className="list compact">
      {permissions.length + grants.length === 0 && (
        <Row picture={<ShieldCheck />} title="No network and no secrets. Only its own data folder." />
      )}
      {permissions.map(({ key, text, warning }) => {
        const Icon = ICONS[key.replace(/:.*/s, '')] ?? Tag;
        return (
          <Row key={key} picture={<Icon />} title={text}>
            {warning && <Badge tone="bad">Warning</Badge>}
          </Row>
        );
      })}
      {grants.map((grant) => (
        <Row key={describeGrant(grant)} picture={<GrantIcon {...grant} />} title={describeGrant(grant)} />
      ))}
    </ul>
  );
}

export function Enforcement({ by, summary, gaps, jailProblem }: Preview['enforcement']): ReactNode {
  return (
    <Note tone={by === 'none' ? 'bad' : gaps.length > 0 ? 'warn' : 'good'}>
      <p>{summary}</p>
      {gaps.map((gap) => (
        <p key={gap} className="muted">
          <strong>Not enforced:</strong> {gap}
        </p>
      ))}
      {jailProblem && <p className="muted">{`${jailProblem.cause} ${jailProblem.cure}`}</p>}
    </Note>
  );
}

export function UnconfinedConsent(): ReactNode {
  return (
    <Checkbox name="unconfined" required>
      Run it without a jail. I trust it with everything that I can do on this computer.
    </Checkbox>
  );
}
