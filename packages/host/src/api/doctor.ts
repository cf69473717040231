import { statSync } from 'node:fs';
import { formatBytes, toErrorInfo } from '@plugyard/core';
import { findProgram } from '@plugyard/process-sandbox';
import { findPython } from '@plugyard/script-runner';
import { keyStatus, readDotenv } from '@plugyard/secrets-store';
import type { Registry } from '../instances/registry.js';
import type { Confinement } from '../lifecycle/confinement.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { Environment, Home } from '../store/home.js';
import { freeBytes } from '../store/reserve.js';
import { assets, disk, packages } from './file-checks.js';
import type { Check, Verdict } from './verdict.js';

export interface Checkup {
  /** Whether no check failed. */
  ok: boolean;
  checks: Check[];
}

interface Deps {
  database: Database;
  home: Home;
  env: Environment;
  registry: Registry;
  secrets: Secrets;
  confinement: Confinement;
}

export async function doctor(deps: Deps): Promise<Checkup> {
  const checks = await Promise.all(
    Object.entries({ jail, python, key, keyring, home: homeFolder, disk, store, packages, assets, '.env': dotenv }).map(
      async ([name, check]): Promise<Check> => {
        try {
          return { name, ...(await check(deps)) };
        } catch (error) {
          const { code, message, hint } = toErrorInfo(error);
          return { name, status: code === 'COMMAND_NOT_FOUND' ? 'warning' : 'failed', detail: message, cure: hint };
        }
      },
    ),
  );
  return { ok: checks.every(({ status }) => status !== 'failed'), checks };
}

async function jail({ confinement }: Deps): Promise<Verdict> {
  const status = await confinement.jailStatus();
  if (!status.available) return { status: 'failed', detail: status.cause, cure: status.cure };
  const detail = `A test program ran in a real jail, made by ${status.bwrapPath}.`;
  if (status.routesAddresses) return { status: 'ok', detail };
  return {
    status: 'warning',
    detail,
    cure: 'Install iproute2, or jailed plugins can reach a granted host by its name only, and not by its address.',
  };
}

async function python({ env }: Deps): Promise<Verdict> {
  const { version, executable } = await findPython({ env });
  return { status: 'ok', detail: `Script plugins run on Python ${version}, at ${executable}.` };
}

async function key({ secrets, home }: Deps): Promise<Verdict> {
  const status = await keyStatus(secrets.keyOptions);
  if (status.state === 'unavailable')
    return { status: 'failed', detail: status.error.message, cure: status.error.hint };
  if (status.state === 'none') return { status: 'ok', detail: 'No secret has been saved yet, so there is no key.' };
  const places = { file: home.keyFile, keyring: 'the system keyring', environment: 'PLUGYARD_SECRETS_KEY' };
  return { status: 'ok', detail: `Secrets are sealed under the key in ${places[status.place]}.` };
}

/** Only looks for the tool: asking the keyring itself could raise an unlock prompt. The key's check does that if it is in use. */
async function keyring({ env }: Deps): Promise<Verdict> {
  const tool = process.platform === 'darwin' ? 'security' : 'secret-tool';
  const path = findProgram(tool, { PATH: env.PATH ?? '' });
  if (path)
    return { status: 'ok', detail: `The key can be kept there, through ${path}.`, remedy: { action: 'move-key' } };
  return {
    status: 'ok',
    detail: `There is no ${tool} on PATH, so the key stays in its file.`,
  };
}

async function homeFolder({ home }: Deps): Promise<Verdict> {
  const { root } = home;
  if (process.platform !== 'win32' && statSync(root).mode & 0o077) {
    return { status: 'warning', detail: `Other users can look into ${root}.`, cure: `Run: chmod 700 ${root}` };
  }
  return { status: 'ok', detail: `${root}, with ${formatBytes(freeBytes(root))} free.` };
}

async function store({ database }: Deps): Promise<Verdict> {
  database.verify();
  return { status: 'ok', detail: 'The database is sound.' };
}

async function dotenv({ home }: Deps): Promise<Verdict> {
  const { size } = await readDotenv(home.dotenv);
  return { status: 'ok', detail: `${home.dotenv} sets ${size} ${size === 1 ? 'name' : 'names'}.` };
}
