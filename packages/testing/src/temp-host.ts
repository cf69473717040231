import { join } from 'node:path';
import { Scope } from '@plugyard/core';
import { createHost, type Host, type HostOptions } from '@plugyard/host';
import { type Packed, packAndStage, type StagedPackage, stagePackage } from '@plugyard/packer';
import { probeJail } from '@plugyard/process-sandbox';
import { makeTempFolder } from './temp-folder.js';

export type TempHostOptions = Omit<HostOptions, 'home' | 'stage'>;

export interface TempHost extends AsyncDisposable {
  host: Host;
  /** A folder beside the home, which is removed with it. */
  workDir: string;
  /** Packs a plugin. Its files are written to `root` on the way, and the first install of the archive moves them in. */
  pack(dir: string, options: Parameters<typeof packAndStage>[2]): Promise<{ packed: Packed; root: string }>;
  close(): Promise<void>;
}

/** Variables that would give a plugin under test the author's own keys. */
const OWNERS_VARIABLE = /^(PLUGYARD|OPENAI|XAI)_/i;

/** The real host, in a home that is removed on `close`, or else when the process exits. */
export async function openTempHost({ env = process.env, ...options }: TempHostOptions = {}): Promise<TempHost> {
  // The host will ask too, and then finds the answer ready.
  if (options.jail !== false) void probeJail({ searchPath: env.PATH });
  const scope = new Scope();
  const { path: workDir, remove } = makeTempFolder();
  scope.defer(remove);
  const close = (): Promise<void> => scope.close();
  const stagedArchives = new Map<string, StagedPackage>();
  const pack: TempHost['pack'] = async (dir, packOptions) => {
    const { packed, staged } = await packAndStage(dir, join(workDir, 'packed'), packOptions);
    stagedArchives.set(packed.file, staged);
    return { packed, root: staged.root };
  };
  const stage: typeof stagePackage = async (source, ...rest) => {
    const file = source.kind === 'archive' ? source.path : '';
    const staged = stagedArchives.get(file);
    stagedArchives.delete(file);
    return staged ?? stagePackage(source, ...rest);
  };
  try {
    const host = await createHost({
      ...options,
      home: join(workDir, 'home'),
      temporary: true,
      stage,
      env: Object.fromEntries(Object.entries(env).filter(([name]) => !OWNERS_VARIABLE.test(name))),
    });
    scope.defer(() => host.close());
    return { host, workDir, pack, close, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}
