import type { Server } from '@plugyard/client-configs';
import { lazy, PlugyardError } from '@plugyard/core';
import type { PluginsApi } from '../api/plugins-api.js';
import type { Watch } from '../installs/watch.js';
import type { ImportFile, ImportOptions, ReadFile } from './config-files.js';
import type { ImportedServer, PlannedEntry } from './plan.js';
import type { SwitchDeps, SwitchedFile } from './switch-files.js';

export interface ImportPlan {
  files: ImportFile[];
  /** Every entry of those files, in their order. */
  servers: ImportedServer[];
}

/** Takes over the MCP servers that editors and agents have in their settings. */
export interface ImportsApi {
  /** Reads the settings. It fetches and runs nothing. */
  plan(options?: ImportOptions): Promise<ImportPlan>;
  /** The plan, with a preview of each `ready` server. Give each ticket to `plugins.install` or `plugins.discard`. */
  preview(options?: ImportOptions & Watch): Promise<ImportPlan>;
  /** Backs each file up, and puts `ours` in the place of the entries that are now plugins which work. */
  switch(ours: Server, options?: Omit<ImportOptions, 'text'>): Promise<SwitchedFile[]>;
  /** Takes back every switch, or those of one client or file. */
  undo(options?: Pick<ImportOptions, 'from' | 'cwd'>): Promise<SwitchedFile[]>;
}

export function importsApi(deps: SwitchDeps, plugins: Pick<PluginsApi, 'previewAdd' | 'discard'>): ImportsApi {
  const loadSwitching = lazy(() => import('./switch-files.js'));

  async function read(options: ImportOptions): Promise<{ files: ReadFile[]; planned: PlannedEntry[] }> {
    const [{ readConfigFiles }, { planImport }] = await Promise.all([import('./config-files.js'), import('./plan.js')]);
    const files = await readConfigFiles(deps.env, options);
    return { files, planned: await planImport(deps, files) };
  }

  const toPlan = ({ files, planned }: Awaited<ReturnType<typeof read>>): ImportPlan => ({
    files: files.map(({ path, client, error }) => ({ path, client, error })),
    servers: planned.map(({ shown }) => shown),
  });

  return {
    plan: async (options = {}) => toPlan(await read(options)),
    async preview(options = {}) {
      const found = await read(options);
      const jobs = found.planned.flatMap(({ server, entry, shown }) =>
        server
          ? [{ shown, stage: (watch: Watch) => plugins.previewAdd(server, { ...watch, cwd: entry.project }) }]
          : [],
      );
      await (await import('../installs/preview-each.js')).previewEach(plugins, jobs, options);
      return toPlan(found);
    },
    switch: async (ours, options = {}) =>
      (await loadSwitching()).switchFiles(deps, (await read(options)).planned, ours),
    async undo({ from, cwd = process.cwd() } = {}) {
      const undone = await (await loadSwitching()).undoSwitches(deps, from, cwd);
      if (undone.length > 0) return undone;
      throw new PlugyardError('NOT_FOUND', `No settings of ${from ?? 'any client'} have been switched.`, {
        hint: 'Nothing was changed.',
      });
    },
  };
}
