import { isJsonObject, PlugyardError } from '@plugyard/core';
import type { SettingsContext } from '../context.js';
import { findField } from '../find-field.js';
import {
  type FlowAnswer,
  type FlowKind,
  type FlowState,
  type FlowStep,
  type MenuState,
  readState,
} from './messages.js';
import { answerQuestion, beginEdit, beginSetup } from './questions.js';
import { showDone, showMenu } from './screens.js';

/**
 * Opens the setup questions, the menu, or one setting with its follow-up questions.
 * @throws SETTING_INVALID when there is no setting to edit by that name.
 */
export function begin(kind: FlowKind, context: SettingsContext): FlowStep {
  if (kind === 'setup') return beginSetup(context);
  if (kind === 'menu') return showMenu(undefined, context);
  return beginEdit(findField(context.plugin.settings, kind.edit), undefined, context);
}

/**
 * Takes one answer. `state` and `answer` may come straight from a client, and `context` is read afresh for each call.
 * A value that does not fit is no error: the question comes back with its `problem`.
 * @throws INPUT_INVALID when the state or the kind of answer makes no sense here.
 */
export function advance(state: FlowState, answer: FlowAnswer, context: SettingsContext): FlowStep {
  const current = readState(state);
  if (!isJsonObject(answer)) throw unexpectedAnswer();
  if (current.at === 'done' || answer.type === 'close') return showDone(context);
  const step = current.at === 'menu' ? answerMenu(current, answer, context) : answerQuestion(current, answer, context);
  if (!step) throw unexpectedAnswer();
  return step;
}

function answerMenu(menu: MenuState, answer: FlowAnswer, context: SettingsContext): FlowStep | undefined {
  switch (answer.type) {
    case 'open':
      return showMenu(answer.group, context);
    case 'edit':
      return beginEdit(findField(context.plugin.settings, String(answer.key)), menu, context);
    case 'back':
      return menu.group === undefined ? showDone(context) : showMenu(undefined, context);
    default:
      return undefined;
  }
}

function unexpectedAnswer(): PlugyardError {
  return new PlugyardError('INPUT_INVALID', 'That kind of answer does not fit this step of the dialog.', {
    hint: 'A question takes a value or one of its actions. A menu takes edit, open or back. Both take close.',
  });
}
