import { type ErrorInfo, toErrorInfo } from '@plugyard/core';
import type { Host, Outcome, SignInPrompt } from '@plugyard/host';

/** Where the owner can paste. */
export interface PasteBox {
  /** Resolves with nothing once no more can come. */
  read(): Promise<string | undefined>;
  /** Gets the reason why some text was not taken. */
  onRejected(error: ErrorInfo): void;
}

/** What to tell an owner whose browser cannot reach this machine. */
export function pasteAdvice({ paste }: SignInPrompt): string {
  return paste === 'code'
    ? 'Then paste the code that it shows.'
    : 'On another device, the last page will fail to load. Paste its address here.';
}

/** Takes what the owner pastes until it ends the sign-in, or nothing more comes. */
export async function finishByPaste(
  oauth: Pick<Host['oauth'], 'finish'>,
  id: string,
  box: PasteBox,
): Promise<Outcome | undefined> {
  for (let text = await box.read(); text !== undefined; text = await box.read()) {
    try {
      if (text.trim()) return await oauth.finish(text, { id });
    } catch (error) {
      if (toErrorInfo(error).code !== 'INPUT_INVALID') throw error;
      box.onRejected(toErrorInfo(error));
    }
  }
  return undefined;
}
