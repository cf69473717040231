import type { CommandChat } from '@plugyard/channel-bridge';
import { paragraphs } from '@plugyard/core';
import type { DoneView, FlowAnswer, FlowKind, Host, MenuView, QuestionView } from '@plugyard/host';
import { errorText, plain } from './views.js';

/** One step of the dialog as a message. `read` parses a reply, and returns `undefined` for an invalid one. */
interface Page {
  markdown: string;
  isSecret: boolean;
  read(reply: string): FlowAnswer | undefined;
}

/** Shows the host's settings dialog in a chat. Resolves with `undefined` if the owner leaves it. */
export async function runDialog(
  host: Host,
  chat: CommandChat,
  id: string,
  kind: FlowKind,
): Promise<DoneView | undefined> {
  let step = await host.settings.begin(id, kind);
  for (;;) {
    const { view, state } = step;
    const said = step.said.map(plain).join('\n');
    if (view.type === 'done') {
      if (said) chat.say(said);
      return view;
    }
    const page = view.type === 'menu' ? menuPage(view) : questionPage(view);
    const reply = await chat.ask(paragraphs(said, page.markdown), { secret: page.isSecret });
    if (reply === undefined) return undefined;
    const answer = /^(cancel|done)$/i.test(reply) ? { type: 'close' as const } : page.read(reply);
    if (!answer) {
      chat.say('That is not on the menu, so I closed it. If it was a message for me, send it again.');
      return undefined;
    }
    step = await host.settings.advance(id, state, answer);
    if (page.isSecret && answer.type === 'value') step.said.push('Delete your message now, if this chat keeps it.');
  }
}

function menuPage({ title, help, group, groups, fields, requirements }: MenuView): Page {
  const options: [label: string, answer: FlowAnswer][] = [
    ...groups.map(({ id, label, ready }): [string, FlowAnswer] => [
      `${label} ›${ready ? '' : ' (needs setup)'}`,
      { type: 'open', group: id },
    ]),
    ...fields.map(({ key, label, display }): [string, FlowAnswer] => [`${label} · ${display}`, { type: 'edit', key }]),
  ];
  return {
    isSecret: false,
    markdown: paragraphs(
      `**${plain(title)}**`,
      plain(help),
      ...requirements.map(({ message }) => plain(message)),
      numbered(options.map(([label]) => label)),
      `Reply with a number${group === undefined ? '' : ', **back**'} or **done**.`,
    ),
    read: (reply) => (/^back$/i.test(reply) ? { type: 'back' } : pick(options, reply)?.[1]),
  };
}

function questionPage({ field, actions, problem }: QuestionView): Page {
  const { label, help, choices, examples, type, source, display } = field;
  // Numeric examples are not numbered, since a reply of "2" would be ambiguous.
  const isNumbered = choices.length > 0 || (type === 'string' && !examples.some((example) => /^\d+$/.test(example)));
  const options: { value: string | boolean; label: string }[] =
    choices.length > 0 ? choices : examples.map((example) => ({ value: example, label: example }));
  const offered = isNumbered ? options : [];
  const how = offered.length === 0 ? 'the value' : choices.length > 0 ? 'a number' : 'a number or your own text';
  return {
    isSecret: type === 'secret',
    markdown: paragraphs(
      problem && errorText(problem),
      `**${plain(label)}**`,
      plain(help),
      numbered(offered.map((option) => option.label)),
      !isNumbered && examples.length > 0 && `For example: ${plain(examples.join(', '))}`,
      source !== 'none' && `Now: ${plain(display)}`,
      `Reply with ${how}, or ${[...actions, 'cancel'].map((action) => `**${action}**`).join(', ')}.`,
    ),
    read(reply) {
      const action = actions.find((word) => word === reply.toLowerCase());
      return action ? { type: action } : { type: 'value', value: pick(offered, reply)?.value ?? reply };
    },
  };
}

function numbered(labels: string[]): string {
  return labels.map((label, index) => `${index + 1}. ${plain(label)}`).join('\n');
}

function pick<T>(options: readonly T[], reply: string): T | undefined {
  return /^\d{1,3}$/.test(reply) ? options[Number(reply) - 1] : undefined;
}
