import { advance, begin, type FlowAnswer, type FlowKind, type SettingsContext } from '@plugyard/settings-migrate';
import { expect, test } from 'vitest';
import { contextOf, errorOf, field, oneOf, spec } from './specs.ts';

const inVoice = { group: 'voice', setup: true };
const phone = contextOf(
  spec(
    [
      field('owner', 'string', { label: 'Your number?', setup: true, required: true, format: 'phone' }),
      field('minutes', 'number', { label: 'Minutes', setup: true, examples: ['5', '10'] }),
      field('groups', 'boolean', { label: 'Groups', options: [{ value: 'true', label: 'On: it answers in groups' }] }),
      field('internal', 'string'),
      oneOf('engine', ['openai', 'own'], { ...inVoice, default: 'openai', setupWhenMissing: 'provider:openai' }),
      field('earKey', 'secret', { ...inVoice, required: true, variable: 'EAR_KEY', when: [{ ear: ['cloud'] }] }),
      oneOf('ear', ['local', 'cloud'], { ...inVoice, default: 'local', when: [{ engine: ['own'] }] }),
      field('model', 'string', { label: 'Model', group: 'voice', when: [{ engine: ['own'] }] }),
    ],
    { groups: [{ id: 'voice', label: 'Voice', readyUnless: ['provider:openai'] }] },
  ),
  { secrets: ['EAR_KEY'], providers: [{ id: 'openai', unlocks: 'Calls', when: [{ engine: ['openai'] }] }] },
);

/** Plays host and client: saves each write, and sends the state through JSON. */
function play(kind: FlowKind, answers: (FlowAnswer | string)[], start: Partial<SettingsContext> = {}) {
  const context = { ...phone, ...start };
  let step = begin(kind, context);
  const steps = [step];
  for (const answer of answers) {
    const state = JSON.parse(JSON.stringify(step.state));
    step = advance(state, typeof answer === 'string' ? { type: 'value', value: answer } : answer, context);
    steps.push(step);
    const { write } = step;
    if (write?.secret) context.secrets = write.value ? [write.secret] : [];
    else if (write?.value !== undefined) context.saved = { ...context.saved, [write.key]: write.value };
  }
  const path = steps.map(({ view }) => (view.type === 'question' ? view.field.key : view.type));
  return { ...step, steps, path, saved: context.saved };
}

test('setup asks in order, and saves only what the owner set', () => {
  const { path, saved, view, steps } = play('setup', ['+1 555 010 0001', { type: 'skip' }, { type: 'keep' }]);
  expect(path).toEqual(['owner', 'minutes', 'engine', 'done']);
  expect(saved).toEqual({ owner: '+15550100001' });
  expect(steps[1]?.view).toMatchObject({ field: { examples: ['5', '10'] }, actions: ['skip', 'back'] });
  expect(view).toMatchObject({ missing: [], requirements: [{ key: 'provider:openai' }] });
});

test('setup leaves out a question whose requirement is met', () => {
  expect(play('setup', ['+15550100001', ''], { providers: ['openai'] }).path).toEqual(['owner', 'minutes', 'done']);
});

test('setup comes back for a key that a later answer calls for, and shows it nowhere', () => {
  const { path, steps, write } = play('setup', ['+15550100001', '', 'own', 'cloud', 'hunter2-hunter2']);
  expect(path).toEqual(['owner', 'minutes', 'engine', 'ear', 'earKey', 'done']);
  expect(write).toEqual({ key: 'earKey', secret: 'EAR_KEY', value: 'hunter2-hunter2' });
  expect(JSON.stringify(steps.map(({ said, state, view }) => [said, state, view]))).not.toContain('hunter2');
});

test('a question stays in setup after an answer has met its requirement', () => {
  const { path } = play('setup', ['+15550100001', '', 'own', { type: 'back' }, 'openai']);
  expect(path.slice(2)).toEqual(['engine', 'ear', 'engine', 'done']);
});

test('setup asks for a required setting that is not marked for it', () => {
  const { plugin } = contextOf(spec([field('host', 'string', { required: true })]));
  expect(play('setup', ['x'], { plugin }).path).toEqual(['host', 'done']);
});

test.each([
  ['555 0100', 'needs a country'],
  ['', 'needs an answer'],
  [{ type: 'skip' }, 'needs an answer'],
] as const)('the answer %j is asked again with the reason', (answer, reason) => {
  const { view, write } = play('setup', [answer]);
  expect(view).toMatchObject({ field: { key: 'owner' }, problem: { message: expect.stringContaining(reason) } });
  expect(write).toBeUndefined();
});

test('closing early says what is still missing', () => {
  expect(play('setup', [{ type: 'close' }]).view).toMatchObject({ type: 'done', missing: [{ key: 'owner' }] });
});

test('the menu lists groups with their readiness, then labelled settings with their values', () => {
  expect(play('menu', [], { saved: { groups: true } }).view).toMatchObject({
    title: 'Demo',
    groups: [{ id: 'voice', ready: false }],
    fields: [{ key: 'owner', display: 'not set' }, { key: 'minutes' }, { key: 'groups', display: 'On' }],
  });
  expect(play('menu', [], { providers: ['openai'] }).view).toMatchObject({ groups: [{ ready: true }] });
  expect(play('menu', [], { saved: { engine: 'own', ear: 'cloud' } }).view).toMatchObject({
    groups: [{ ready: false }],
  });
});

test('an edit repeats what the choice does and changes nothing else', () => {
  const { said, write, view } = play('menu', [{ type: 'edit', key: 'groups' }, 'yes'], { secrets: ['EAR_KEY'] });
  expect(said).toEqual(['Saved. Groups → On: it answers in groups']);
  expect(write).toEqual({ key: 'groups', value: true });
  expect(view).toMatchObject({ fields: [{}, {}, { display: 'On' }] });
});

test('an edit leads through the settings that now apply, and back to its group', () => {
  const edit = [{ type: 'open', group: 'voice' }, { type: 'edit', key: 'engine' }, 'own', 'cloud'] as const;
  const { path, view } = play('menu', [...edit, 'key']);
  expect(path).toEqual(['menu', 'menu', 'engine', 'ear', 'earKey', 'menu']);
  expect(view).toMatchObject({ group: 'voice', fields: [{}, { key: 'earKey', display: 'set' }, {}, { key: 'model' }] });
  expect(play('menu', [...edit], { secrets: ['EAR_KEY'] }).path.at(-1)).toBe('menu');
});

test('back leads from a question to its group, to the top and out', () => {
  const back = { type: 'back' } as const;
  const { steps } = play('menu', [{ type: 'open', group: 'voice' }, { type: 'edit', key: 'engine' }, back, back, back]);
  expect(steps.slice(3).map(({ view }) => view)).toMatchObject([
    { title: 'Voice' },
    { title: 'Demo' },
    { type: 'done' },
  ]);
});

test('Enter keeps a secret, and only clear removes it', () => {
  const start = { secrets: ['EAR_KEY'] };
  expect(play({ edit: 'EAR_KEY' }, [], start).view).toMatchObject({ actions: ['keep', 'clear'] });
  expect(play({ edit: 'EAR_KEY' }, [''], start).write).toBeUndefined();
  expect(play({ edit: 'EAR_KEY' }, [{ type: 'clear' }], start).write).toStrictEqual({
    key: 'earKey',
    secret: 'EAR_KEY',
    value: undefined,
  });
});

test('clearing a setting names the default that now applies', () => {
  const { said } = play({ edit: 'engine' }, [{ type: 'clear' }], { saved: { engine: 'own' } });
  expect(said).toEqual(['Back to the default. engine → openai']);
});

const { state: asking } = begin('setup', phone);

test.each([
  [null, { type: 'keep' }],
  [{ ...asking, keys: 7 }, { type: 'keep' }],
  [
    { ...asking, key: 'gone' },
    { type: 'value', value: 'x' },
  ],
  [asking, null],
  [asking, { type: 'value', value: {} }],
  [{ at: 'menu' }, { type: 'value', value: 1 }],
])('the state %j with the answer %j is refused', (state, answer) => {
  expect(errorOf(() => advance(state as never, answer as never, phone)).code).toBe('INPUT_INVALID');
});
