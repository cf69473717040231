import type { Grant } from './grant.js';

/**
 * An error's next step as data. The libraries do not know which app runs them, so each app presents it in its own way:
 * the CLI as a command, the page as a button. The `hint` beside it says the same in words that fit any app.
 */
export type Remedy =
  | { action: 'setup' | 'login' | 'inspect' | 'disable' | 'pair' | 'run-locally' | 'remove-instance'; instance: string }
  | { action: 'enable'; instance: string; unconfined?: true }
  | { action: 'show-log'; instance: string }
  | { action: 'update'; plugin: string }
  | { action: 'uninstall'; plugin: string; purge?: true }
  /** Without `grant`, the owner names the host that it needs. */
  | { action: 'grant'; instance: string; grant?: Grant }
  | { action: 'unmask' | 'unbind'; instance: string; secret: string }
  | { action: 'set-tool'; tool: string; position: 'on' | 'allow' }
  | { action: 'set-timeout'; tool: string }
  /** A setting of the home. Without `value`, the owner chooses one. */
  | { action: 'set-config'; key: string; value?: string }
  | { action: 'set-provider'; provider: string }
  | { action: 'list'; of: 'plugins' | 'assets' | 'sources' | 'runs' }
  | { action: 'export-asset'; asset: string }
  | { action: 'list-tools'; instance?: string }
  /** The same request again, with this option. */
  | { action: 'retry'; with: 'force' | 'unconfined' | 'from' }
  /** Without `source`, the owner names its address. */
  | { action: 'add-source'; source?: string }
  | { action: 'search' | 'scan' | 'show-approvals' | 'init' | 'pack' }
  /** For the owner, and not for the agent that reads the error. */
  | { action: 'answer-approval' }
  | { action: 'move-key' | 'check-home' | 'change-home' | 'stop-daemon' | 'start-worker' };
