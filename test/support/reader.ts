import { expect } from 'vitest';

/** Gives the texts of a growing list one after another: each call waits for the next that contains `words`. */
export function reader(texts: () => string[] | Promise<string[]>) {
  let next = 0;
  return async (words: string) => {
    let all: string[] = [];
    const find = () => all.findIndex((text, index) => index >= next && text.includes(words));
    await expect.poll(async () => ((all = await texts()), find() >= 0 ? words : all.slice(next))).toBe(words);
    next = find() + 1;
    return all[next - 1]!;
  };
}
