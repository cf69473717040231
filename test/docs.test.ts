import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const list = (dir: string) => readdirSync(join(ROOT, dir));
const prose = (page: string) => readFileSync(join(ROOT, page), 'utf8').replace(/^```.*?^```/gms, '');

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...['docs', 'docs/reference'].flatMap((dir) => list(dir).map((name) => `${dir}/${name}`)),
  ...['apps', 'packages', 'examples'].flatMap((dir) => list(dir).map((name) => `${dir}/${name}/README.md`)),
].filter((page) => page.endsWith('.md') && existsSync(join(ROOT, page)));

/** As GitHub makes them from headings. */
const anchorsOf = (page: string) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every relative link leads to a file, and to a heading in it', () => {
  const broken = PAGES.flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isSound = existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isSound ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const readme = prose('README.md');
  expect(list('docs').filter((name) => !readme.includes(`](docs/${name})`))).toEqual([]);
});

test("the architecture page lists every package, and each of the host's folders", () => {
  const page = prose('docs/architecture.md');
  const folders = list('packages/host/src').filter((name) => !name.endsWith('.ts'));
  const names = [...list('apps').map((name) => `apps/${name}`), ...list('packages'), ...folders];
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
