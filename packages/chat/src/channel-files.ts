import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { ChannelFiles } from '@plugyard/channel-bridge';
import type { ChannelRun, Host } from '@plugyard/host';

/** `run` gives the plugin's current run, whose folders change when it restarts. */
export function channelFiles(
  assets: Host['assets'],
  run: () => Pick<ChannelRun, 'folders' | 'outboxDir'>,
): ChannelFiles {
  return {
    folders: () => run().folders,
    async stage(file) {
      // One folder for each file, so that two files can have the same name.
      const dir = await mkdtemp(join(run().outboxDir, 'file-'));
      const path = join(dir, basename(file.name));
      const remove = (): Promise<void> => rm(dir, { recursive: true, force: true });
      try {
        await ('bytes' in file ? writeFile(path, file.bytes) : assets.export(file.id, path));
        return { path, remove };
      } catch (error) {
        await remove();
        throw error;
      }
    },
  };
}
