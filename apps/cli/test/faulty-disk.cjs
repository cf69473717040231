// Preloaded into the CLI. With DIE_AT=N the process is killed just before its Nth write to the file system or the store.
// With BUSY_RENAMES=N its first N moves of a package fail, as they do under a virus scanner.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const WRITES = ['copyFile', 'link', 'mkdtemp', 'rename', 'rm', 'rmdir', 'unlink', 'writeFile'];
let writesLeft = Number(process.env.DIE_AT);
let busyRenames = Number(process.env.BUSY_RENAMES);

function countWrite() {
  if (--writesLeft === 0) process.kill(process.pid, 'SIGKILL');
}

function before(owner, name, step) {
  const original = owner[name];
  const value = (...args) => {
    step(...args);
    return original.apply(owner, args);
  };
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
}

for (const name of WRITES) {
  before(fs, `${name}Sync`, countWrite);
  before(fs.promises, name, countWrite);
}
before(fs.promises, 'open', (_path, flags = 'r') => flags !== 'r' && countWrite());
before(fs.promises, 'rename', (_from, to) => {
  if (to.includes('/packages/') && busyRenames-- > 0) throw Object.assign(new Error('Busy.'), { code: 'EBUSY' });
});
syncBuiltinESMExports();

// A write inside a transaction changes nothing until its COMMIT, so only that counts.
const dlopen = process.dlopen.bind(process);
process.dlopen = (addon, ...rest) => {
  dlopen(addon, ...rest);
  const { DatabaseSync } = addon.exports;
  if (!DatabaseSync) return;
  addon.exports.DatabaseSync = class extends DatabaseSync {
    prepare(sql) {
      const statement = super.prepare(sql);
      before(
        statement,
        'run',
        () => (this.isTransaction ? sql === 'COMMIT' : !sql.startsWith('BEGIN')) && countWrite(),
      );
      return statement;
    }
  };
};
