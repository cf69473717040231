import type { ReactNode } from 'react';
import { signInProblem } from '../api/sign-in.js';
import logo from '../logo.svg';
import { useStore } from '../store.js';
import { Copyable } from '../ui/controls.js';
import { Note } from '../ui/feedback.js';

export function SignedOut(): ReactNode {
  const problem = useStore(signInProblem);
  return (
    <main className="signed-out stack">
      <img src={logo} alt="" width={48} height={48} />
      <h1>Sign in to Plugyard</h1>
      {problem && <Note tone="bad">{problem.message}</Note>}
      <p className="muted">
        Run this in a terminal on the machine that Plugyard runs on, and open the link that it prints.
      </p>
      <Copyable text="plugyard tokens link" what="the command" />
    </main>
  );
}
