import { setTimeout as sleep } from 'node:timers/promises';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { BUTTONS, capture, click, measure, moveTo, press, type View, type, WHEEL } from './x11.js';

/** Lets the window redraw before its picture is taken. */
const REDRAW_MS = 300;

const position = { x: z.int().min(0), y: z.int().min(0) };
const inputs = {
  click: {
    ...position,
    button: z.enum(['left', 'middle', 'right']).default('left'),
    count: z.int().min(1).max(3).default(1),
  },
  type: { text: z.string().min(1).max(5000).describe('A line break presses Return.') },
  key: {
    keys: z
      .string()
      .regex(/^\w+(\+\w+)*$/)
      .describe('X11 key names, joined by "+".'),
  },
  scroll: {
    ...position,
    direction: z.enum(['up', 'down', 'left', 'right']),
    notches: z.int().min(1).max(50).default(3),
  },
};

export function registerScreenTools(mcp: McpServer, assertAllowed: () => void): void {
  let lastAction: Promise<unknown> = Promise.resolve();

  /** Acts, then looks. A model may ask for several actions at once, but there is one mouse and one keyboard. */
  function act(signal: AbortSignal, report: string, action?: (view: View) => Promise<void>): Promise<CallToolResult> {
    const result = lastAction.then(async (): Promise<CallToolResult> => {
      assertAllowed();
      const view = await measure();
      signal.throwIfAborted();
      await action?.(view).then(() => sleep(REDRAW_MS));
      return {
        content: [
          { type: 'text', text: `${report} The picture is ${view.width} × ${view.height}.` },
          { type: 'image', mimeType: 'image/jpeg', data: (await capture(view)).toString('base64') },
        ],
      };
    });
    lastAction = result.catch(() => {});
    return result;
  }

  mcp.registerTool('screenshot', {}, ({ signal }) => act(signal, 'This is the screen.'));
  mcp.registerTool('move', { inputSchema: position }, ({ x, y }, { signal }) =>
    act(signal, `Moved to (${x}, ${y}).`, (view) => moveTo({ x, y }, view)),
  );
  mcp.registerTool('click', { inputSchema: inputs.click }, ({ x, y, button, count }, { signal }) =>
    act(signal, `Clicked at (${x}, ${y}).`, async (view) => {
      await moveTo({ x, y }, view);
      await click(BUTTONS[button], count);
    }),
  );
  mcp.registerTool('scroll', { inputSchema: inputs.scroll }, ({ x, y, direction, notches }, { signal }) =>
    act(signal, `Scrolled ${direction}.`, async (view) => {
      await moveTo({ x, y }, view);
      await click(WHEEL[direction], notches);
    }),
  );
  mcp.registerTool('type', { inputSchema: inputs.type }, ({ text }, { signal }) =>
    act(signal, 'Typed the text.', () => type(text, signal)),
  );
  mcp.registerTool('key', { inputSchema: inputs.key }, ({ keys }, { signal }) =>
    act(signal, `Pressed ${keys}.`, () => press(keys)),
  );
}
