import type { Socket } from 'node:net';

/** Passes bytes both ways without reading them. Each side may finish sending before the other has. */
export function relay(a: Socket, b: Socket): void {
  for (const [from, to] of [
    [a, b],
    [b, a],
  ] as const) {
    from.allowHalfOpen = true;
    from.setNoDelay().pipe(to);
    from.on('error', () => to.destroy()).once('close', () => to.destroySoon());
  }
}
