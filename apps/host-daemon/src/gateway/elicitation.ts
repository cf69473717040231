import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import {
  type ApprovalRequest,
  type Approver,
  isJsonObject,
  paragraphs,
  replaceDirectionMarks,
  stringifyJson,
  truncate,
} from '@plugyard/core';
import type { Client } from '../access/client.js';

const MAX_DESCRIPTION_LENGTH = 300;
const MAX_INPUT_LENGTH = 4000;

/** Puts a form before the client's user, and gives back what the client sent. `signal` withdraws the form. */
export type Elicit = (params: ElicitRequestFormParams, signal: AbortSignal) => Promise<unknown>;

/** Whoever holds a token can make up an answer, so only one that the owner trusts with forms is asked. */
export function mayElicit(client: Client, capabilities: unknown): boolean {
  if (!client.isOwner && !client.showsForms) return false;
  const modes = isJsonObject(capabilities) ? capabilities.elicitation : undefined;
  // Before there were modes, an empty object meant forms.
  return isJsonObject(modes) && ('form' in modes || !('url' in modes));
}

/** "Always" holds for every client, so only the owner is offered it. */
export function elicitingApprover({ isOwner }: Client, elicit: Elicit): Approver {
  return {
    async ask(request, signal) {
      const always = { type: 'boolean', title: 'Always allow this tool', default: false } as const;
      const requestedSchema = { type: 'object', properties: { ...(isOwner && { always }) } } as const;
      const answer = await elicit({ message: question(request), requestedSchema }, signal);
      if (!isJsonObject(answer) || answer.action !== 'accept') return 'deny';
      return isOwner && isJsonObject(answer.content) && answer.content.always === true ? 'always' : 'once';
    },
  };
}

function question({ tool, input }: ApprovalRequest): string {
  const json = stringifyJson(input, 2);
  const text = paragraphs(
    `Allow ${tool.name} to run?`,
    truncate(tool.description.replace(/\s+/g, ' '), MAX_DESCRIPTION_LENGTH),
    `Input: ${truncate(json, MAX_INPUT_LENGTH)}`,
    json.length > MAX_INPUT_LENGTH && 'The input is cut here. See all of it with: plugyard approvals list --json',
  );
  return replaceDirectionMarks(text);
}
