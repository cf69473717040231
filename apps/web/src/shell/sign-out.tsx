import { useMutation } from '@tanstack/react-query';
import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { signOut } from '../api/sign-in.js';
import { Dialog, DialogButton } from '../ui/dialog.js';

export function SignOut(): ReactNode {
  const leave = useMutation({ mutationFn: signOut });
  const dialog = (onClose: () => void): ReactNode => (
    <Dialog title="Sign out?" verb="Sign out" action={leave} onClose={onClose} onSubmit={() => leave.mutate()}>
      <p>The calls and runs that this browser started are cancelled. To come back, you need a new link.</p>
    </Dialog>
  );
  return <DialogButton look="quiet" icon={LogOut} aria-label="Sign out" dialog={dialog} />;
}
