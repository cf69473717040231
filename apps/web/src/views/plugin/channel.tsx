import { QrCode, Send, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { encode } from 'uqr';
import { useOperation } from '../../api/queries.js';
import type { ChannelStatus, PluginInfo } from '../../api/types.js';
import { OperationButton, TextField } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Badge, Loaded, type Tone, Warnings } from '../../ui/feedback.js';
import { counted, formatTime } from '../../ui/format.js';
import { Row, Section } from '../../ui/view.js';

const STATES: Record<ChannelStatus['state'], [string, Tone]> = {
  starting: ['Starting', 'accent'],
  'needs-pairing': ['Not linked', 'warn'],
  pairing: ['Linking', 'accent'],
  connected: ['Connected', 'good'],
  disconnected: ['Disconnected', 'warn'],
  'logged-out': ['Logged out', 'warn'],
  error: ['Failed', 'bad'],
};

export function ChannelTab({ id }: PluginInfo): ReactNode {
  return (
    <Loaded query={useOperation('channels.info', { id })}>
      {({ type, status, warnings, drops, unsent }) => {
        const [label, tone] = STATES[status.state];
        return (
          <>
            <Warnings of={warnings} />
            <ul className="list">
              <Row
                title={
                  <>
                    <strong>{type === 'desktop' ? 'This computer' : (status.account ?? 'Account')}</strong>
                    <Badge tone={tone}>{label}</Badge>
                    {unsent > 0 && <Badge tone="warn">{counted(unsent, 'message')} to send</Badge>}
                  </>
                }
                detail={status.detail ?? (type === 'desktop' && 'A desktop channel has no account to link.')}
              >
                {type !== 'desktop' && (status.devices || status.state !== 'connected') && (
                  <Pair id={id} takesPhone={!status.devices} />
                )}
                {type !== 'desktop' && status.state === 'connected' && <Linked id={id} />}
              </Row>
              {status.devices?.map((device) => (
                <Device key={device.id} channel={id} {...device} />
              ))}
            </ul>
            {(status.state === 'pairing' || status.devices) && <Code {...status} />}
            {drops.length > 0 && (
              <Section title="Messages that were dropped" list="roomy">
                {drops.map(({ reason, explanation, count, lastAt, lastSender }) => (
                  <Row
                    key={reason}
                    title={explanation}
                    detail={`Last at ${formatTime(lastAt)}${lastSender ? `, from ${lastSender}` : ''}`}
                  >
                    {count}
                  </Row>
                ))}
              </Section>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Pair({ id, takesPhone }: { id: string; takesPhone: boolean }): ReactNode {
  return (
    <>
      {takesPhone && (
        <ActionButton
          button={{ icon: Smartphone, children: 'Use a code' }}
          title="Link with a pairing code"
          verb="Get a code"
          operation="channels.pair"
          params={(field) => ({ id, phone: field('phone') })}
        >
          <TextField
            label="The account's number"
            name="phone"
            type="tel"
            required
            help="With + and its country code."
          />
        </ActionButton>
      )}
      <OperationButton look="primary" icon={QrCode} operation="channels.pair" params={{ id }}>
        Link by QR
      </OperationButton>
    </>
  );
}

function Linked({ id }: { id: string }): ReactNode {
  return (
    <>
      <OperationButton icon={Send} operation="channels.test" params={{ id }} said={() => 'The test message is sent.'}>
        Send a test
      </OperationButton>
      <ActionButton
        button={{ children: 'Unlink' }}
        title="Unlink the account?"
        verb="Unlink"
        isDangerous
        operation="channels.unlink"
        params={() => ({ id })}
      >
        <p>The agent no longer gets its messages, until you link it again.</p>
      </ActionButton>
    </>
  );
}

type LinkedDevice = NonNullable<ChannelStatus['devices']>[number];

function Device({ channel, id, name, linkedAt }: LinkedDevice & { channel: string }): ReactNode {
  return (
    <Row title={name} detail={linkedAt !== undefined && `Linked ${formatTime(linkedAt)}`}>
      <ActionButton
        button={{ children: 'Remove' }}
        title={`Remove ${name}?`}
        verb="Remove"
        isDangerous
        operation="channels.unlink"
        params={() => ({ id: channel, device: id })}
      >
        <p>It can no longer read or write the chat. The other devices stay linked.</p>
      </ActionButton>
    </Row>
  );
}

function Code({ qr, pairCode, detail, devices }: ChannelStatus): ReactNode {
  if (!qr && !pairCode) return null;
  const steps = devices
    ? [qr && 'Scan this with the device to link.', detail].filter(Boolean).join(' Or: ')
    : `On the phone, open Linked devices, choose Link a device, and ${qr ? 'scan this' : 'type this code'}.`;
  return (
    <div className="card pairing">
      {qr && <Qr text={qr} />}
      {pairCode && <p className="pair-code">{pairCode}</p>}
      <p className="muted">{steps}</p>
    </div>
  );
}

/** Dark on white in either theme, since not every camera reads the reverse. */
function Qr({ text }: { text: string }): ReactNode {
  const { size, data } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg className="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code" shapeRendering="crispEdges">
      <path d={squares.join('')} />
    </svg>
  );
}
