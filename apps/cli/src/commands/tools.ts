import type { ToolSwitch } from '@plugyard/host';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { lines, yellow } from '../terminal/layout.js';
import { toolMode, toolsView } from '../views/tools.js';
import { parseCount, withExamples } from './help.js';

const SWITCHES: Record<ToolSwitch, string> = {
  on: 'let agents see a tool',
  off: 'hide a tool from agents',
  allow: 'let agents run a tool without asking you',
  ask: 'have agents ask you again',
};

export function addToolCommands(program: Command, session: Session): void {
  const tools = withExamples(
    program.command('tools'),
    'plugyard tools',
    'plugyard tools weather__forecast',
    'plugyard tools off weather__forecast',
    "plugyard tools allow 'github__get_*'",
  )
    .description('list tools, each with an example call')
    .argument('[name]', 'one plugin or one tool, in more detail')
    .action(async (name: string | undefined) => {
      const host = await session.host();
      const found = name?.includes('__') ? [await host.tools.get(name)] : await host.tools.overview(name);
      const none = name
        ? `${name} has no tools that can run now. See why with: plugyard plugins info ${name}`
        : 'No tool can run now. See what is installed, and what it needs, with: plugyard plugins list';
      const late =
        name || session.isJson ? [] : (await host.plugins.list()).filter(({ status }) => status === 'starting');
      const notes = late.map(({ id }) => yellow(`${id} is still starting. To wait for it: plugyard tools ${id}`));
      session.report(found, (shown) => lines(toolsView(shown, name !== undefined), notes) || none);
    });

  withExamples(tools.command('search'), 'plugyard tools search "create an issue"')
    .description('find tools by keywords, best first')
    .argument('<text...>')
    .option('-n, --limit <count>', 'how many', parseCount, 10)
    .action(async (words: string[], { limit }: { limit?: number }) => {
      const host = await session.host();
      const found = await host.tools.search(words.join(' '), { limit }, { role: 'owner' });
      const statuses = await Promise.all(found.map(({ name }) => host.tools.get(name)));
      const none = 'No tool matches. Try other words, or list them all with: plugyard tools';
      session.report(found, () => toolsView(statuses, false) || none);
    });

  withExamples(tools.command('timeout'), 'plugyard tools timeout ci__build 900')
    .description("give a tool a time limit of its own, or go back to its plugin's")
    .argument('<name>')
    .argument('[seconds]', 'how long a call may go without an answer or progress', parseCount)
    .action(async (name: string, seconds: number | undefined) => {
      session.report(await (await session.host()).tools.setTimeout(name, seconds), (tool) =>
        tool.timeoutSeconds ? `${tool.name}: ${tool.timeoutSeconds} s` : `${tool.name}: its plugin's limit`,
      );
    });

  for (const position of Object.keys(SWITCHES) as ToolSwitch[]) {
    tools
      .command(position)
      .description(SWITCHES[position])
      .argument('<name>', "a tool, a plugin's id for all of its tools, or a pattern such as 'github__get_*'")
      .action(async (name: string) => {
        const host = await session.host();
        const isOneTool = name.includes('__') && !name.includes('*');
        const set = await (isOneTool ? host.tools.set(name, position) : host.tools.setMatching(name, position));
        session.report(set, (shown) => lines([shown].flat().map((tool) => `${tool.name}: ${toolMode(tool)}`)));
      });
  }
}
