/** These describe one connection, and each side of the proxy writes its own. */
export const HOP_HEADERS = ['connection', 'keep-alive', 'te', 'trailer', 'transfer-encoding', 'upgrade'];

/** Text as its UTF-8 bytes, one to a character. Headers and bodies are searched in that form. */
export function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}
