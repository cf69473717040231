import { existsSync } from 'node:fs';
import { isJsonObject } from '@plugyard/core';
import type { Api } from '@plugyard/host-daemon/client';
import { hostOptions, type Session } from '../session.js';

export type Suggestion = [value: string, description?: string];

type Source = (host: Api, given: string[]) => Promise<Suggestion[]>;

const pluginIds: Source = async (host) =>
  (await host.plugins.list()).map((plugin) => [plugin.id, 'name' in plugin ? plugin.name : plugin.detail]);

const toolNames: Source = async (host) => (await host.tools.overview()).map((tool) => [tool.name, tool.description]);

const commandNames: Source = async (host) => (await host.commands.list()).map((each) => [each.name, each.description]);

const settingKeys: Source = async (host, [id = '']) =>
  (await host.plugins.info(id)).settings.map((field) => [field.key, field.label]);

const inputKeys: Source = async (host, [tool = '', ...pairs]) => {
  const { properties } = (await host.tools.get(tool)).inputSchema;
  const keys = Object.keys(isJsonObject(properties) ? properties : {}).map((key) => `${key}=`);
  return keys.filter((key) => !pairs.some((pair) => pair.startsWith(key))).map((key) => [key]);
};

/** By `COMMAND <ARGUMENT>`, as the help names them. */
const SOURCES: [slot: RegExp, source: Source][] = [
  [/^(plugins (?!init)\w+|secrets \w+|instances remove) <id>$|<plugin>$|^tools <name>$/, pluginIds],
  [/^(call <tool>|tools( \w+)? <name>)$/, toolNames],
  [/^call <key=value>$/, inputKeys],
  [/^command <name>$/, commandNames],
  [/^plugins set <key>$/, settingKeys],
];

/** The names from the owner's home that fit an argument. Completion never creates a home. */
export async function installedNames(slot: string, given: string[], session: Session): Promise<Suggestion[]> {
  const sources = SOURCES.filter(([pattern]) => pattern.test(slot));
  if (sources.length === 0 || !existsSync(hostOptions().home)) return [];
  const host = await session.host();
  return (await Promise.all(sources.map(([, source]) => source(host, given)))).flat();
}
