import { type AnyNode, type Program, parse } from 'acorn';
import { ancestor, simple } from 'acorn-walk';

export interface FoundImport {
  /** Absent when it is computed. */
  specifier: string | undefined;
  kind: 'import' | 'require';
  line: number;
  /** Within a `try`, followed by `.catch`, or behind a `typeof` test: the code may expect it to be absent. */
  isGuarded: boolean;
}

export interface Imports {
  found: FoundImport[];
  /** The file is an ES module, and makes no `require` for itself. */
  lacksRequire: boolean;
}

/** esbuild's stand-in is `__require`, and it numbers a name that it has to keep apart. */
const REQUIRE_NAME = /^(__)?require\d*$/;

/** Every import and require in a source file, reached or not. Throws a `SyntaxError` if it is no JavaScript. */
export function findImports(source: string): Imports {
  const program = parseEither(source);
  const made = madeRequires(program);
  const found: FoundImport[] = [];
  const add = (kind: FoundImport['kind'], argument: AnyNode | null | undefined, path: AnyNode[]): void => {
    if (!argument) return;
    const isGuarded =
      (kind === 'import' && isCaught(path)) || path.some((node, index) => guards(node, path[index + 1], source));
    found.push({ kind, specifier: textOf(argument), line: argument.loc?.start.line ?? 1, isGuarded });
  };
  const addImport = (node: { source?: AnyNode | null }, _: unknown, path: AnyNode[]): void =>
    add('import', node.source, path);

  ancestor(program, {
    ImportDeclaration: addImport,
    ExportAllDeclaration: addImport,
    ExportNamedDeclaration: addImport,
    ImportExpression: addImport,
    CallExpression({ callee, arguments: [argument] }, _, path) {
      const name = callee.type === 'Identifier' ? callee.name : '';
      // Older bundlers hand each module a `require` of their own, as a parameter.
      const isRequire = (REQUIRE_NAME.test(name) || made.has(name)) && !path.some((node) => hasParameter(node, name));
      if (isRequire || isCreateRequire(callee)) add('require', argument, path);
    },
  });
  const isModule = program.body.some(({ type }) => /^(Import|Export)/.test(type));
  return { found, lacksRequire: isModule && !source.includes('createRequire') };
}

function parseEither(source: string): Program {
  const options = { ecmaVersion: 'latest', locations: true, allowReturnOutsideFunction: true } as const;
  try {
    return parse(source, { ...options, sourceType: 'module' });
  } catch (error) {
    if (/^\s*(import|export)\s/m.test(source)) throw error;
    return parse(source, { ...options, sourceType: 'script' });
  }
}

/** The names that `createRequire` is assigned to. A minifier's short names recur in other scopes, so they do not count. */
function madeRequires(program: Program): Set<string> {
  const names = new Set<string>();
  simple(program, {
    VariableDeclarator({ id, init }) {
      if (id.type === 'Identifier' && id.name.length > 2 && init && isCreateRequire(init)) names.add(id.name);
    },
  });
  return names;
}

function isCreateRequire(node: AnyNode): boolean {
  if (node.type !== 'CallExpression') return false;
  const called = node.callee.type === 'MemberExpression' ? node.callee.property : node.callee;
  return called.type === 'Identifier' && called.name.includes('createRequire');
}

function hasParameter(node: AnyNode, name: string): boolean {
  return 'params' in node && node.params.some((param) => param.type === 'Identifier' && param.name === name);
}

function guards(node: AnyNode, child: AnyNode | undefined, source: string): boolean {
  if (node.type === 'TryStatement') return child === node.block && Boolean(node.handler);
  const test = node.type === 'LogicalExpression' ? node.left : 'test' in node && node.test;
  return test ? /\btypeof\s+_*(require|module|exports|define)/.test(source.slice(test.start, test.end)) : false;
}

/** Whether the promise at the end of `path` heads a chain with `.catch(…)`, or with a second argument to `.then`. */
function isCaught(path: AnyNode[]): boolean {
  const [promise, member, call] = [path.at(-1), path.at(-2), path.at(-3)];
  if (member?.type !== 'MemberExpression' || member.object !== promise) return false;
  if (call?.type !== 'CallExpression' || call.callee !== member) return false;
  const method = member.property.type === 'Identifier' ? member.property.name : '';
  const handler = method === 'catch' ? call.arguments[0] : method === 'then' && call.arguments[1];
  return Boolean(handler) || isCaught(path.slice(0, -2));
}

function textOf(node: AnyNode): string | undefined {
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked ?? '';
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}
