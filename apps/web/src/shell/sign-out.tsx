import { useMutation } from '@tanstack/react-query';
import { LogOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { signOut } from '../api/sign-in.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { ErrorNote } from '../ui/feedback.js';

export function SignOut(): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const leave = useMutation({ mutationFn: signOut });
  return (
    <>
      <Button look="quiet" icon={LogOut} aria-label="Sign out" onClick={() => setAsking(true)} />
      {isAsking && (
        <Dialog
          title="Sign out?"
          onClose={() => setAsking(false)}
          onSubmit={() => leave.mutate()}
          footer={
            <Button type="submit" look="primary" busy={leave.isPending}>
              Sign out
            </Button>
          }
        >
          <p>The calls and runs that this browser started are cancelled. To come back, you need a new link.</p>
          <ErrorNote error={leave.error} />
        </Dialog>
      )}
    </>
  );
}
