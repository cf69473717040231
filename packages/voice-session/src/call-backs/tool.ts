import { type Caller, failure, isJsonObject, success, type Tool, type Tools } from '@plugyard/core';
import { textOf } from '../calls/wire.js';
import type { Deps } from '../options.js';
import type { CallBacks } from './call-backs.js';

/** No plugin's tool can have this name, since theirs hold `__`. */
export const PLAN_CALL = 'plan_call';

/**
 * Lets an agent plan a call-back, in the owner's own turns and only where it could use `call_owner`.
 * It asks no approval, as `/call` asks none, so the chat is always told what was planned.
 */
export function callBackTools({ channel }: Deps, callBacks: CallBacks): Tools {
  const tool: Tool = {
    name: PLAN_CALL,
    instance: channel.id,
    localName: PLAN_CALL,
    label: 'the call planner',
    description:
      'Plan a voice call to the owner for a later time, when they ask to be called or called back. ' +
      'The result confirms the day and the time, or is a question to put to the owner.',
    inputSchema: {
      type: 'object',
      properties: {
        when: {
          type: 'string',
          description: `The time as the owner said it, in English: "in ten minutes", "tomorrow at 9". Do not convert it.`,
        },
        topic: { type: 'string', description: 'What the call is about, if the owner said so.' },
      },
      required: ['when'],
    },
    readOnly: false,
    effects: 'none',
  };
  const mayPlan = async (caller?: Caller): Promise<boolean> =>
    caller?.forOwner === true && (await callBacks.findTool(caller)) !== undefined;

  return {
    list: async (caller) => ((await mayPlan(caller)) ? [tool] : []),
    async call(name, input, caller) {
      const isOffered = name === PLAN_CALL && (await mayPlan(caller).catch(() => false));
      if (!isOffered) return failure('NOT_FOUND', `There is no tool ${name}.`);
      const { when, topic } = isJsonObject(input) ? input : {};
      const { ok, text } = await callBacks.schedule([{ when: textOf(when), topic: textOf(topic) }]);
      if (!ok) return failure('INPUT_INVALID', text, 'No call was planned.');
      channel.tellOwner(`${text} Send /calls to see or cancel it.`);
      return success(text);
    },
  };
}
