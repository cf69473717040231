import { isJsonObject, type Json, type JsonObject } from './json.js';
import type { HostServices, OwnerQuestion } from './runtime.js';

/** Something that a call needs from the owner before it can go on. Its text may come from a plugin. */
export interface Question {
  /** `host`: may it reach `host`? `form`: fill in `schema`. `url`: open `url`. */
  kind: 'host' | 'form' | 'url';
  instance: string;
  message: string;
  /** Whose call is waiting. */
  caller?: string;
  host?: string;
  /** An object of flat fields, as MCP's elicitation has it. */
  schema?: JsonObject;
  url?: string;
}

export interface PendingQuestion extends Question {
  id: string;
  askedAt: string;
}

/** In the shape of MCP's elicitation result. */
export interface Answer {
  action: 'accept' | 'decline' | 'cancel';
  /** A form's values. For a host, `{ anyHost: true }` allows every public one. */
  content?: JsonObject;
}

/** Puts a question to the owner in one place. It resolves with undefined if it cannot. `signal` withdraws the question. */
export type Asker = (question: PendingQuestion, signal: AbortSignal) => Promise<Answer | undefined>;

const SKIP = '-';

/** An `Asker` for a place that takes one line at a time, such as a terminal or a chat. A form is asked field by field. */
export function askLineByLine(askOwner: NonNullable<HostServices['askOwner']>): Asker {
  return async ({ kind, instance, message, schema = {}, url }, signal) => {
    const title = kind === 'host' ? `${instance} needs a host` : `${instance} has a question`;
    const ask = async (rest: Omit<OwnerQuestion, 'title'>): Promise<string | Answer | undefined> => {
      const given = await askOwner({ title, ...rest }, signal);
      if (given.status === 'answered') return given.answer;
      return given.status === 'declined' ? { action: 'decline' } : undefined;
    };
    const opening = await ask({ prompt: message, link: url, answer: kind === 'url' ? 'done' : 'yes-no' });
    if (typeof opening !== 'string') return opening;
    if (kind !== 'form') return { action: 'accept' };

    const content = new Map<string, Json>();
    for (const { name, field, isRequired } of formFields(schema)) {
      for (let preface = ''; !content.has(name); preface = 'That does not fit. ') {
        const text = await ask({ prompt: preface + describeField(name, field, isRequired), answer: 'text' });
        if (typeof text !== 'string') return text;
        if (text === SKIP && !isRequired) break;
        const value = readField(field, text);
        if (fitsField(field, value)) content.set(name, value);
      }
    }
    return { action: 'accept', content: Object.fromEntries(content) };
  };
}

/** The name of the first field that `content` lacks or gets wrong. */
export function misfitField(schema: JsonObject, content: JsonObject): string | undefined {
  return formFields(schema).find(({ name, field, isRequired }) =>
    Object.hasOwn(content, name) ? !fitsField(field, content[name] ?? null) : isRequired,
  )?.name;
}

function formFields({ properties, required }: JsonObject): { name: string; field: JsonObject; isRequired: boolean }[] {
  return Object.entries(isJsonObject(properties) ? properties : {}).flatMap(([name, field]) =>
    isJsonObject(field) ? { name, field, isRequired: Array.isArray(required) && required.includes(name) } : [],
  );
}

function describeField(name: string, field: JsonObject, isRequired: boolean): string {
  const label = [field.title ?? name, field.description].filter((text) => typeof text === 'string').join(': ');
  const choices = field.type === 'boolean' ? ['yes', 'no'] : choicesOf(field);
  const notes = [
    choices.length > 0 && `${field.type === 'array' ? 'any of' : 'one of'} ${choices.join(', ')}`,
    (field.type === 'number' || field.type === 'integer') && 'a number',
    !isRequired && `${SKIP} skips it`,
  ].filter(Boolean);
  return notes.length > 0 ? `${label} (${notes.join('; ')})` : label;
}

function choicesOf(field: JsonObject): string[] {
  const { enum: plain, oneOf, anyOf } = isJsonObject(field.items) ? field.items : field;
  const listed = [plain, oneOf, anyOf].find(Array.isArray) ?? [];
  return listed.map((choice) => (isJsonObject(choice) ? choice.const : choice)).filter((it) => typeof it === 'string');
}

function readField({ type }: JsonObject, text: string): Json {
  if (type === 'boolean') return /^(y|yes|true)$/i.test(text) || (/^(n|no|false)$/i.test(text) ? false : text);
  if (type === 'array') return text.split(',').map((item) => item.trim());
  return type === 'number' || type === 'integer' ? Number(text) : text;
}

function fitsField(field: JsonObject, value: Json): boolean {
  const { type = 'string', minimum = -Infinity, maximum = Infinity } = field;
  const choices = choicesOf(field);
  const isText = (item: Json): boolean => typeof item === 'string' && (choices.length === 0 || choices.includes(item));
  if (type === 'boolean') return typeof value === 'boolean';
  if (type === 'array') return Array.isArray(value) && value.every(isText);
  if (type !== 'number' && type !== 'integer') return isText(value);
  const isNumber = type === 'integer' ? Number.isInteger(value) : Number.isFinite(value);
  return isNumber && Number(value) >= Number(minimum) && Number(value) <= Number(maximum);
}
