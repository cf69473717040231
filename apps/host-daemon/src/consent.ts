import type { ErrorInfo } from '@plugyard/core';
import type { InstallPreview, Outcome, Watch } from '@plugyard/host';

/** The two operations that end a preview. */
interface Installer {
  install(source: { ticket: string }, options: Watch & { unconfined: boolean; bind?: boolean }): Promise<Outcome>;
  discard(ticket: string): Promise<void>;
}

export interface Installed {
  outcome: Outcome;
  /** It replaced no other version. */
  isNew: boolean;
  /** The owner should now be asked for its settings. */
  isSetupDue: boolean;
  /** Why it cannot run, unless the setup, with its sign-in, will fix that. */
  problem: ErrorInfo | undefined;
}

/**
 * The consent flow of the CLI, the chat and the page: installs exactly what was previewed, and otherwise discards it.
 * `ask` shows the preview, and rejects unless the owner agrees. Running without a jail needs its `unconfined` too.
 */
export async function installWithConsent(
  plugins: Installer,
  { ticket, needsUnconfined, replaces }: InstallPreview,
  ask: () => Promise<{ unconfined: boolean; bind?: boolean } | void>,
  watch: Watch,
): Promise<Installed> {
  try {
    const answer = await ask();
    const unconfined = needsUnconfined && answer?.unconfined === true;
    return afterInstall(await plugins.install({ ticket }, { ...watch, unconfined, bind: answer?.bind }), !replaces);
  } catch (error) {
    // The host drops an unused preview in the end, so the first error matters more than a failure of this.
    await plugins.discard(ticket).catch(() => {});
    throw error;
  }
}

/** Decides what follows an install, an update or turning a plugin on. */
export function afterInstall(outcome: Outcome, isNew: boolean): Installed {
  const needsSetup = outcome.status === 'needs-setup';
  return {
    outcome,
    isNew,
    isSetupDue: isNew || needsSetup,
    problem: needsSetup || (isNew && outcome.status === 'needs-sign-in') ? undefined : outcome.problem,
  };
}
