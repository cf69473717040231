import type { IncomingMessage } from 'node:http';
import type { ConversationItem, RealtimeResponse, RealtimeServerEvent } from 'openai/resources/realtime/realtime';
import type { WebSocket } from 'ws';
import { type ClientEvent, clientEvent, MODELS } from './realtime-events.ts';

export const API_KEY = 'sk-test-realtime-key';
const BYTES_PER_MS = 48;
const FRAME_MS = 20;
const PREFIX_PADDING_MS = 300;

type Unsent<Event = RealtimeServerEvent> = Event extends unknown ? Omit<Event, 'event_id'> : never;
type Sent<Type extends ClientEvent['type']> = Extract<ClientEvent, { type: Type }>;
type Reply = { say?: string; tool?: string; input?: object; failWith?: string };
/** `text` is the owner's words, a tool's output, a note or a speech. */
type Entry = { id: string; kind: 'owner' | 'call' | 'output' | 'note' | 'speech'; text: string; audioMs?: number };

/** What a test decides and observes, across sessions. The stand-in recognises no speech, and has no model. */
export class Script {
  /** What the next sounds are transcribed as: `null` fails. While it is empty, sound is taken for background noise. */
  readonly utterances: { words: string | null; notBeforeMs: number }[] = [];
  readonly received: ClientEvent[] = [];
  readonly spoken: string[] = [];
  readonly refusals: string[] = [];
  /** By default the model passes the owner's words on, and says what comes back. */
  model = ({ kind, text }: Entry): Reply =>
    kind === 'owner' ? { tool: 'ask_mercury', input: { question: text } } : { say: text };
  readOut = (text: string): string => text;
  speechMs = 100;
  /** Responses stay in progress until they are cancelled. */
  isSlow = false;
}

/** One connection, with the events, defaults and refusals that the `openai` package's types describe. */
export class RealtimeSession {
  readonly model: string;
  config: Sent<'session.update'>['session'] = { type: 'realtime' };
  receivedMs = 0;
  readonly #socket: WebSocket;
  readonly #script: Script;
  #conversation: Entry[] = [];
  #active: RealtimeResponse | undefined;
  #audio = Buffer.alloc(0);
  #speechId: string | undefined;
  #pauseMs = Infinity;

  constructor(socket: WebSocket, { url = '', headers }: IncomingMessage, script: Script) {
    this.#socket = socket;
    this.#script = script;
    this.model = new URL(url, 'http://localhost').searchParams.get('model') ?? '';
    socket.on('error', () => {});
    if (headers.authorization !== `Bearer ${API_KEY}`) {
      this.closeWith('invalid_api_key', `Incorrect API key provided: ${headers.authorization?.slice(7, 15)}***.`);
    } else if (!MODELS.includes(this.model)) {
      this.closeWith('model_not_found', `The model \`${this.model}\` does not exist.`);
    } else {
      socket.on('message', (data: Buffer) => this.#receive(JSON.parse(data.toString())));
      this.#send({ type: 'session.created', session: this.config });
    }
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  closeWith(code: string, message: string): void {
    this.#send({ type: 'error', error: { type: 'invalid_request_error', code, message } });
    this.#socket.close(1001);
  }

  #receive(json: { event_id?: string }): void {
    const { data, error } = clientEvent.safeParse(json);
    if (data) this.#script.received.push(data);
    const issue = error?.issues[0];
    const refusal = data ? this.#handle(data) : ['invalid_value', `${issue?.path.join('.')}: ${issue?.message}`];
    if (!refusal) return;
    const [code = '', message = ''] = refusal;
    // The types call this one safe, and no client can rule it out.
    if (code !== 'response_cancel_not_active') this.#script.refusals.push(message);
    this.#send({ type: 'error', error: { type: 'invalid_request_error', code, message, event_id: json.event_id } });
  }

  /** Returns the code and the message of a refusal. */
  #handle(event: ClientEvent): string[] | void {
    switch (event.type) {
      case 'session.update':
        this.config = event.session;
        return this.#send({ type: 'session.updated', session: this.config });
      case 'input_audio_buffer.append':
        return this.#append(Buffer.from(event.audio, 'base64'));
      case 'response.create':
        return this.#respond(event.response);
      case 'response.cancel':
        return this.#active ? this.#finish('cancelled') : ['response_cancel_not_active', 'No active response.'];
      case 'conversation.item.create':
        return this.#add(event.item);
      case 'conversation.item.delete':
        if (!this.#find(event.item_id)) return ['item_delete_invalid_item_id', 'No such item.'];
        this.#conversation = this.#conversation.filter(({ id }) => id !== event.item_id);
        return this.#send({ type: 'conversation.item.deleted', item_id: event.item_id });
      case 'conversation.item.truncate':
        if (event.audio_end_ms > (this.#find(event.item_id)?.audioMs ?? -1)) {
          return ['invalid_value', 'That item has no assistant audio of that length.'];
        }
        return this.#send({ ...event, type: 'conversation.item.truncated' });
    }
  }

  #add(item: Sent<'conversation.item.create'>['item']): string[] | void {
    const isOutput = item.type === 'function_call_output';
    if (isOutput && this.#find(item.call_id)?.kind !== 'call') return ['invalid_tool_call_id', 'No such tool call.'];
    const text = isOutput ? item.output : (item.content[0]?.text ?? '');
    this.#conversation.push({ id: newId('item'), kind: isOutput ? 'output' : 'note', text });
    this.#send({ type: 'conversation.item.added', item });
  }

  #append(pcm: Buffer): string[] | void {
    if (pcm.length % 2 !== 0) return ['invalid_value', 'Expected mono PCM16 at 24 kHz.'];
    this.#audio = Buffer.concat([this.#audio, pcm]);
    for (const size = FRAME_MS * BYTES_PER_MS; this.#audio.length >= size; this.#audio = this.#audio.subarray(size)) {
      const samples = new Int16Array(Uint8Array.from(this.#audio.subarray(0, size)).buffer);
      this.#detectTurn(samples.some((sample) => sample > 1500));
      this.receivedMs += FRAME_MS;
    }
  }

  #detectTurn(isLoud: boolean): void {
    const { transcription, turn_detection: detection } = this.config.audio?.input ?? {};
    const { silence_duration_ms = 500, create_response = true, interrupt_response = true } = detection ?? {};
    const audio_start_ms = Math.max(this.receivedMs - PREFIX_PADDING_MS, 0);
    const isOnset = isLoud && !this.#speechId && this.#pauseMs >= silence_duration_ms;
    this.#pauseMs = isLoud ? 0 : this.#pauseMs + FRAME_MS;
    if (isOnset && audio_start_ms >= (this.#script.utterances[0]?.notBeforeMs ?? Infinity)) {
      this.#speechId = newId('item');
      this.#send({ type: 'input_audio_buffer.speech_started', item_id: this.#speechId, audio_start_ms });
      if (interrupt_response && this.#active) this.#finish('cancelled');
    }
    const item_id = this.#speechId;
    if (!item_id || this.#pauseMs < silence_duration_ms) return;
    this.#speechId = undefined;
    const transcript = this.#script.utterances.shift()?.words ?? null;
    this.#conversation.push({ id: item_id, kind: 'owner', text: transcript ?? 'mumbling' });
    this.#send({ type: 'input_audio_buffer.speech_stopped', item_id, audio_end_ms: this.receivedMs });
    this.#send({ type: 'input_audio_buffer.committed', item_id });
    if (create_response) this.#respond();
    if (!transcription) return;
    const prefix = 'conversation.item.input_audio_transcription';
    const part = { item_id, content_index: 0 };
    if (transcript === null) this.#send({ type: `${prefix}.failed`, ...part, error: { type: 'server_error' } });
    else this.#send({ type: `${prefix}.completed`, ...part, transcript, usage: { type: 'duration', seconds: 1 } });
  }

  #respond({ instructions = '', input, tool_choice }: Sent<'response.create'>['response'] = {}): string[] | void {
    if (this.#active) return ['conversation_already_has_active_response', 'A response is in progress.'];
    const last = this.#conversation.findLast(({ kind }) => kind === 'owner' || kind === 'output' || kind === 'note');
    const {
      say,
      tool,
      input: toolInput = {},
      failWith,
    }: Reply = input ? { say: this.#script.readOut(instructions.replace(/^.*\n\n/, '')) } : this.#script.model(last!);
    const output: ConversationItem[] = [];
    const id = newId('resp');
    this.#active = { id, status: 'in_progress', output };
    this.#send({ type: 'response.created', response: this.#active });
    if (failWith) return this.#finish('failed', failWith);
    if (say) output.push(this.#say(id, say));
    if (tool && tool_choice !== 'none') {
      const call_id = newId('call');
      this.#conversation.push({ id: call_id, kind: 'call', text: tool });
      output.push({
        type: 'function_call',
        status: 'completed',
        call_id,
        name: tool,
        arguments: JSON.stringify(toolInput),
      });
    }
    if (!this.#script.isSlow) this.#finish('completed');
  }

  /** Sends a tone, in chunks and faster than it can be played. */
  #say(response_id: string, transcript: string): ConversationItem {
    const { speechMs, spoken } = this.#script;
    const part = { response_id, item_id: newId('item'), output_index: 0, content_index: 0 };
    const delta = Buffer.alloc(50 * BYTES_PER_MS, Buffer.from(`${'0020'.repeat(24)}${'00e0'.repeat(24)}`, 'hex'));
    this.#conversation.push({ id: part.item_id, kind: 'speech', text: transcript, audioMs: speechMs });
    this.#send({ type: 'response.output_audio_transcript.delta', ...part, delta: transcript });
    for (let ms = 0; ms < speechMs; ms += 50) {
      this.#send({ type: 'response.output_audio.delta', ...part, delta: delta.toString('base64') });
    }
    spoken.push(transcript);
    return { type: 'message', role: 'assistant', id: part.item_id, content: [{ type: 'output_audio', transcript }] };
  }

  #finish(status: 'completed' | 'cancelled' | 'failed', code?: string): void {
    const status_details = { type: status, ...(code && { error: { code } }) };
    this.#send({ type: 'response.done', response: { ...this.#active, status, status_details } });
    this.#active = undefined;
  }

  #find(id: string): Entry | undefined {
    return this.#conversation.find((entry) => entry.id === id);
  }

  #send(event: Unsent): void {
    this.#socket.send(JSON.stringify({ ...event, event_id: newId('event') }));
  }
}

function newId(kind: string): string {
  return `${kind}_${crypto.randomUUID().slice(0, 8)}`;
}
