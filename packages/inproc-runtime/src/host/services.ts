// The host's side of `ctx.owner` and `ctx.models`. The permissions are checked here, out of the plugin's reach.
import {
  type Json,
  type JsonObject,
  type Launch,
  type ModelAnswer,
  type OwnerAnswer,
  type OwnerQuestion,
  PlugyardError,
  systemClock,
  type ToolImage,
  untilAborted,
} from '@plugyard/core';
import { readChoice, readList, readNumber, readObject, readText } from './fields.js';

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
const MAX_IMAGE_MIB = 5;
const MAX_TITLE_LENGTH = 200;
const MAX_PROMPT_LENGTH = 2000;
const MAX_LINK_LENGTH = 8000;

export async function askOwner(launch: Launch, params: JsonObject, signal: AbortSignal): Promise<OwnerAnswer> {
  requirePermission(launch, 'askOwner', 'ctx.owner.ask');
  const question: OwnerQuestion = {
    title: readText(params.title, 'title', MAX_TITLE_LENGTH),
    prompt: readText(params.prompt, 'prompt', MAX_PROMPT_LENGTH),
    answer: readChoice(params.answer ?? 'text', 'answer', ['text', 'done']),
    ...(params.media ? { media: readImage(params.media, 'media') } : {}),
    ...(params.link ? { link: readLink(params.link) } : {}),
  };
  const minutes = Math.min(Math.max(readNumber(params.timeoutMinutes ?? 5, 'timeoutMinutes'), 1), 30);
  if (!launch.services?.askOwner) return { status: 'unavailable' };

  const wanted = new AbortController();
  const giveUp = (): void => wanted.abort();
  const clearTimer = systemClock.after(minutes * 60_000, giveUp);
  signal.addEventListener('abort', giveUp);
  try {
    return await untilAborted(launch.services.askOwner(question, wanted.signal), wanted.signal);
  } catch (error) {
    if (!wanted.signal.aborted) throw error;
    return { status: signal.aborted ? 'cancelled' : 'expired' };
  } finally {
    clearTimer();
  }
}

export async function lookAt(launch: Launch, params: JsonObject, signal: AbortSignal): Promise<ModelAnswer | null> {
  requirePermission(launch, 'useModels', 'ctx.models.lookAt');
  const prompt = readText(params.prompt, 'prompt', MAX_PROMPT_LENGTH);
  const image = readImage(params.image, 'image');
  const exclude = readList(params.exclude ?? [], 'exclude').map((name) => readText(name, 'exclude'));
  const maxModels = typeof params.maxModels === 'number' ? Math.max(params.maxModels, 1) : undefined;
  if (!launch.services?.lookAt) return null;
  const answer = await untilAborted(launch.services.lookAt({ prompt, image, exclude, maxModels }, signal), signal);
  return answer && !exclude.includes(answer.provider) ? answer : null;
}

function requirePermission({ plugin }: Launch, permission: 'askOwner' | 'useModels', member: string): void {
  if (plugin.permissions[permission]) return;
  throw new PlugyardError('NOT_ALLOWED', `${member} needs the ${permission} permission.`, {
    hint: `Add "${permission}": true under "permissions" in mercury-plugin.json.`,
  });
}

function readImage(value: Json | undefined, name: string): ToolImage {
  const image = readObject(value, name);
  const mimeType = readChoice(image.mimeType, `${name}.mimeType`, IMAGE_TYPES);
  const bytes = Buffer.from(readText(image.data, `${name}.data`), 'base64');
  if (bytes.length > MAX_IMAGE_MIB * 2 ** 20) throw new TypeError(`\`${name}\` is over ${MAX_IMAGE_MIB} MiB.`);
  return { mimeType, data: bytes.toString('base64') };
}

function readLink(value: Json): string {
  const link = readText(value, 'link');
  if (link.length <= MAX_LINK_LENGTH && /^https?:\/\//i.test(link) && URL.canParse(link)) return new URL(link).href;
  throw new TypeError(`\`link\` must be an http or https address of at most ${MAX_LINK_LENGTH} characters.`);
}
