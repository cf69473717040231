import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import type { Token } from 'marked';
import { type Check, judge, type Problem } from './check.js';

const NAME = 'README links';

/** A link may lead out of the plugin's folder, since a market rewrites it to point into the repository. */
export async function checkReadme(dir: string): Promise<Check> {
  const file = (await readdir(dir)).find((name) => name.toLowerCase() === 'readme.md');
  if (!file) {
    return judge(NAME, [], [{ message: 'There is no README.md.', hint: "Add one: it is shown on the plugin's page." }]);
  }
  const { marked } = await import('marked');
  const text = new TextDecoder().decode(await readFile(join(dir, file)));
  const placeOf = (target: string): string =>
    text.includes(target) ? `${file}:${text.slice(0, text.indexOf(target)).split('\n').length}` : file;
  const errors: Problem[] = [];
  const warnings: Problem[] = [];
  void marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === 'link' && token.raw.startsWith('<')) {
      const message = `${placeOf(token.raw)} ${token.raw} may not be shown as a link.`;
      warnings.push({ message, hint: 'Write [text](https://…).' });
    }
    for (const target of targetsOf(token).filter(isRelative)) {
      if (existsSync(join(dir, unescape(target.replace(/[?#].*/, ''))))) continue;
      const message = `${placeOf(target)} links to ${target}, which does not exist.`;
      errors.push({ message, hint: 'Add the file, or correct the link. Check the letter case.' });
    }
  });
  return judge(NAME, errors, warnings);
}

function targetsOf(token: Token): string[] {
  if (token.type === 'link' || token.type === 'image') return [token.href];
  if (token.type !== 'html') return [];
  const html = token.raw.replace(/<!--.*?-->/gs, '');
  return [...html.matchAll(/\s(?:href|src)=(["'])(.*?)\1/gi)].map(([, , target = '']) => target);
}

function isRelative(target: string): boolean {
  return !/^([a-z][a-z\d+.-]*:|\/)/i.test(target);
}
