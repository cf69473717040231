import { mkdir, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import {
  formatBytes,
  hasSystemCode,
  isJsonObject,
  type JsonObject,
  PlugyardError,
  type ToolSuccess,
} from '@plugyard/core';
import type { Host } from '@plugyard/host';
import type { Api } from '@plugyard/host-daemon/client';
import { localApi } from '@plugyard/host-daemon/local';
import type { DevHost } from '@plugyard/testing';
import { buildInput, splitWord } from '../commands/call-input.js';
import { pathToGrant } from '../commands/grants.js';
import { Session, UsageError } from '../session.js';
import { dim, lines, table } from '../terminal/layout.js';
import { grantsView } from '../views/plugins.js';
import { exampleCall } from '../views/tools.js';
import { splitWords } from './words.js';

const HELP = [
  ['TOOL key=value…', 'call a tool, as "plugyard call" does; or give it one JSON object'],
  ['/COMMAND text', 'run a slash command'],
  ['.tools', 'list the tools and commands'],
  ['.set KEY VALUE', 'change a setting or a secret'],
  ['.grant host|read|write VALUE', 'allow what the manifest cannot, such as a server on this machine'],
  ['.save NAME', 'write all that you have done as scenarios/NAME.yaml'],
  ['.reload', 'load the folder again'],
  ['.exit', 'leave, as Ctrl-D does; Ctrl-C first cancels a call'],
];

/** A session on the temporary host, so that the code which parses a call's arguments does not open the owner's. */
class TempSession extends Session {
  constructor(private readonly temp: Host) {
    super();
  }

  override async host(): Promise<Api> {
    return localApi(this.temp);
  }
}

/** What each line typed into `plugyard dev` does. */
export class DevPrompt {
  constructor(
    private readonly plugin: DevHost,
    private readonly dir: string,
    private readonly say: Session['say'],
  ) {}

  async greet(): Promise<void> {
    await this.#listTools();
    this.say('Saving a file reloads the plugin. Type .help for more.', dim);
  }

  async run(line: string, signal: AbortSignal): Promise<void> {
    const [first, rest] = splitFirst(line);
    await this.plugin.loaded;
    if (first.startsWith('.')) return this.#runDotCommand(first, rest);
    if (first.startsWith('/')) {
      const result = await this.plugin.command(first, rest, signal);
      this.say(result.replies, lines);
      if (!result.ok) throw PlugyardError.from(result.error);
    } else if (first) {
      await this.#call(first.replace(`${this.plugin.id}__`, ''), rest, signal);
    }
  }

  /** A tool or a command at the start of the line, and after a tool its fields. */
  async complete(line: string): Promise<[string[], string]> {
    const info = await this.plugin.host.plugins.info(this.plugin.id).catch(() => undefined);
    const { tools = [], commands = [] } = info ?? {};
    const typed = line.split(' ').at(-1) ?? '';
    const { properties } = tools.find(({ localName }) => line.startsWith(`${localName} `))?.inputSchema ?? {};
    const choices = line.includes(' ')
      ? Object.keys(isJsonObject(properties) ? properties : {}).map((key) => `${key}=`)
      : [
          ...tools.map(({ localName }) => localName),
          ...commands.map(({ name }) => `/${name}`),
          ...HELP.flatMap(([usage = '']) => /^\.\w+/.exec(usage) ?? []),
        ].map((word) => `${word} `);
    return [choices.filter((choice) => choice.startsWith(typed) && !/\p{Cc}/u.test(choice)), typed];
  }

  async #runDotCommand(name: string, rest: string): Promise<void> {
    const { plugin } = this;
    const [key, value] = splitFirst(rest);
    switch (name) {
      case '.tools':
        return this.#listTools();
      case '.set':
        return this.say(await plugin.set(key, value), String);
      case '.grant':
        if (!['host', 'read', 'write'].includes(key) || !value)
          throw new UsageError('Write: .grant host|read|write VALUE');
        return this.say(
          await plugin.grant(key === 'host' ? { hosts: [value] } : { [key]: [pathToGrant(value)] }),
          (held) => `Granted for this session.\n${grantsView(held)}`,
        );
      case '.save':
        return this.#save(rest);
      case '.reload':
        return plugin.reload();
      default:
        return this.say(HELP, table);
    }
  }

  async #listTools(): Promise<void> {
    const { tools, commands } = await this.plugin.host.plugins.info(this.plugin.id);
    const rows = [
      ...tools.map((tool) => [
        exampleCall(tool).replace(`plugyard call ${tool.name}`, () => tool.localName),
        tool.description,
      ]),
      ...commands.map(({ name, description }) => [`/${name}`, description]),
    ];
    this.say(rows, (shown) => table(shown.map(([call = '', description = '']) => [call, dim(description)])));
  }

  async #call(tool: string, rest: string, signal: AbortSignal): Promise<void> {
    const { host, id } = this.plugin;
    const isJson = rest.startsWith('{');
    const words = isJson ? [] : splitWords(rest);
    const input = await buildInput(new TempSession(host), `${id}__${tool}`, words, isJson ? rest : undefined);
    const result = await this.plugin.call(tool, input, this.#filesIn(words, input), signal);
    if (!result.ok) throw PlugyardError.from(result.error);
    this.say(result, resultView);
  }

  /** The `key=@FILE` words that became assets, with their paths as a scenario names them. */
  #filesIn(words: string[], input: JsonObject): Record<string, string> {
    const files = words
      .map(splitWord)
      .filter(({ key, text }) => text.startsWith('@') && typeof input[key] === 'string' && input[key] !== text);
    return Object.fromEntries(
      files.map(({ key, text }) => [key, relative(join(this.dir, 'scenarios'), text.slice(1))]),
    );
  }

  async #save(typed: string): Promise<void> {
    const name = typed.replace(/\.ya?ml$/, '');
    if (!/^[\p{L}\p{N}][\p{L}\p{N} _-]*$/u.test(name)) throw new UsageError('Give it a plain name: .save my-case');
    if (this.plugin.recording.isEmpty) throw new UsageError('There is nothing to save. Call a tool first.');
    const file = join(this.dir, 'scenarios', `${name.replaceAll(' ', '-')}.yaml`);
    await mkdir(join(this.dir, 'scenarios'), { recursive: true });
    await writeFile(file, this.plugin.recording.toYaml(name), { flag: 'wx' }).catch((error: unknown) => {
      throw hasSystemCode(error, 'EEXIST')
        ? new PlugyardError('ALREADY_EXISTS', `${file} exists. Choose another name.`)
        : error;
    });
    this.say(
      `Saved ${file}. It holds your grants, and what the plugin answered and fetched, so read it before you commit it.`,
      String,
    );
  }
}

function splitFirst(text: string): [first: string, rest: string] {
  const [, first = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(text) ?? [];
  return [first, rest];
}

function resultView({ text, images = [], assets = [] }: ToolSuccess): string {
  return lines(
    text,
    images.map(({ mimeType, data }) => dim(`[${mimeType}, ${formatBytes(Buffer.byteLength(data, 'base64'))}]`)),
    assets.map(({ name, size }) => dim(`[${name}, ${formatBytes(size)}]`)),
  );
}
