import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { z } from 'zod';
import { messageOf } from './errors.js';

type Params = Record<string, unknown>;

/** An MCP server on stdio that also carries `mercury/*` messages. Stdout is the protocol, so log to stderr. */
export class Connection {
  /** For `registerTool`. */
  readonly mcp: McpServer;

  constructor({ id, version }: { id: string; version: string }) {
    // Hosts list the tools of a plugin that has none too, and the SDK answers that only once a tool was registered.
    this.mcp = new McpServer({ name: id, version });
    this.mcp.registerTool('none', {}, () => ({ content: [] })).remove();
  }

  /** Resolves after the handshake. Register handlers before it, and send after it. The process ends with its stdin. */
  async open(): Promise<void> {
    process.stdin.on('end', () => process.exit());
    const initialized = new Promise<void>((resolve) => (this.mcp.server.oninitialized = resolve));
    await this.mcp.connect(new StdioServerTransport());
    await initialized;
  }

  notify(method: string, params: Params): void {
    this.mcp.server.notification({ method, params }).catch((error) => console.error(`${method}: ${messageOf(error)}`));
  }

  request<Result extends z.ZodType>(
    method: string,
    params: Params,
    result: Result,
    options: RequestOptions & { timeout: number },
  ): Promise<z.output<Result>> {
    return this.mcp.server.request({ method, params }, result, options) as Promise<z.output<Result>>;
  }

  onRequest<P extends Params>(
    method: string,
    params: z.ZodType<P>,
    handle: (params: P) => Params | void | Promise<Params | void>,
  ): void {
    this.mcp.server.setRequestHandler(
      envelope(method),
      async (request) => (await handle(parse(params, request))) ?? {},
    );
  }

  onNotification<P extends Params>(method: string, params: z.ZodType<P>, handle: (params: P) => unknown): void {
    this.mcp.server.setNotificationHandler(envelope(method), async (notification) => {
      try {
        await handle(parse(params, notification));
      } catch (error) {
        console.error(`${method}: ${messageOf(error)}`);
      }
    });
  }
}

function envelope(method: string): z.ZodObject<{ method: z.ZodLiteral<string>; params: z.ZodOptional<z.ZodUnknown> }> {
  return z.object({ method: z.literal(method), params: z.unknown().optional() });
}

function parse<P>(schema: z.ZodType<P>, { params }: { params?: unknown }): P {
  const parsed = schema.safeParse(params ?? {});
  if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
  return parsed.data;
}
