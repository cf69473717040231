import type { ChatCommand } from '../options.js';
import type { CallBacks, CallRequest } from './call-backs.js';

/** The "to" of "ten to five" starts no topic. */
const TOPIC_MARKER =
  /\s(?:about|to(?! (?:\d|noon|midnight|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b))|for|re|regarding|with):?\s/gi;
const MAX_READINGS = 4;
const CANCEL_USAGE = 'Cancel with `/calls cancel NUMBER`, an id, or `all`.';

export function callBackCommands(callBacks: CallBacks): ChatCommand[] {
  return [
    {
      name: 'call',
      description: 'Have me call you: /call at 5 pm about the trip',
      run: async (text) => (await callBacks.schedule(readRequests(text))).text,
    },
    {
      name: 'calls',
      description: 'List the planned calls, or cancel one: /calls cancel 1',
      run: async (text) => {
        const [verb, which = ''] = text.trim().toLowerCase().split(/\s+/);
        if (!verb || verb === 'list') return list(callBacks);
        return verb === 'cancel' && which ? cancel(callBacks, which) : `Send /calls for the list. ${CANCEL_USAGE}`;
      },
    },
  ];
}

/** A marker may also be part of the time, as in "in about an hour to talk", so each is tried. */
function readRequests(text: string): CallRequest[] {
  const markers = [...text.matchAll(TOPIC_MARKER)].slice(0, MAX_READINGS);
  const split = markers.map(({ index, 0: marker }) => ({
    when: text.slice(0, index),
    topic: text.slice(index + marker.length).trim(),
  }));
  return [...split, { when: text, topic: '' }];
}

async function list(callBacks: CallBacks): Promise<string> {
  const lines = await Promise.all(
    callBacks
      .list()
      .map(async (callBack, index) => `${index + 1}. ${await callBacks.describe(callBack)} (${callBack.id})`),
  );
  return lines.length === 0 ? 'No calls are planned.' : `${lines.join('\n')}\n\n${CANCEL_USAGE}`;
}

async function cancel(callBacks: CallBacks, which: string): Promise<string> {
  const chosen = callBacks.list().filter(({ id }, index) => ['all', id, String(index + 1)].includes(which));
  const [first] = chosen;
  if (!first) return which === 'all' ? 'No calls are planned.' : 'There is no such call. Send /calls for the list.';
  callBacks.cancel(chosen);
  return chosen.length > 1
    ? `Cancelled ${chosen.length} calls.`
    : `Cancelled the call ${await callBacks.describe(first)}.`;
}
