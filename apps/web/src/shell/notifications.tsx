import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../store.js';
import { Button } from '../ui/controls.js';
import { Note } from '../ui/feedback.js';
import { dismiss, toasts } from '../ui/toasts.js';
import { transfers } from '../views/assets/transfers.js';

export function Notifications(): ReactNode {
  return (
    <aside className="notifications" aria-label="Notifications" aria-live="polite">
      {useStore(transfers).map(({ id, label, fraction, cancel }) => (
        <Note key={id} tone="plain" action={<Button onClick={cancel}>Cancel</Button>}>
          <p>{label}</p>
          <progress aria-label={label} value={fraction} />
        </Note>
      ))}
      {useStore(toasts).map(({ id, tone, message, hint, remedy }) => (
        <Note
          key={id}
          tone={tone}
          remedy={remedy}
          action={<Button look="quiet" icon={X} aria-label="Dismiss" onClick={() => dismiss(id)} />}
        >
          <p className="lines">{message}</p>
          {hint && <p className="muted">{hint}</p>}
        </Note>
      ))}
    </aside>
  );
}
