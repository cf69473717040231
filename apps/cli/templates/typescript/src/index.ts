import type { PluginContext } from '../mercury-plugin.js';

/** Runs at every start. Whatever goes through `ctx` is undone at the stop; undo anything else in `ctx.onDispose`. */
export function activate(ctx: PluginContext): void {
  const greet = (name: string): string => `${String(ctx.settings.get('greeting'))}, ${name}!`;

  // Each tool and command must also be declared in mercury-plugin.json.
  ctx.tools.register({
    name: 'greet',
    inputSchema: {
      type: 'object',
      properties: { name: { type: 'string', description: 'Who to greet.', default: 'world' } },
    },
    execute: ({ name = 'world' }: { name?: string }) => greet(name),
  });
  ctx.commands.register({ name: '__COMMAND__', run: (text, { reply }) => reply(greet(text || 'world')) });
}
