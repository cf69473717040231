/** Takes lines for the operator. None holds a secret, an input or an output. */
export interface Log {
  info(message: string): void;
  warn(message: string): void;
}
