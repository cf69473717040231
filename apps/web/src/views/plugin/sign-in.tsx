import { PlugyardError } from '@plugyard/core';
import type { ResultOf } from '@plugyard/host-daemon/client';
import { pasteAdvice } from '@plugyard/host-daemon/sign-in';
import { ExternalLink } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { useAction } from '../../api/queries.js';
import { client } from '../../api/request.js';
import type { PluginInfo } from '../../api/types.js';
import { pinIfPlain } from '../../install/pin.js';
import { Button, CodeField, LinkButton, SelectField, TextField } from '../../ui/controls.js';
import { ActionButton, Dialog, textOf } from '../../ui/dialog.js';
import { Badge, ErrorNote } from '../../ui/feedback.js';
import { safeAddress } from '../../ui/format.js';
import { toast, toastError } from '../../ui/toasts.js';
import { Row, Section } from '../../ui/view.js';

type Outcome = ResultOf<'oauth.wait'>;

const WAYS = {
  usual: 'In the browser',
  registered: 'In the browser, with a client that I have registered',
  credentials: 'With client credentials',
};

export function Account({ id, name, signIn }: PluginInfo): ReactNode {
  const [location] = useLocation();
  if (!signIn) return null;
  return (
    <Section title="Account" help="For a service that uses OAuth. Its tokens are stored sealed." list="roomy">
      <Row title={signIn.signedIn ? <Badge tone="good">Signed in</Badge> : 'Not signed in'}>
        <LinkButton href={`${location}?sign-in`}>{signIn.signedIn ? 'Sign in again' : 'Sign in'}</LinkButton>
        {signIn.signedIn && (
          <ActionButton
            button={{ children: 'Sign out', 'aria-label': `Sign out of ${name}` }}
            title={`Sign out of ${name}?`}
            verb="Sign out"
            isDangerous
            operation="oauth.signOut"
            params={() => ({ id })}
            onDone={({ revoked, reason }) => {
              if (revoked || !reason) return toast(`Signed out of ${name}.`);
              const hint = "You can end them in the service's own settings.";
              const message = `Its tokens were forgotten, but not revoked. ${reason}`;
              toastError(new PlugyardError('SIGN_IN_FAILED', message, { hint }));
            }}
          >
            <p>Its tokens are revoked and forgotten. Its calls fail until you sign in again.</p>
          </ActionButton>
        )}
      </Row>
    </Section>
  );
}

export function SignInDialog({ id, name, onClose }: { id: string; name: string; onClose: () => void }): ReactNode {
  const [way, setWay] = useState<keyof typeof WAYS>('usual');
  const title = `Sign in to ${name}`;
  function onDone({ problem }: Outcome): void {
    toast(`Signed in to ${name}.`);
    if (problem) toastError(PlugyardError.from(problem));
    void pinIfPlain(id);
    onClose();
  }
  const begin = useAction('oauth.begin', { showsError: true });
  const asClient = useAction('oauth.signInAsClient', { showsError: true, onDone });
  const action = way === 'credentials' ? asClient : begin;
  if (begin.data)
    return <Waiting title={title} prompt={begin.data} onDone={onDone} onRetry={begin.reset} onClose={onClose} />;
  function submit(form: FormData): void {
    const given = [...form.keys()].map((key) => [key, textOf(form, key).trim()] as const).filter(([, text]) => text);
    action.mutate({ id, ...Object.fromEntries(given) });
  }
  return (
    <Dialog title={title} onClose={onClose} onSubmit={submit} verb="Continue" action={action}>
      <SelectField label="How" options={WAYS} value={way} onChange={setWay} />
      {way !== 'usual' && (
        <>
          <TextField label="Client id" name="clientId" required help="Or the address of a client metadata document." />
          <TextField label="Client secret" name="clientSecret" type="password" help="If it has one." />
          <CodeField label="Private key" name="privateKey" help="In PEM, in place of a secret." />
          <TextField
            label="Issuer"
            name="issuer"
            help="Optional. The only authorization server that may see the client."
          />
        </>
      )}
      {way === 'registered' && (
        <TextField
          label="Redirect address"
          name="redirectUri"
          help="Optional. By default, the daemon's /oauth/callback."
        />
      )}
      <TextField label="Scope" name="scope" help="Optional. By default, what the server asks for." />
    </Dialog>
  );
}

interface WaitingProps {
  title: string;
  prompt: ResultOf<'oauth.begin'>;
  onDone: (outcome: Outcome) => void;
  onRetry: () => void;
  onClose: () => void;
}

/** `oauth.wait` has the outcome, whether the redirect reaches the daemon or is pasted. */
function Waiting({ title, prompt, onDone, onRetry, onClose }: WaitingProps): ReactNode {
  const { instance: id, url, paste } = prompt;
  const [failure, setFailure] = useState<Error>();
  const finish = useAction('oauth.finish', { showsError: true });
  const onEnded = useEffectEvent(onDone);
  useEffect(() => {
    const closed = new AbortController();
    client.call('oauth.wait', { id }, { signal: closed.signal }).then(onEnded, setFailure);
    return () => closed.abort();
  }, [id]);
  if (failure) {
    return (
      <Dialog title={title} onClose={onClose} footer={<Button onClick={onRetry}>Try again</Button>} error={failure} />
    );
  }
  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={(form) => finish.mutate({ id, redirect: textOf(form, 'redirect') })}
      footer={
        <Button type="submit" busy={finish.isPending}>
          Finish
        </Button>
      }
    >
      <p>Agree at {URL.parse(url)?.host}, and this closes by itself.</p>
      <div className="cluster">
        <a href={safeAddress(url)} target="_blank" rel="noreferrer" className="button" data-look="primary">
          <ExternalLink /> Open the sign-in page
        </a>
      </div>
      <TextField label={paste === 'code' ? 'Code' : 'Address'} name="redirect" required help={pasteAdvice(prompt)} />
      <ErrorNote error={finish.error} />
    </Dialog>
  );
}
