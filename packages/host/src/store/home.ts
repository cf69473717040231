import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';

/** Where things lie under the home. All paths are absolute, with links resolved, as the jail needs them. */
export interface Home {
  root: string;
  database: string;
  keyFile: string;
  dotenv: string;
  /** Where the owner drops folders for Scan. */
  plugins: string;
  /** One immutable folder for each installed version. */
  packages: string;
  assets: string;
  /** One folder for each running host process. */
  tmp: string;
  sandbox: string;
  /** Kept across updates, and until a purge. */
  data(instance: string): string;
  /** A jailed plugin's HOME, where launchers such as npx keep their downloads. */
  cache(instance: string): string;
}

export function openHome(path: string): Home {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const root = realpathSync(path);
  const folder = (name: string): string => {
    mkdirSync(join(root, name), { recursive: true, mode: 0o700 });
    return join(root, name);
  };
  const [data, cache] = [folder('data'), folder('cache')];
  return {
    root,
    database: join(root, 'plugyard.db'),
    keyFile: join(root, 'secrets.key'),
    dotenv: join(root, '.env'),
    plugins: folder('plugins'),
    packages: folder('packages'),
    assets: folder('assets'),
    tmp: folder('tmp'),
    sandbox: folder('sandbox'),
    data: (instance) => join(data, instance),
    cache: (instance) => join(cache, instance),
  };
}
