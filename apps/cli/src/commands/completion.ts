import { Argument, type Command } from 'commander';
import { SCRIPTS } from '../completion/scripts.js';
import type { Session } from '../session.js';
import { withExamples } from './help.js';

export function addCompletionCommands(program: Command, session: Session): void {
  withExamples(
    program.command('completion'),
    'eval "$(plugyard completion bash)"    # in ~/.bashrc',
    'eval "$(plugyard completion zsh)"     # in ~/.zshrc, after compinit',
    'plugyard completion fish > ~/.config/fish/completions/plugyard.fish',
  )
    .description('print the script that completes commands, plugin ids and tool names')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .action((shell: keyof typeof SCRIPTS) => session.report({ script: SCRIPTS[shell] }, ({ script }) => script));

  program
    .command('__complete', { hidden: true })
    .argument('<words...>')
    .action(async (words: string[]) => {
      const { suggest } = await import('../completion/suggest.js');
      session.write(await suggest(program, words, session));
    });
}
