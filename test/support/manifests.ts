/** The least that a Mercury manifest needs, with `fields` laid over it. */
export function mercuryManifest(fields: object = {}) {
  return {
    manifestVersion: 1,
    id: 'demo',
    name: 'Demo',
    version: '1.0.0',
    description: 'A plugin for a test.',
    engines: { mercury: '>=1.4.0 <2.0.0', pluginApi: '^1.0.0' },
    ...('server' in fields ? { kind: 'out-of-process' } : { kind: 'in-process', entry: 'index.mjs' }),
    ...fields,
  };
}

/** The least that a Mosael manifest needs, with `fields` laid over it. */
export function mosaelManifest(fields: object = {}) {
  return { id: 'demo', name: 'Demo', version: '1.0.0', runtime: { kind: 'process', entry: 'main.py' }, ...fields };
}
