import { isDeepStrictEqual } from 'node:util';
import type { Entry, Question, Server } from '@plugyard/client-configs';
import { type ErrorInfo, shellWord, toErrorInfo } from '@plugyard/core';
import { parseLauncher, programName, type ServerDescription, toPluginId } from '@plugyard/manifest-schema';
import { findProgram } from '@plugyard/process-sandbox';
import { freeName } from '../installs/free-name.js';
import type { InstallPreview } from '../installs/preview.js';
import type { Registry } from '../instances/registry.js';
import { planServer, type ServerPlan } from '../servers/plan.js';
import type { Secrets } from '../settings/secrets.js';
import type { Environment, Home } from '../store/home.js';
import type { ReadFile } from './config-files.js';

/** What becomes of one entry of a client's settings. It holds no secret. */
export interface ImportedServer {
  /** As the file has it. */
  name: string;
  file: string;
  status: 'ready' | 'needs-input' | 'skipped';
  /** Present unless it is `ready`. */
  reason?: string;
  /** The plugin that it becomes, or that is the same server already. */
  id?: string;
  /** Its command line or address, with `${KEY}` for each secret. */
  runs?: string;
  /** The owner's variables and files whose values it gets. */
  takes?: string[];
  missing?: Question[];
  /** After `preview`, a `ready` server has one of these two. */
  preview?: InstallPreview;
  error?: ErrorInfo;
}

export interface PlannedEntry {
  file: ReadFile;
  entry: Entry;
  shown: ImportedServer;
  /** Present if it is `ready`. It holds the secrets. */
  server?: ServerDescription;
}

export interface PlanDeps {
  registry: Registry;
  secrets: Secrets;
  home: Home;
  env: Environment;
}

/** The name of our own entry in a client's settings. */
export const OWN_NAME = 'plugyard';

/** Without a launcher's subcommand, these run something of the project that they are started in. */
const PROJECT_TOOLS = /^(npm|pnpm|yarn|bun|deno|uv|poetry|go|cargo|make|dotnet|bundle)$/;

interface Known {
  plan: Pick<ServerPlan, 'server' | 'ref'>;
  secrets: () => Promise<Record<string, string>>;
  /** Completes "It is …". */
  is: string;
}

/** Decides what to do with each entry. It fetches and runs nothing. */
export async function planImport(deps: PlanDeps, files: ReadFile[]): Promise<PlannedEntry[]> {
  const taken = new Set(deps.registry.all().map(({ id }) => id.toLowerCase()));
  const known = addedServers(deps);
  const planned: PlannedEntry[] = [];
  for (const file of files) {
    for (const entry of file.entries) {
      const { server, ...outcome } = await planEntry(deps, entry, { known, taken });
      planned.push({ file, entry, server, shown: { name: entry.name, file: file.path, ...outcome } });
    }
  }
  return planned;
}

async function planEntry(
  deps: PlanDeps,
  entry: Entry,
  { known, taken }: { known: Known[]; taken: Set<string> },
): Promise<Omit<ImportedServer, 'name' | 'file'> & Pick<PlannedEntry, 'server'>> {
  if ('skipped' in entry) return { status: 'skipped', reason: entry.skipped };
  if (entry.name === OWN_NAME || isPlugyard(entry.server))
    return { status: 'skipped', reason: 'It is Plugyard itself.' };
  const { missing, project } = entry;
  const wanted = toPluginId(entry.name);
  const needsInput = {
    status: 'needs-input',
    reason: `It needs ${missing.map(({ label }) => label).join(', ')}.`,
    missing,
  } as const;

  const server = describe(freeName(wanted, taken), entry.server, project);
  let plan: ServerPlan;
  try {
    plan = planServer(deps, server, { cwd: project });
  } catch (error) {
    const { code, message, hint = '' } = toErrorInfo(error);
    return missing.length > 0 && code !== 'INCOMPATIBLE'
      ? needsInput
      : { status: 'skipped', reason: `${message} ${hint}`.trim() };
  }

  for (const { plan: other, secrets, is } of known) {
    // An entry with gaps cannot be compared, so its name and its package stand for it.
    const isSame =
      missing.length > 0
        ? other.server.id === wanted && other.ref === plan.ref
        : isDeepStrictEqual(canonicalForm(other.server), canonicalForm(plan.server)) &&
          isDeepStrictEqual(await secrets(), plan.values);
    if (isSame) return { status: 'skipped', reason: `It is ${is}.`, id: other.server.id };
  }
  const { command, args = [], url } = plan.server;
  if (
    command !== undefined &&
    !parseLauncher(command, args) &&
    !findProgram(command, deps.env) &&
    !/^node$|^$/.test(command)
  )
    return { status: 'skipped', reason: `Its program, ${command}, is not on this machine.` };
  const takes = entry.taken;
  if (missing.length > 0) return { ...needsInput, takes };

  taken.add(server.id.toLowerCase());
  known.push({ plan, secrets: async () => plan.values, is: `the same server as ${server.id}, which is added once` });
  return {
    status: 'ready',
    id: server.id,
    runs: url ?? [command ?? '', ...args].map(shellWord).join(' '),
    takes,
    server,
  };
}

function addedServers({ registry, secrets }: PlanDeps): Known[] {
  return registry.all().flatMap(({ id, package: { origin }, sealed }) => {
    if (origin.server?.id !== id) return [];
    const plan = { server: origin.server, ref: origin.ref };
    return [{ plan, secrets: () => secrets.readAll(id, [...sealed.keys()]), is: `already added, as ${id}` }];
  });
}

function describe(id: string, server: Server, project: string): ServerDescription {
  const runsProject =
    'command' in server &&
    PROJECT_TOOLS.test(programName(server.command)) &&
    !parseLauncher(server.command, server.args);
  return { id, ...(runsProject && { cwd: project }), ...server };
}

/** What two ways of writing one server have in common. */
function canonicalForm({ command = '', args = [], env = {}, cwd, url, headers = {} }: ServerDescription): unknown {
  const launcher = parseLauncher(command, args);
  const program = launcher
    ? [launcher.registry, launcher.program, ...launcher.packages.map((name) => name.replace(/@latest$/, ''))]
    : [command];
  return [program, args.slice(launcher?.length), env, cwd, url, headers];
}

function isPlugyard(server: Server): boolean {
  if ('url' in server) return false;
  const words = [server.command, ...server.args];
  return words.some(
    (word, index) => word === 'mcp' && /plugyard(@.*|\.cmd)?$|bin[/\\]cli\.[cm]js$/.test(words[index - 1] ?? ''),
  );
}
