import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from './programs.js';

/** Providers shrink larger pictures themselves, and the model's positions would then miss. */
const MAX_PICTURE = { width: 1568, height: 768 };
/** Ending xdotool could leave a key held down, so a stop takes effect between pieces of the text. */
const TYPED_AT_ONCE = /(?<ascii>\p{ASCII}{1,40})|(?<capital>\p{Lu})|[^\p{ASCII}\p{Lu}]{1,10}/gu;
/**
 * xdotool borrows a key for a character that is not on the keyboard, and gives it back after its delay. A program that
 * is busy for that long misses the character. So characters beyond ASCII get a longer delay, out of a total for the call.
 */
const DELAY_MS = { usual: 12, longest: 400, total: 10_000 };

export const BUTTONS = { left: 1, middle: 2, right: 3 };
export const WHEEL = { up: 4, down: 5, left: 6, right: 7 };

/** The size of the screen's picture, and the screen's pixels for each of its own. */
export interface View {
  width: number;
  height: number;
  scale: number;
}

export function unsupportedReason(): string | undefined {
  const { DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_TYPE } = process.env;
  const needs = 'This plugin needs Linux with X11';
  if (process.platform !== 'linux') return `${needs}, and this system is ${process.platform}.`;
  // XWayland sets DISPLAY too, but shows only its own windows.
  if (XDG_SESSION_TYPE === 'wayland' || WAYLAND_DISPLAY)
    return `${needs}, and this is Wayland. Log in to an Xorg session.`;
  return DISPLAY ? undefined : `${needs}, and there is no display. Start the host from your desktop session.`;
}

export async function measure(): Promise<View> {
  // The root window spans all monitors.
  const { stdout } = await run('xdotool', ['search', '--maxdepth', 0, '--name', '', 'getwindowgeometry']);
  const [, width = 0, height = 0] = /Geometry: (\d+)x(\d+)/.exec(stdout)?.map(Number) ?? [];
  const scale = Math.max(1, width / MAX_PICTURE.width, height / MAX_PICTURE.height);
  return { width: Math.round(width / scale), height: Math.round(height / scale), scale };
}

/** A JPEG of the whole screen, with the pointer. */
export async function capture({ width, height }: View): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'screen-'));
  try {
    await run('scrot', [
      '--silent',
      '--pointer',
      '--quality',
      85,
      '--thumb',
      `${width}x${height}`,
      join(folder, 'screen.jpg'),
    ]);
    return await readFile(join(folder, 'screen-thumb.jpg'));
  } finally {
    await rm(folder, { recursive: true });
  }
}

export async function moveTo({ x, y }: { x: number; y: number }, { width, height, scale }: View): Promise<void> {
  if (x >= width || y >= height) throw new Error(`(${x}, ${y}) is outside the picture, which is ${width} × ${height}.`);
  await run('xdotool', ['mousemove', Math.round(x * scale), Math.round(y * scale)]);
}

export async function click(button: number, times: number): Promise<void> {
  await run('xdotool', ['click', '--repeat', times, '--delay', 50, button]);
}

export async function type(text: string, signal: AbortSignal): Promise<void> {
  const beyondAscii = text.match(/\P{ASCII}/gu)?.length ?? 0;
  const longDelay = Math.max(DELAY_MS.usual, Math.min(DELAY_MS.longest, Math.floor(DELAY_MS.total / beyondAscii)));
  // xdotool types "\n" as Linefeed, which most programs ignore, and "\r" as Return.
  for (const { 0: input, groups } of text.replace(/\r?\n/g, '\r').matchAll(TYPED_AT_ONCE)) {
    signal.throwIfAborted();
    const delay = groups?.ascii ? DELAY_MS.usual : longDelay;
    // It also leaves out Shift for a capital that is not on the keyboard, so that É would come out as é.
    if (groups?.capital) await press(`shift+U${input.codePointAt(0)?.toString(16).padStart(4, '0')}`, delay);
    else await run('xdotool', ['type', '--delay', delay, '--file', '-'], { input });
  }
}

export async function press(keys: string, delay = DELAY_MS.usual): Promise<void> {
  const { stderr } = await run('xdotool', ['key', '--delay', delay, keys]);
  if (stderr.includes('No such key name'))
    throw new Error(
      `"${keys}" names a key that X11 does not know. Names are like Return, BackSpace, Page_Down and F5.`,
    );
}
