import type { ErrorInfo } from '@plugyard/core';
import { withCommand } from '@plugyard/host-daemon/remedies';

/** An error's hint as the CLI prints it, with the command for its remedy. */
export const printedHint = ({ hint, remedy }: ErrorInfo) => (remedy ? withCommand(hint, remedy) : hint);
