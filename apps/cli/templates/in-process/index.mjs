// @ts-check

/**
 * Runs at every start. Whatever goes through `ctx` is undone at the stop; undo anything else in `ctx.onDispose`.
 * @param {import('./mercury-plugin').PluginContext} ctx
 */
export function activate(ctx) {
  /** @param {string} name */
  const greet = (name) => `${ctx.settings.get('greeting')}, ${name}!`;

  // Each tool and command must also be declared in mercury-plugin.json.
  ctx.tools.register({
    name: 'greet',
    inputSchema: {
      type: 'object',
      properties: { name: { type: 'string', description: 'Who to greet.', default: 'world' } },
    },
    execute: ({ name = 'world' }) => greet(name),
  });
  ctx.commands.register({ name: '__COMMAND__', run: (text, { reply }) => reply(greet(text || 'world')) });
}
