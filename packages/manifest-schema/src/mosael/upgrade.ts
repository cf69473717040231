import { isJsonObject, type JsonObject } from '@plugyard/core';
import type { Path } from '../source-text.js';

/**
 * Moves the keys of Mosael's older shapes to today's places, in memory. Returns a function that maps a new path back to
 * the one in the file. A key whose new place is taken stays, and is then an unknown key.
 */
export function upgrade(manifest: JsonObject): (path: Path) => Path {
  const origins = new Map<string, Path>();
  const move = (from: string[], holder: JsonObject, section: string, key: string): void => {
    const name = from.at(-1) ?? '';
    const value = holder[name];
    if (value === undefined) return;
    const target = (manifest[section] ??= {});
    if (!isJsonObject(target) || key in target) return;
    target[key] = value;
    delete holder[name];
    origins.set(`${section}.${key}`, from);
  };

  const { mcp, tools } = manifest;
  for (const key of ['kind', 'entry']) move([key], manifest, 'runtime', key);
  if (isJsonObject(mcp)) {
    for (const key of Object.keys(mcp)) move(['mcp', key], mcp, 'runtime', key);
    if (Object.keys(mcp).length === 0) delete manifest.mcp;
  }
  move(['credentials'], manifest, 'instance', 'credentials');
  if (Array.isArray(tools)) {
    manifest.tools = { expose: 'all', declare: tools };
    origins.set('tools.declare', ['tools']);
  }

  return (path) => {
    const origin = origins.get(path.slice(0, 2).join('.'));
    return origin ? [...origin, ...path.slice(2)] : path;
  };
}
