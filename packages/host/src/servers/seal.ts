import querystring from 'node:querystring';
import { PlugyardError } from '@plugyard/core';
import {
  isSecretName,
  parseLauncher,
  type ServerDescription,
  type ServerInput,
  toKey,
} from '@plugyard/manifest-schema';

const KNOWN_KEY =
  /^(sk-|[sr]k_(live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza|eyJ|ntn_|hf_|sbp_|pplx-|tvly-)\S{12,}$/;
const HOLDS_A_SECRET =
  /:\/\/[^/\s:@]*:[^/\s]+@|\bBearer\s+\S|(key|token|secret|password|pwd)\\?"?\s*[=:]\s*\\?"?[^\s"]{6}/i;
const IDENTIFIER_NAME = /(^|_)(IDS?|TENANT|PROJECT|ORG(ANIZATION)?|WORKSPACE|SUBSCRIPTION|REF|SHA|COMMIT)$/;
const SWITCH = /^(true|false|yes|no|on|off|none|oauth2?|basic|bearer|[01])$/i;
const PATH = /^(~|\.{0,2}|[A-Z]:)[/\\][\w. /\\@-]*$/i;
const PLACEHOLDER = /\$\{([A-Za-z_][\w.-]*)\}/g;

export interface SealedServer {
  /** With `${KEY}` in place of each secret, so that it can be stored, shown and exported. */
  server: ServerDescription;
  secrets: Record<string, string>;
}

/** Takes each value that looks like a key out of the description. A description that has none is left as it is. */
export function sealServer(given: ServerDescription): SealedServer {
  const inputs: Record<string, ServerInput> = { ...given.inputs };
  const secrets: Record<string, string> = {};
  const isTaken = (key: string): boolean => Object.hasOwn(inputs, key) || Object.hasOwn(given.env ?? {}, key);

  function seal(key: string, value: string, description: string): string {
    inputs[key] = { secret: true, description };
    secrets[key] = value;
    return `\${${key}}`;
  }

  const sealAs: Seal = (label, value, description) => {
    if (value.includes('${')) return value;
    let key = toKey(label);
    for (let number = 2; isTaken(key); number++) key = `${toKey(label)}_${number}`;
    return seal(key, value, description);
  };

  const env = mapValues(given.env, (name, value) =>
    !value.includes('${') && (isSecret(name, value) || HOLDS_A_SECRET.test(value))
      ? seal(name, value, `The variable ${name}.`)
      : value,
  );
  const { url: address, basic } = withoutLogin(given.url);
  const url = address && sealAddress(address, sealAs);
  const headers = mapValues(basic ? { Authorization: basic, ...given.headers } : given.headers, (name, value) => {
    const [, scheme = '', token = value] = /^((?:Bearer|Basic|Token) +)(.+)$/i.exec(value) ?? [];
    return scheme || isSecret(name, value) ? scheme + sealAs(name, token, `The header ${name}.`) : value;
  });
  const args = given.args && sealArguments(given.command ?? '', given.args, sealAs);

  // Left undeclared, such a placeholder would reach the server as it is, or as nothing.
  const wholeValues = Object.values(env ?? {}).filter((value) => /^\$\{[^{}]+\}$/.test(value));
  for (const [, key = ''] of [url, ...Object.values(headers ?? {}), ...wholeValues].join(' ').matchAll(PLACEHOLDER))
    if (!/^PLUGIN_(ROOT|DATA)$/.test(key)) inputs[key] ??= isSecretName(key) ? { secret: true } : {};

  const { id, description, command, cwd } = given;
  const server = { id, description, command, args, env, cwd, url, headers, inputs };
  const isEmpty = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;
  const present = Object.entries(server).filter(([, value]) => value !== undefined && !isEmpty(value));
  return { server: { id, ...Object.fromEntries(present) }, secrets };
}

type Seal = (label: string, value: string, description: string) => string;

function sealArguments(command: string, args: string[], seal: Seal): string[] {
  const launcherWords = parseLauncher(command, args)?.length ?? 0;
  return args.map((arg, index) => {
    if (index < launcherWords && /:\/\/[^/\s]+@/.test(arg) && !arg.includes('git@')) throw loginInLauncher();
    if (index < launcherWords) return arg;
    const [, prefix = '', value = arg] = /^(-{0,2}[\w.-]+=)(.*)$/s.exec(arg) ?? [];
    const before = index > launcherWords ? (args[index - 1] ?? '') : '';
    const flag = prefix.slice(0, -1) || (/^--?[\w-]+$/.test(before) ? before : '');
    if (value.startsWith('-')) return arg;
    if (/^[\w+]+:\/\//.test(value))
      return prefix + sealAddress(value, (label, ...rest) => seal(`ARG_${label}`, ...rest));
    if (!isSecret(flag, value) && !HOLDS_A_SECRET.test(arg)) return arg;
    return prefix + seal(`ARG_${flag || 'KEY'}`, value, flag ? `The argument ${flag}.` : 'A key among the arguments.');
  });
}

/** The launcher's words are read again at each update, and so are stored as they are. */
function loginInLauncher(): PlugyardError {
  return new PlugyardError(
    'INPUT_INVALID',
    "A registry's address in the command holds a login, which cannot be sealed.",
    {
      hint: "Put the login in your npm's or uv's own settings, and leave it out of the address.",
    },
  );
}

/** The password, and the parts of the path and the query that look like keys. Each stays encoded as it was. */
function sealAddress(address: string, seal: Seal): string {
  const description = "A part of the server's address.";
  return address
    .replace(
      /^([\w+]+:\/\/[^/:@]*:)([^/]+)(?=@)/,
      (_, start, password) => start + seal('PASSWORD', password, description),
    )
    .replace(/(?<=[^/]\/)[^/?#]+/g, (part) => (looksRandom(part) ? seal('URL_KEY', part, description) : part))
    .replace(/(?<=[?&;])([\w.-]+)=([^&;#]+)/g, (pair, name, value) =>
      isSecret(name, value) ? `${name}=${seal(name, value, description)}` : pair,
    );
}

/** `fetch` takes no user name in an address, so it becomes a header. */
function withoutLogin(url: string | undefined): { url?: string; basic?: string } {
  const login = /(?<=^https?:\/\/)([^/]+)@/i.exec(url ?? '');
  if (!login?.[1] || login[1].includes('${')) return { url };
  const pair = login[1].includes(':') ? login[1] : `${login[1]}:`;
  return {
    url: url?.replace(login[0], ''),
    basic: `Basic ${Buffer.from(querystring.unescape(pair)).toString('base64')}`,
  };
}

/** A switch, a count or a path is no secret whatever its name, and masking it would garble results. */
function isSecret(name: string, value: string): boolean {
  const key = toKey(name);
  if (value === '') return false;
  if (/PASS(WORD|WD|PHRASE)?$/.test(key) && isSecretName(name)) return true;
  if (SWITCH.test(value) || PATH.test(value) || (/^\d+$/.test(value) && !/(KEY|TOKEN|SECRET)$/.test(key))) return false;
  if (/^https?:\/\/[^?@]*$/i.test(value)) return key.includes('WEBHOOK') || value.split('/').some(looksRandom);
  return isSecretName(name) || KNOWN_KEY.test(value) || (looksRandom(value) && !IDENTIFIER_NAME.test(key));
}

/** A long run of letters and digits that is not made of words. */
function looksRandom(text: string): boolean {
  const isUuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
  const hasRun = text.split(/[^A-Za-z\d]/).some((run) => run.length >= 20 && /\d.*\d/.test(run) && /[a-z]/i.test(run));
  return isUuid || KNOWN_KEY.test(text) || (hasRun && /^[\w+=%.-]+$/.test(text));
}

function mapValues(
  record: Record<string, string> | undefined,
  change: (name: string, value: string) => string,
): Record<string, string> | undefined {
  return record && Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(name, value)]));
}
