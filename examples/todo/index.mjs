import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const DAY_MS = 86_400_000;

/** @param {import('./mercury-plugin').PluginContext} ctx */
export function activate(ctx) {
  const todos = openList(join(ctx.plugin.dataDir, 'tasks.json'), ctx.settings.all());

  ctx.tools.register({ name: 'list', execute: () => ({ tasks: todos.list() }) });
  ctx.tools.register({
    name: 'add',
    inputSchema: {
      type: 'object',
      properties: {
        title: { type: 'string', minLength: 1, maxLength: 500 },
        due: { type: 'string', description: 'A date, as YYYY-MM-DD.' },
      },
      required: ['title'],
    },
    execute: (task) => todos.add(task),
  });
  ctx.tools.register({
    name: 'finish',
    inputSchema: { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] },
    execute: ({ id }) => todos.finish(id),
  });
  ctx.commands.register({ name: 'todo', run: (text, { reply }) => reply(runCommand(todos, text)) });
}

function runCommand(todos, text) {
  if (text === '') return todos.list().map(describe).join('\n') || 'Nothing to do.';
  const [, id] = /^done\s+#?(\d+)$/i.exec(text) ?? [];
  // A command that throws counts against the plugin, and a typing mistake should not.
  try {
    if (id) return `Finished ${describe(todos.finish(Number(id)))}`;
    const [, title = text, due] = /^(.+)\sby (\d{4}-\d\d-\d\d)$/s.exec(text) ?? [];
    return `Added ${describe(todos.add({ title, due }))}`;
  } catch (error) {
    return error.message;
  }
}

function describe({ id, title, due, urgency }) {
  return `#${id} ${title}${due ? ` (${urgency ?? 'due'} ${due})` : ''}`;
}

/** Each step reads and writes synchronously, so two calls at once cannot undo each other. */
function openList(file, { order, soonDays }) {
  const newestFirst = (a, b) => b.id - a.id;
  const urgentFirst = (a, b) => (a.due ?? '9999').localeCompare(b.due ?? '9999');
  return {
    list: () =>
      load(file)
        .filter((task) => !task.done)
        .sort(order === 'newest' ? newestFirst : urgentFirst)
        .map((task) => ({ ...task, urgency: urgencyOf(task.due, soonDays) })),

    add({ title, due }) {
      if (due !== undefined && !isDate(due)) throw new Error(`"${due}" is not a date. Write it as YYYY-MM-DD.`);
      const tasks = load(file);
      const task = { id: (tasks.at(-1)?.id ?? 0) + 1, title, due };
      save(file, [...tasks, task]);
      return task;
    },

    finish(id) {
      const tasks = load(file);
      const task = tasks.find((each) => each.id === id);
      if (!task) throw new Error(`There is no task #${id}. The list shows each task's id.`);
      task.done = true;
      save(file, tasks);
      return task;
    },
  };
}

function urgencyOf(due, soonDays) {
  if (!due) return undefined;
  const daysLeft = Math.round((new Date(`${due}T00:00`) - new Date().setHours(0, 0, 0, 0)) / DAY_MS);
  if (daysLeft < 0) return 'overdue';
  return daysLeft <= soonDays ? 'due soon' : undefined;
}

/** `Date` would take 30 February for 2 March, so the date must come back as it was written. */
function isDate(text) {
  return new Date(text).toJSON()?.slice(0, 10) === text;
}

function load(file) {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    if (error.code === 'ENOENT') return [];
    throw new Error(`${file} cannot be read: ${error.message}. Repair it, or remove it to start afresh.`);
  }
}

/** Through a rename, so that a crash never leaves half a list. */
function save(file, tasks) {
  writeFileSync(`${file}.new`, JSON.stringify(tasks, null, 2));
  renameSync(`${file}.new`, file);
}
