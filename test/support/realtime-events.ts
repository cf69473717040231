import type { RealtimeClientEvent, RealtimeSessionCreateRequest } from 'openai/resources/realtime/realtime';
import { z } from 'zod';

/** The names in the `openai` package's types that have no shutdown date. */
export const MODELS: RealtimeSessionCreateRequest['model'][] = [
  'gpt-realtime-1.5',
  'gpt-realtime-2.1',
  'gpt-realtime-2.1-mini',
];
const TRANSCRIPTION_MODELS = ['gpt-transcribe'] as const; // The other two cannot be used with turn detection.
const VOICES = ['alloy', 'ash', 'ballad', 'coral', 'echo', 'sage', 'shimmer', 'verse', 'marin', 'cedar'] as const;

const some = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();
const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), event_id: z.string().max(512).optional(), ...shape });

const format = z.strictObject({ type: z.literal('audio/pcm'), rate: z.literal(24_000) });
const tool = z.strictObject({
  type: z.literal('function'),
  name: z.string().regex(/^[\w-]{1,64}$/),
  description: z.string().optional(),
  parameters: z.looseObject({ type: z.literal('object') }),
});
const item = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('function_call_output'), call_id: z.string(), output: z.string() }),
  z.strictObject({
    type: z.literal('message'),
    role: z.literal('system'),
    content: z.array(z.strictObject({ type: z.literal('input_text'), text: z.string() })),
  }),
]);
const turnDetection = some({
  create_response: z.boolean(),
  interrupt_response: z.boolean(),
  silence_duration_ms: z.int().min(0),
}).extend({ type: z.literal('server_vad') });

/** The part of the API that the stand-in plays. The compiler checks that it accepts nothing that OpenAI's types do not. */
export const clientEvent = z.discriminatedUnion('type', [
  event('session.update', {
    session: some({
      instructions: z.string(),
      tools: z.array(tool),
      audio: some({
        input: some({
          format,
          transcription: some({ model: z.enum(TRANSCRIPTION_MODELS) }),
          turn_detection: turnDetection,
        }),
        output: some({ format, voice: z.enum(VOICES) }),
      }),
    }).extend({ type: z.literal('realtime') }),
  }),
  event('input_audio_buffer.append', { audio: z.base64().min(1) }),
  event('response.create', {
    response: some({
      instructions: z.string(),
      input: z.array(item),
      tool_choice: z.enum(['auto', 'none']),
    }).optional(),
  }),
  event('response.cancel', {}),
  event('conversation.item.create', { item }),
  event('conversation.item.delete', { item_id: z.string() }),
  event('conversation.item.truncate', {
    item_id: z.string(),
    content_index: z.literal(0),
    audio_end_ms: z.int().min(0),
  }),
]) satisfies z.ZodType<RealtimeClientEvent>;

export type ClientEvent = z.output<typeof clientEvent>;
