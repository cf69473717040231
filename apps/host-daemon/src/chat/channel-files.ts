import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { ChannelFiles } from '@plugyard/channel-bridge';
import type { ChannelRun, Host } from '@plugyard/host';

export function channelFiles(host: Host, run: () => ChannelRun): ChannelFiles {
  return {
    folders: () => run().folders,
    async stage(file) {
      // A folder each, so that every file goes out under its own name.
      const dir = await mkdtemp(join(run().outboxDir, 'file-'));
      const path = join(dir, basename(file.name));
      const remove = (): Promise<void> => rm(dir, { recursive: true, force: true });
      try {
        await ('bytes' in file ? writeFile(path, file.bytes) : host.assets.export(file.id, path));
        return { path, remove };
      } catch (error) {
        await remove();
        throw error;
      }
    },
  };
}
