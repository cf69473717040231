import { type ClientName, clientOf, type LocalServer, type RemoteServer } from '@plugyard/client-configs/clients';
import { type JsonObject, PlugyardError } from '@plugyard/core';
import type { TokenScope } from './access/tokens.js';
import { type McpView, viewParameters } from './mcp-view.js';

/** Leaves room for the longest prefix that a client adds, `mcp__plugyard__`, within a model's 64 characters. */
const NAME_LENGTH = 48;
const ON_THE_PATH: LocalServer = { command: 'plugyard', args: [] };

export interface ServerOptions extends McpView {
  /** What starts the CLI. Default: the one that runs the daemon. */
  program?: LocalServer;
}

export interface SnippetOptions extends ServerOptions {
  /** The daemon's address. With it, the client connects over HTTP, and a token is issued in the client's name. */
  origin?: string;
  /** Where the client's file is looked up. Default: this process's environment. */
  env?: Record<string, string>;
}

export interface Snippet {
  settings: JsonObject;
  /** `settings` in the syntax of the client's file. */
  text: string;
  /** The user's settings file, which may not exist yet. */
  file: string;
}

/** How an editor or an agent reaches Plugyard. */
export interface ClientsApi {
  /** The command that serves MCP on stdio, as `imports.switch` takes it. */
  server(options?: ServerOptions): Promise<LocalServer>;
  /** What to add to a client's settings. */
  snippet(client: ClientName, options?: SnippetOptions): Promise<Snippet>;
}

interface TokenIssuer {
  create(name: string, scope: TokenScope): Promise<{ token: string }>;
}

export function clientsApi(tokens: TokenIssuer, ownProgram = ON_THE_PATH): ClientsApi {
  const parametersOf = (view: McpView): URLSearchParams =>
    viewParameters({ ...view, maxNameLength: view.maxNameLength ?? NAME_LENGTH });

  function localServer({ program = ownProgram, ...view }: ServerOptions = {}): LocalServer {
    const options = [...parametersOf(view)].map(([name, value]) => `--${name}=${value}`);
    return { ...program, args: [...program.args, 'mcp', ...options] };
  }

  async function remoteServer(client: ClientName, origin: string, view: McpView): Promise<RemoteServer> {
    const { label, isLocalOnly } = clientOf(client);
    if (isLocalOnly) {
      throw new PlugyardError('INPUT_INVALID', `${label} cannot send a token over HTTP from its settings file.`, {
        hint: 'Connect it by a command.',
      });
    }
    const { token } = await tokens.create(client, { showsForms: true });
    return { url: `${origin}/mcp?${parametersOf(view).toString()}`, headers: { Authorization: `Bearer ${token}` } };
  }

  return {
    server: async (options) => localServer(options),
    async snippet(client, { origin, env, ...options } = {}) {
      const { configPaths, snippetFor } = await import('@plugyard/client-configs');
      const server = origin ? await remoteServer(client, origin, options) : localServer(options);
      const [file = ''] = configPaths(client, { cwd: process.cwd(), env: env ?? process.env });
      return { ...snippetFor(client, 'plugyard', server), file };
    },
  };
}
