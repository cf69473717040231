import { writeFile } from 'node:fs/promises';
import {
  type Caller,
  type ContentBlock,
  formatBytes,
  type InstanceContent,
  PlugyardError,
  type ResourceContents,
} from '@plugyard/core';
import type { Command } from 'commander';
import { type Session, UsageError } from '../session.js';
import { dim, table } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';
import { printText } from './call.js';
import { withExamples } from './help.js';

const MAX_DESCRIPTION_LENGTH = 100;

export function addContentCommands(program: Command, session: Session): void {
  const owner = (): Caller => ({ role: 'owner', name: 'cli', signal: session.signal });

  async function list(id: string | undefined): Promise<InstanceContent[]> {
    const host = await session.host();
    if (id === undefined) return host.content.list(owner());
    // Waits for a plugin that is still starting, and names the mistake in an unknown id.
    await host.tools.overview(id);
    return host.content.list({ ...owner(), instances: [id] });
  }

  const prompts = withExamples(program.command('prompts'), 'plugyard prompts', 'plugyard prompts get git review pr=12')
    .description("list MCP servers' prompts")
    .argument('[id]', "only this plugin's")
    .action(async (id: string | undefined) => {
      const found = (await list(id)).flatMap(({ instance, prompts }) => prompts.map((one) => ({ instance, ...one })));
      const rows = found.map(({ instance, name, arguments: args = [], description }) => {
        const usage = args.map((arg) => (arg.required ? `${arg.name}=` : `[${arg.name}=]`));
        return [instance, oneLine(name), oneLine(usage.join(' ')), brief(description)];
      });
      session.report(found, () =>
        rows.length > 0 ? table(rows, ['PLUGIN', 'PROMPT', 'ARGUMENTS', '']) : 'No prompts.',
      );
    });

  prompts
    .command('get')
    .description('fill in a prompt, and print its messages')
    .argument('<id>')
    .argument('<name>')
    .argument('[key=value...]')
    .action(async (id: string, name: string, words: string[]) => {
      const result = await (await session.host()).content.getPrompt(id, name, toArguments(words), owner());
      if (session.isJson) return session.report(result, () => '');
      printText(session, result.messages.map(({ role, content }) => `${role}: ${blockText(content)}`).join('\n\n'));
    });

  const resources = withExamples(
    program.command('resources'),
    'plugyard resources',
    'plugyard resources read notes notes://today',
  )
    .description("list MCP servers' resources, and the templates for others")
    .argument('[id]', "only this plugin's")
    .action(async (id: string | undefined) => {
      const found = (await list(id)).flatMap(({ instance, resources, templates }) =>
        [...resources, ...templates].map((one) => ({ instance, ...one })),
      );
      const rows = found.map((one) => [
        one.instance,
        oneLine('uri' in one ? one.uri : one.uriTemplate),
        oneLine(one.mimeType ?? ''),
        brief(one.description ?? one.name),
      ]);
      session.report(found, () => (rows.length > 0 ? table(rows, ['PLUGIN', 'ADDRESS', 'TYPE', '']) : 'No resources.'));
    });

  resources
    .command('read')
    .description('print a resource, or a link from a result')
    .argument('<id>')
    .argument('<uri>')
    .option('-o, --output <file>', 'write it to a new file, as a binary resource needs')
    .action(async (id: string, uri: string, { output }: { output?: string }) => {
      const result = await (await session.host()).content.readResource(id, uri, owner());
      if (output !== undefined) await save(result.contents, output);
      if (session.isJson || output !== undefined) return session.report(result, () => `Wrote ${output}.`);
      printText(session, result.contents.map((one) => contentsText(one, ' Pass --output FILE to keep it.')).join('\n'));
    });
}

function toArguments(words: string[]): Record<string, string> {
  const entries = words.map((word) => {
    const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    if (key === undefined) throw new UsageError(`"${word}" is no argument.`, 'Write each as key=value.');
    return [key, value] as const;
  });
  return Object.fromEntries(entries);
}

async function save(contents: ResourceContents[], file: string): Promise<void> {
  const [only, ...others] = contents;
  if (!only || others.length > 0) {
    throw new PlugyardError('INPUT_INVALID', `The resource has ${contents.length} parts, and a file takes one.`, {
      hint: 'Read it with --json, or read each part by its own address.',
    });
  }
  const bytes = only.text ?? Buffer.from(only.blob ?? '', 'base64');
  await writeFile(file, bytes, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EEXIST')
      throw new PlugyardError('ALREADY_EXISTS', `${file} exists already.`, { hint: 'Choose another name.' });
    if (error.code === 'ENOENT')
      throw new PlugyardError('NOT_FOUND', `The folder of ${file} does not exist.`, { hint: 'Make it first.' });
    throw error;
  });
}

function blockText(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource') return contentsText(block.resource);
  return block.type === 'resource_link' ? block.uri : binaryNote(block.mimeType, block.data);
}

function contentsText({ text, blob = '', mimeType = 'binary' }: ResourceContents, advice = ''): string {
  return text ?? binaryNote(mimeType, blob) + advice;
}

function binaryNote(mimeType: string, base64: string): string {
  return `[${mimeType}, ${formatBytes(Buffer.byteLength(base64, 'base64'))}]`;
}

function brief(text = ''): string {
  return dim(oneLine(text).slice(0, MAX_DESCRIPTION_LENGTH));
}
