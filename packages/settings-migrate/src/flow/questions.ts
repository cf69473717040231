import { type ErrorInfo, type SettingField, type SettingValue, toErrorInfo } from '@plugyard/core';
import { isFilled, type SettingsContext, toWrite, valuesOf, withWrite } from '../context.js';
import { describeField, type FieldView, savedSentence } from '../describe.js';
import { isMissing } from '../missing.js';
import { parseValue } from '../parse-value.js';
import { holds } from '../values.js';
import {
  type FlowAnswer,
  type FlowStep,
  type MenuState,
  type QuestionAction,
  type QuestionState,
  type Round,
  staleState,
} from './messages.js';
import { showDone, showMenu } from './screens.js';

export function beginSetup(context: SettingsContext): FlowStep {
  const values = valuesOf(context);
  const keys = context.plugin.settings.fields
    .filter((field) => field.setup || (field.required && !isFilled(field, values, context.secrets)))
    .filter(({ setupWhenMissing }) => setupWhenMissing === undefined || isMissing(setupWhenMissing, context))
    .map(({ key }) => key);
  return askNext({ keys, answered: [], followsUp: false }, context);
}

export function beginEdit(field: SettingField, menu: MenuState | undefined, context: SettingsContext): FlowStep {
  return ask(field, { keys: [], answered: [], followsUp: true, ...(menu && { menu }) }, context);
}

/** Gives `undefined` for an answer of a kind that questions do not take. */
export function answerQuestion(
  state: QuestionState,
  answer: FlowAnswer,
  context: SettingsContext,
): FlowStep | undefined {
  const field = declaredField(state.key, context);
  switch (answer.type) {
    case 'value':
      return takeValue(field, answer.value, state, context);
    case 'keep':
    case 'skip':
      return pass(field, state, context);
    case 'clear':
      return save(field, undefined, state, context);
    case 'back':
      return goBack(field, state, context);
    default:
      return undefined;
  }
}

function takeValue(
  field: SettingField,
  input: SettingValue,
  round: Round,
  context: SettingsContext,
): FlowStep | undefined {
  if (!['string', 'number', 'boolean'].includes(typeof input)) return undefined;
  let value: SettingValue | undefined;
  try {
    value = parseValue(field, input);
    if (value !== undefined && context.refine) value = context.refine(field, value);
  } catch (error) {
    return ask(field, round, context, toErrorInfo(error));
  }
  return value === undefined ? pass(field, round, context) : save(field, value, round, context);
}

function save(field: SettingField, value: SettingValue | undefined, round: Round, context: SettingsContext): FlowStep {
  const write = toWrite(field, value);
  const after = withWrite(context, write);
  const keys = round.followsUp ? [...new Set([...round.keys, ...followUpsOf(field, after)])] : round.keys;
  const next = askNext({ ...round, keys, answered: [...round.answered, field.key] }, after);
  return { ...next, write, said: [savedSentence(field, value)] };
}

function pass(field: SettingField, round: Round, context: SettingsContext): FlowStep {
  if (field.required && !isFilled(field, valuesOf(context), context.secrets)) {
    return ask(field, round, context, {
      code: 'SETTING_INVALID',
      message: `${context.plugin.name} needs an answer here.`,
    });
  }
  return askNext({ ...round, answered: [...round.answered, field.key] }, context);
}

function goBack(field: SettingField, round: Round, context: SettingsContext): FlowStep {
  const previous = round.answered.at(-1);
  if (previous === undefined) return round.menu ? showMenu(round.menu.group, context) : ask(field, round, context);
  return ask(declaredField(previous, context), { ...round, answered: round.answered.slice(0, -1) }, context);
}

/** The settings that depend on `edited` and need an answer. A secret that is already set needs none. */
function followUpsOf(edited: SettingField, context: SettingsContext): string[] {
  return context.plugin.settings.fields
    .filter(({ when }) => when?.some((entry) => Object.hasOwn(entry, edited.key)))
    .filter((field) =>
      field.type === 'secret'
        ? !isFilled(field, {}, context.secrets)
        : field.setup || field.required || field.type === 'enum',
    )
    .map(({ key }) => key);
}

/** Searches from the top each time, since an answer can bring in a setting that the manifest lists before it. */
function askNext(round: Round, context: SettingsContext): FlowStep {
  const values = valuesOf(context);
  const next = context.plugin.settings.fields.find(
    ({ key, when }) => round.keys.includes(key) && !round.answered.includes(key) && holds(when, values),
  );
  if (next) return ask(next, round, context);
  return round.menu ? showMenu(round.menu.group, context) : showDone(context);
}

function ask(field: SettingField, round: Round, context: SettingsContext, problem?: ErrorInfo): FlowStep {
  const view = describeField(field, context, valuesOf(context));
  return {
    said: [],
    state: { ...round, at: 'question', key: field.key },
    view: { type: 'question', field: view, actions: actionsFor(view, round), ...(problem && { problem }) },
  };
}

function actionsFor({ source, required }: FieldView, round: Round): QuestionAction[] {
  const actions: QuestionAction[] = [];
  if (source !== 'none') actions.push('keep');
  else if (!required) actions.push('skip');
  // Setup is for filling things in. An edit may also take a value away, such as a key that has leaked.
  if (source === 'owner' && round.followsUp) actions.push('clear');
  if (round.answered.length > 0 || round.menu) actions.push('back');
  return actions;
}

function declaredField(key: string, context: SettingsContext): SettingField {
  const field = context.plugin.settings.fields.find((candidate) => candidate.key === key);
  if (!field) throw staleState();
  return field;
}
