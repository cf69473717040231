import { type ErrorInfo, isJsonObject, PlugyardError, type SettingValue } from '@plugyard/core';
import type { SettingWrite } from '../context.js';
import type { FieldView } from '../describe.js';
import type { MissingRequirement } from '../missing.js';

export type FlowKind = 'setup' | 'menu' | { edit: string };

export interface FlowStep {
  /** For the host to save before it shows the rest. It may hold a secret, so it never goes back to the client. */
  write?: SettingWrite;
  /** Sentences to show above the view. */
  said: string[];
  /** For the client to hand back with its answer. It holds keys and no values. */
  state: FlowState;
  /** As things are once `write` is saved. */
  view: FlowView;
}

export type FlowView = QuestionView | MenuView | DoneView;

export interface QuestionView {
  type: 'question';
  field: FieldView;
  /** What the owner may do instead of giving a value. */
  actions: QuestionAction[];
  /** Why the last answer was not taken. */
  problem?: ErrorInfo;
}

export type QuestionAction = 'keep' | 'skip' | 'clear' | 'back';

export interface MenuView {
  type: 'menu';
  title: string;
  help: string;
  /** Present inside a group, where `back` leads to the top. */
  group?: string;
  groups: { id: string; label: string; help: string; ready: boolean }[];
  fields: FieldView[];
  requirements: MissingRequirement[];
}

export interface DoneView {
  type: 'done';
  /** Required settings that still have no value. */
  missing: FieldView[];
  requirements: MissingRequirement[];
}

export type FlowAnswer =
  /** Typed text, or the `value` of a choice and never its position. Empty text keeps or skips, and never clears. */
  | { type: 'value'; value: SettingValue }
  | { type: QuestionAction }
  /** In a menu. */
  | { type: 'edit'; key: string }
  | { type: 'open'; group: string }
  /** Anywhere. What was saved stays saved. */
  | { type: 'close' };

export type FlowState = QuestionState | MenuState | { at: 'done' };

export interface MenuState {
  at: 'menu';
  group?: string;
}

/** A run of questions. */
export interface Round {
  /** The settings to ask for, each once it applies. */
  keys: string[];
  answered: string[];
  /** Whether an answer adds the settings that depend on it to `keys`. */
  followsUp: boolean;
  /** Where the round began, and so where it ends. */
  menu?: MenuState;
}

export interface QuestionState extends Round {
  at: 'question';
  /** Stored explicitly, so that a change from elsewhere cannot send a pasted secret to another setting. */
  key: string;
}

/** Rebuilds a state that came from a client, leaving out whatever does not belong in one. */
export function readState(state: unknown): FlowState {
  if (!isJsonObject(state)) throw staleState();
  const { at, group, key, keys, answered, followsUp, menu } = state;
  if (at === 'done') return { at };
  if (at === 'menu') return toMenuState(group);
  if (at !== 'question' || typeof key !== 'string' || !isKeyList(keys) || !isKeyList(answered)) throw staleState();
  const returnTo = isJsonObject(menu) && { menu: toMenuState(menu.group) };
  return { at, key, keys, answered, followsUp: followsUp === true, ...returnTo };
}

export function staleState(): PlugyardError {
  return new PlugyardError(
    'INPUT_INVALID',
    "This dialog does not match the plugin's settings, which may have changed.",
    {
      hint: 'Start it again. Your earlier answers are saved.',
    },
  );
}

export function toMenuState(group: unknown): MenuState {
  return { at: 'menu', ...(typeof group === 'string' && { group }) };
}

function isKeyList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((key) => typeof key === 'string');
}
