import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, resolve, sep } from 'node:path';
import { isSecretName } from '@plugyard/manifest-schema';
import { homeOf, type Surroundings } from './find-files.js';

/** A value that the file leaves to the user. */
export interface Question {
  /** Its key in `answers`. Entries that use the same variable share it. */
  id: string;
  /** What to ask for. */
  label: string;
  isSecret: boolean;
}

export interface VariableContext extends Pick<Surroundings, 'env'> {
  project: string;
  answers: Record<string, string>;
  /** VS Code's `inputs`, by id. */
  inputs: Map<string, { description?: string; password?: boolean; default?: string }>;
  /** Gemini CLI also expands `$NAME`. Anywhere else that may be part of a password. */
  expandsBareNames: boolean;
}

const REFERENCE = /\$\{([^{}]+)\}|\{((?:env|file):[^{}]+)\}|\$([A-Za-z_]\w*)/g;
const ENVIRONMENT_NAME = /^(?:env:|process\.env\.)?([A-Za-z_]\w*)(?::-(.*))?$/s;

/** What READMEs put where the reader's own value belongs. */
const DUMMY =
  /<[a-z][\w .-]{0,60}>|(?<![\w-])[\w-]{0,60}(?:(?<![a-z\d])(?:your[-_][\w-]+|replace[-_]?(?:me|with)[\w-]*|change[-_]?me|x{6,})|(?:key|token|secret|password|id|url)[-_](?:goes[-_])?here)(?![\w-])/gi;
const DUMMY_PATH = /[/\\]path[/\\]to[/\\]/i;
const PATH = /^(--?[\w-]+=)?((?:~|[A-Za-z]:)?[/\\].*)$/s;

/** Fills in the variables and dummy values of one entry, and notes what it took and what it lacks. */
export class Variables {
  readonly missing = new Map<string, Question>();
  /** The user's variables and files whose values were used. */
  readonly taken = new Set<string>();
  readonly #context: VariableContext;
  readonly #entry: string;

  constructor(context: VariableContext, entry: string) {
    this.#context = context;
    this.#entry = entry;
  }

  /** `place` names the variable or header that `text` is the value of. `own` are the entry's own variables. */
  fill(text: string, place = '', own: Record<string, string> = {}): string {
    const expanded = text.replace(REFERENCE, (whole, braced?: string, opencode?: string, bare?: string) => {
      const name = braced ?? opencode ?? (this.#context.expandsBareNames ? bare : undefined);
      return name === undefined ? whole : Object.hasOwn(own, name) ? (own[name] ?? '') : this.#valueOf(name);
    });
    return expanded === text ? this.#replaceDummies(text, place) : expanded;
  }

  /** Those of the user's variables with these names that are set. */
  passOn(names: string[]): Record<string, string> {
    const set = names.filter((name) => this.#context.env[name]);
    return Object.fromEntries(set.map((name) => [name, this.#valueOf(`env:${name}`)]));
  }

  /** Absolute, with `~` expanded. */
  path(text: string): string {
    const { project, env } = this.#context;
    return resolve(
      project,
      text.replace(/^~(?=$|[/\\])/, () => homeOf(env)),
    );
  }

  #valueOf(name: string): string {
    const { project, env, inputs } = this.#context;
    const fixed = new Map([
      ['workspaceFolder', project],
      ['workspaceFolderBasename', basename(project)],
      ['userHome', homeOf(env)],
      ['pathSeparator', sep],
      ['/', sep],
      // Of an Agent Plugin's mcp.json. The second is left for whoever runs the server.
      ['PLUGIN_ROOT', project],
      ['PLUGIN_DATA', '${PLUGIN_DATA}'],
    ]).get(name);
    if (fixed !== undefined) return fixed;
    if (name.startsWith('file:')) return this.#contentsOf(this.path(name.slice('file:'.length)));
    const [, variable, fallback] = ENVIRONMENT_NAME.exec(name) ?? [];
    if (variable === undefined) {
      const id = name.replace(/^input:/, '');
      const input = inputs.get(id);
      return this.#ask({ id, label: input?.description ?? id, isSecret: input?.password ?? true }, input?.default);
    }
    const value = Object.hasOwn(env, variable) ? env[variable] : undefined;
    if (!value) return this.#ask({ id: variable, label: variable, isSecret: isSecretName(variable) }, fallback);
    this.taken.add(`$${variable}`);
    return value;
  }

  #contentsOf(file: string): string {
    if (!existsSync(file) || !statSync(file).isFile())
      return this.#ask({ id: file, label: `the contents of ${file}`, isSecret: true });
    this.taken.add(file);
    return readFileSync(file, 'utf8').trim();
  }

  #replaceDummies(text: string, place: string): string {
    const ask = (dummy: string): string =>
      this.#ask({
        id: `${this.#entry}.${place || dummy}`,
        label: place ? `${place} (now ${dummy})` : dummy,
        isSecret: isSecretName(place) || isSecretName(dummy),
      });
    const [, option = '', path] = PATH.exec(text) ?? [];
    if (path === undefined) return text.replace(DUMMY, ask);
    // A dummy in a path stands for a path of another machine, so the whole of it is asked for.
    const isDummy = (DUMMY_PATH.test(path) || path.search(DUMMY) >= 0) && !existsSync(this.path(path));
    return isDummy ? option + ask(path) : text;
  }

  #ask(question: Question, fallback?: string): string {
    const { answers } = this.#context;
    const answer = Object.hasOwn(answers, question.id) ? answers[question.id] : fallback;
    if (answer === undefined) this.missing.set(question.id, question);
    return answer ?? '';
  }
}
