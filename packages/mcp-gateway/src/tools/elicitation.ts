import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import {
  type ApprovalRequest,
  type Asker,
  isJsonObject,
  type JsonObject,
  paragraphs,
  replaceDirectionMarks,
  stringifyJson,
  takesQuestion,
  truncate,
} from '@plugyard/core';
import type { FormApprover, GatewayClient, WithRemedy } from '../options.js';

const MAX_DESCRIPTION_LENGTH = 300;
const MAX_INPUT_LENGTH = 4000;
/** No form is left without a field: with full access, Codex accepts an empty one and shows it to nobody. */
const ALLOW = { type: 'boolean', title: 'Allow', default: true } as const;

type Form = ElicitRequestFormParams['requestedSchema'];

/** Shows a form to the client's user, and resolves with the client's response. `signal` withdraws the form. */
export type Elicit = (params: ElicitRequestFormParams, signal: AbortSignal) => Promise<unknown>;

/** A client can fake its user's answer, so only one that is trusted with forms is asked. */
export function mayElicit(client: GatewayClient, capabilities: unknown): boolean {
  if (!client.isOwner && !client.showsForms) return false;
  return takesQuestion(capabilities, { method: 'elicitation/create', params: {} });
}

/** "Always" applies to every client, so only the owner is offered it. */
export function formApprover(
  elicit: Elicit,
  { isOwner, by, withRemedy }: { isOwner?: boolean; by: string; withRemedy: WithRemedy },
): FormApprover {
  return {
    async ask(request, signal) {
      const always = { type: 'boolean', title: 'Always allow this tool', default: false } as const;
      const requestedSchema: Form = { type: 'object', properties: isOwner ? { always } : { allow: ALLOW } };
      const answer = await elicit({ message: question(request, withRemedy), requestedSchema }, signal);
      if (!isJsonObject(answer) || !isYes(answer)) return { decision: 'deny', by };
      const isAlways = isOwner && isJsonObject(answer.content) && answer.content.always === true;
      return { decision: isAlways ? 'always' : 'once', by };
    },
  };
}

/** Asks whether a server may reach a host. Only the owner is offered every public host. */
export function hostAsker(elicit: Elicit, isOwner: boolean | undefined): Asker {
  return async ({ kind, message }, signal) => {
    if (kind !== 'host') return undefined;
    const anyHost = { type: 'boolean', title: 'Allow every public host', default: false } as const;
    const requestedSchema: Form = { type: 'object', properties: isOwner ? { anyHost } : { allow: ALLOW } };
    const answer = await elicit({ message, requestedSchema }, signal);
    if (!isJsonObject(answer) || answer.action === 'cancel') return { action: 'cancel' };
    if (!isYes(answer)) return { action: 'decline' };
    const isAny = isOwner === true && isJsonObject(answer.content) && answer.content.anyHost === true;
    return { action: 'accept', content: { anyHost: isAny } };
  };
}

function isYes({ action, content }: JsonObject): boolean {
  return action === 'accept' && !(isJsonObject(content) && content.allow === false);
}

function question({ tool, input }: ApprovalRequest, withRemedy: WithRemedy): string {
  const json = stringifyJson(input, 2);
  const text = paragraphs(
    `Allow ${tool.name} to run?`,
    truncate(tool.description.replace(/\s+/g, ' '), MAX_DESCRIPTION_LENGTH),
    `Input: ${truncate(json, MAX_INPUT_LENGTH)}`,
    json.length > MAX_INPUT_LENGTH && withRemedy('The input is cut here.', { action: 'show-approvals' }),
  );
  return replaceDirectionMarks(text);
}
