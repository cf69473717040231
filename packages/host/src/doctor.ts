import { statfsSync, statSync } from 'node:fs';
import { formatBytes, type Remedy, toErrorInfo } from '@plugyard/core';
import { findProgram } from '@plugyard/process-sandbox';
import { findPython } from '@plugyard/script-runner';
import { keyStatus, readDotenv } from '@plugyard/secrets-store';
import type { Parts } from './parts.js';

const LITTLE_SPACE_BYTES = 500e6;

export interface Check {
  name: string;
  /** A warning is something that only some plugins need. */
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  cure?: string;
  remedy?: Remedy;
}

export interface Checkup {
  /** Whether no check failed. */
  ok: boolean;
  checks: Check[];
}

type Verdict = Omit<Check, 'name'>;

export async function doctor(parts: Parts): Promise<Checkup> {
  const checks = await Promise.all(
    Object.entries({ jail, python, key, keyring, home, store, '.env': dotenv }).map(
      async ([name, check]): Promise<Check> => {
        try {
          return { name, ...(await check(parts)) };
        } catch (error) {
          const { code, message, hint } = toErrorInfo(error);
          return { name, status: code === 'COMMAND_NOT_FOUND' ? 'warning' : 'failed', detail: message, cure: hint };
        }
      },
    ),
  );
  return { ok: checks.every(({ status }) => status !== 'failed'), checks };
}

async function jail({ confinement }: Parts): Promise<Verdict> {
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

async function python({ context }: Parts): Promise<Verdict> {
  const { version, executable } = await findPython({ env: context.env });
  return { status: 'ok', detail: `Script plugins run on Python ${version}, at ${executable}.` };
}

async function key({ secrets, context }: Parts): Promise<Verdict> {
  const status = await keyStatus(secrets.keyOptions);
  if (status.state === 'unavailable')
    return { status: 'failed', detail: status.error.message, cure: status.error.hint };
  if (status.state === 'none') return { status: 'ok', detail: 'No secret has been saved yet, so there is no key.' };
  const places = { file: context.home.keyFile, keyring: 'the system keyring', environment: 'PLUGYARD_SECRETS_KEY' };
  return { status: 'ok', detail: `Secrets are sealed under the key in ${places[status.place]}.` };
}

/** Only looks for the tool: asking the keyring itself could raise an unlock prompt. The key's check does that if it is in use. */
async function keyring({ context }: Parts): Promise<Verdict> {
  const tool = process.platform === 'darwin' ? 'security' : 'secret-tool';
  const path = findProgram(tool, { PATH: context.env.PATH ?? '' });
  if (path)
    return { status: 'ok', detail: `The key can be kept there, through ${path}.`, remedy: { action: 'move-key' } };
  return {
    status: 'ok',
    detail: `There is no ${tool} on PATH, so the key cannot be moved to a keyring. It need not be.`,
  };
}

async function home({ context }: Parts): Promise<Verdict> {
  const { root } = context.home;
  const { bavail, bsize } = statfsSync(root);
  const detail = `${root}, with ${formatBytes(bavail * bsize)} free.`;
  if (process.platform !== 'win32' && statSync(root).mode & 0o077) {
    return { status: 'warning', detail: `Other users can look into ${root}.`, cure: `Run: chmod 700 ${root}` };
  }
  return bavail * bsize < LITTLE_SPACE_BYTES
    ? { status: 'warning', detail, cure: 'Free some space.' }
    : { status: 'ok', detail };
}

async function store({ context, registry }: Parts): Promise<Verdict> {
  context.database.verify();
  const lost = registry.all().filter((instance) => !statSync(instance.package.dir, { throwIfNoEntry: false }));
  if (lost.length === 0) return { status: 'ok', detail: 'The database is sound, and every plugin has its files.' };
  return {
    status: 'failed',
    detail: `The files of ${lost.map(({ id }) => id).join(', ')} are gone.`,
    cure: 'Install it again. Its settings and data stay.',
  };
}

async function dotenv({ context }: Parts): Promise<Verdict> {
  const { size } = await readDotenv(context.home.dotenv);
  return { status: 'ok', detail: `${context.home.dotenv} sets ${size} ${size === 1 ? 'name' : 'names'}.` };
}
