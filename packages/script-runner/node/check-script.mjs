// Fails if `node ENTRY` cannot find what it imports. None of the script runs. Usage: node check-script.mjs ENTRY
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** A line that only requires something, a comment, or the like. After any other, the script may be doing anything. */
const OPENING_LINE =
  /^\s*(?:(?:(?:const|let|var)\s[^=]+=\s*)?require\((['"])(.+?)\1\)[\w.]*|['"]use strict['"])?;?\s*(?:(?:\/\/|#!).*)?$/;

const entry = process.argv[2];
const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const importing = (url) => `import ${JSON.stringify(url)};`;

try {
  const source = readFileSync(entry, 'utf8').replace(/\/\*[^]*?\*\//g, '');
  for (const line of source.split(/\r?\n/)) {
    const match = OPENING_LINE.exec(line);
    if (!match) break;
    if (match[2]) createRequire(entry).resolve(match[2]);
  }
  // Node links a whole graph of modules before it runs the first, and the first here ends the process.
  await import(asModule(importing(asModule('process.exit(0)')) + importing(pathToFileURL(entry).href)));
} catch (error) {
  console.error(`${error.name}: ${error.message}`);
  process.exitCode = 1;
}
