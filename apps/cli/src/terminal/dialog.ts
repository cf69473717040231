import { log, password, select, text } from '@clack/prompts';
import type { DoneView, FieldView, FlowAnswer, FlowKind, MenuView, QuestionAction, QuestionView } from '@plugyard/host';
import type { Session } from '../session.js';
import { dim, green, lines, wrap, yellow } from './layout.js';
import { printable } from './printable.js';

/** The cells that the prompts' own bar takes. */
const GUTTER = 3;
const CLOSE: FlowAnswer = { type: 'close' };
const TYPE_YOUR_OWN = Symbol('type your own');

interface Option {
  answer: FlowAnswer | typeof TYPE_YOUR_OWN;
  label: string;
  hint?: string;
}

/** Shows the host's settings dialog until it is done. The host decides what to ask, and in what order. */
export async function runDialog(session: Session, id: string, kind: FlowKind): Promise<DoneView> {
  const host = await session.host();
  let step = await host.settings.begin(id, kind);
  for (;;) {
    const { said, view } = printable(step);
    for (const sentence of said) log.message(wrap(sentence, GUTTER), { symbol: green('✓') });
    if (view.type === 'done') {
      session.write('\n');
      return view;
    }
    const answer = view.type === 'menu' ? await askMenu(view, session.signal) : await askQuestion(view, session.signal);
    step = await host.settings.advance(id, step.state, answer);
  }
}

async function askMenu(
  { title, help, group, groups, fields, requirements }: MenuView,
  signal: AbortSignal,
): Promise<FlowAnswer> {
  const options: Option[] = [
    ...groups.map(
      ({ id, label, ready }): Option => ({
        answer: { type: 'open', group: id },
        label: `${label} ›${ready ? '' : yellow(' needs setup')}`,
      }),
    ),
    ...fields.map(
      ({ key, label, display }): Option => ({ answer: { type: 'edit', key }, label: `${label}  ${dim(display)}` }),
    ),
    { answer: { type: 'back' }, label: group === undefined ? 'Done' : 'Back' },
  ];
  const answer = await choose(heading(title, help, ...requirements.map(({ message }) => message)), options, 0, signal);
  return answer === TYPE_YOUR_OWN ? CLOSE : answer;
}

async function askQuestion({ field, actions, problem }: QuestionView, signal: AbortSignal): Promise<FlowAnswer> {
  if (problem) log.error(lines(problem.message, problem.hint));
  const offer = (wanted: QuestionAction[]): Option[] =>
    actions
      .filter((action) => wanted.includes(action))
      .map((type) => ({ answer: { type }, label: actionLabel(type, field) }));
  const valueOption = (value: string | number | boolean, label: string): Option => ({
    answer: { type: 'value', value },
    label,
  });
  const message = heading(field.label, field.help);

  let answer: Option['answer'] = TYPE_YOUR_OWN;
  if (field.choices.length > 0) {
    const current = field.choices.findIndex(({ value }) => value === field.value);
    const options = field.choices.map(({ value, label }, index) => ({
      ...valueOption(value, label),
      ...(index === current && { hint: field.source === 'default' ? 'default' : 'current' }),
    }));
    answer = await choose(message, [...options, ...offer(['skip', 'back'])], Math.max(current, 0), signal);
  } else if (!problem && (field.examples.length > 0 || actions.includes('clear'))) {
    const own: Option = { answer: TYPE_YOUR_OWN, label: field.examples.length > 0 ? 'Something else…' : 'Change it…' };
    const options = [
      ...offer(['keep']),
      ...field.examples.map((example) => valueOption(example, example)),
      own,
      ...offer(['skip', 'clear', 'back']),
    ];
    answer = await choose(message, options, 0, signal);
  }
  if (answer !== TYPE_YOUR_OWN) return answer;

  const onEmpty = actions.find((action) => action === 'keep' || action === 'skip');
  const prompt = {
    message: heading(field.label, field.help, onEmpty && `Enter alone: ${actionLabel(onEmpty, field)}`),
    signal,
  };
  const typed = await (field.type === 'secret' ? password(prompt) : text(prompt));
  return typeof typed === 'symbol' ? CLOSE : { type: 'value', value: typed ?? '' };
}

async function choose(
  message: string,
  options: Option[],
  initialValue: number,
  signal: AbortSignal,
): Promise<Option['answer']> {
  const picked = await select({
    message,
    initialValue,
    signal,
    options: options.map(({ label, hint }, value) => ({ value, label, hint })),
  });
  return typeof picked === 'symbol' ? CLOSE : (options[picked]?.answer ?? CLOSE);
}

function heading(title: string, ...notes: (string | undefined)[]): string {
  return lines(
    title,
    notes.map((note) => note && dim(note)),
  );
}

function actionLabel(action: QuestionAction, field: FieldView): string {
  const keep = field.type === 'secret' ? 'Keep the saved one' : `Keep ${field.display}`;
  return { keep, skip: 'Skip', clear: 'Clear it', back: 'Back' }[action];
}
