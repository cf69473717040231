import { basename } from 'node:path';
import {
  type Artifact,
  asText,
  isJsonObject,
  type Json,
  type JsonObject,
  PlugyardError,
  truncate,
} from '@plugyard/core';
import { resolveFileIn } from '../paths.js';

const MAX_LISTED_ARTIFACTS = 64;
const PORT_NAME = /^[A-Za-z][A-Za-z0-9_]{0,63}$/;
const OWN_KEYS = ['path', 'url', 'headers', 'filename', 'output'];

/** Splits `artifact` and `artifacts` off a script's output. A value of another shape under those keys is plain data. */
export function takeArtifacts(output: JsonObject, outputDir: string): { data: JsonObject; artifacts: Artifact[] } {
  const data = { ...output };
  const artifacts: Artifact[] = [];
  if (isJsonObject(output.artifact)) {
    delete data.artifact;
    artifacts.push(toArtifact(output.artifact, 'artifact', outputDir));
  }
  if (Array.isArray(output.artifacts) && output.artifacts.some(isJsonObject)) {
    delete data.artifacts;
    if (output.artifacts.length > MAX_LISTED_ARTIFACTS) {
      const message = `"artifacts" has ${output.artifacts.length} items, and the limit is ${MAX_LISTED_ARTIFACTS}.`;
      throw new PlugyardError('LIMIT_EXCEEDED', message, { hint: 'Hand over an archive, or use several calls.' });
    }
    artifacts.push(...output.artifacts.map((item, index) => toListed(item, `artifacts[${index}]`, outputDir)));
  }
  return { data, artifacts };
}

function toListed(item: Json, field: string, outputDir: string): Artifact {
  if (!isJsonObject(item)) throw invalid(field, 'is not an object');
  const isExtra = ([key, value]: [string, Json]): boolean =>
    !OWN_KEYS.includes(key) && !isJsonObject(value) && !Array.isArray(value);
  const extra = Object.fromEntries(Object.entries(item).filter(isExtra));
  const port = asText(item.output ?? null);
  if (port && !PORT_NAME.test(port)) {
    throw invalid(`${field}.output`, 'is not a name', 'Use a letter, then up to 63 letters, digits and underscores.');
  }
  return { ...toArtifact(item, field, outputDir), listed: { extra, ...(port && { port }) } };
}

function toArtifact({ url, headers, path, filename }: JsonObject, field: string, outputDir: string): Artifact {
  const name = asText(filename ?? null).trim();
  if (url) return { source: remoteSource(url, headers ?? {}, field), name: name || 'download' };
  if (typeof path !== 'string' || path === '') throw invalid(field, 'has neither "path" nor "url"');
  const file = resolveFileIn(outputDir, path);
  if (file) return { source: { path: file }, name: name || basename(path) };
  throw invalid(
    `${field}.path`,
    `(${truncate(path.replace(/\?.*/s, '?…'), 200)}) is not a file inside the output folder`,
    'Write the file under MOSAEL_PLUGIN_OUTPUT_DIR. A link to a file elsewhere does not count.',
  );
}

/** Neither the address nor a header is ever quoted: they are the credentials of the download. */
function remoteSource(url: Json, headers: Json, field: string): Artifact['source'] {
  if (typeof url !== 'string' || !URL.canParse(url) || !/^https?:$/.test(new URL(url).protocol)) {
    throw invalid(`${field}.url`, 'is not an http or https address');
  }
  if (!isJsonObject(headers)) throw invalid(`${field}.headers`, 'is not an object');
  return { url, headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, asText(value)])) };
}

function invalid(
  field: string,
  problem: string,
  hint = 'Give {"path": "file"}, or {"url": "https://…", "headers": {…}, "filename": "file"}.',
): PlugyardError {
  return new PlugyardError('REPLY_INVALID', `The script's ${field} ${problem}.`, { hint });
}
