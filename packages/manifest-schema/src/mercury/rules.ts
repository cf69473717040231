import { quote } from '@plugyard/core';
import parseVersion from 'semver/functions/parse.js';
import intersects from 'semver/ranges/intersects.js';
import validRange from 'semver/ranges/valid.js';
import { staysInPackage } from '../package-path.js';
import { type Draft, entriesOf, type Report } from '../report.js';
import type { Path } from '../source-text.js';
import { isReservedVariable } from '../variables.js';
import { suggest } from '../wording.js';
import type { MercuryManifest, ServerCommand } from './manifest.js';

type Manifest = Draft<MercuryManifest>;

const BUILT_IN_COMMANDS = new Set(
  `about agents approve bg bot bots budget call calls cancel chat clear cloud code compact config cost deny discord
  doctor effort exit halt help image imagine img log login logout mcp media memory menu model models music new no pair
  permissions plugin plugins progress quit research reset saver say server session sessions settings signal skills skip
  slack song spotify start status stop stream telegram tools tts unpair update upgrade usage version video view web
  whatsnew ws yes`.split(/\s+/),
);

/** The errors that a JSON Schema cannot express. */
export function checkRules(manifest: Manifest, report: Report): void {
  checkIdentity(manifest, report);
  if (manifest.kind === 'in-process') checkInProcess(manifest, report);
  if (manifest.kind === 'out-of-process') checkOutOfProcess(manifest, report);
  checkNames(manifest, report);
  checkSecrets(manifest, report);
  checkConditions(manifest, report);
  checkMigrationOrder(manifest, report);
}

function checkIdentity({ id, version, homepage, engines }: Manifest, report: Report): void {
  if (id === 'mcp') report.error(['id'], 'The id "mcp" belongs to the host.', 'Choose another.');
  if (version !== undefined && parseVersion(version)?.version !== version) {
    const hint = 'Write three numbers, such as "1.0.0" or "1.0.0-beta.1", with no "v" and no "+build".';
    report.error(['version'], `${quote(version)} is not a plain semantic version.`, hint);
  }
  if (homepage !== undefined && !URL.canParse(homepage)) {
    report.error(['homepage'], 'This is not a web address.', 'Write it in full, starting with https://.');
  }
  for (const engine of ['mercury', 'pluginApi'] as const) {
    const range = engines?.[engine];
    if (range === undefined || validRange(range) !== null) continue;
    const hint = 'Write one such as "^1.0.0" or ">=1.4.0 <2.0.0", without commas.';
    report.error(['engines', engine], `${quote(range)} is not a version range.`, hint);
  }
}

function checkInProcess({ entry, server, contributes }: Manifest, report: Report): void {
  const changeKind = 'Remove it, or set "kind" to "out-of-process".';
  if (entry === undefined) {
    report.error(['entry'], 'An in-process plugin needs an "entry".', 'Add "entry": "index.mjs".');
  } else if (!/\.m?js$/.test(entry)) {
    report.error(['entry'], `${quote(entry)} is not a .js or .mjs file.`, 'Bundle the code into one, and name that.');
  }
  if (server) report.error(['server'], 'An in-process plugin has no server.', changeKind);
  if (contributes?.channel) {
    report.error(['contributes', 'channel'], 'An in-process plugin cannot provide a channel.', changeKind);
  }
}

function checkOutOfProcess({ server, contributes, engines }: Manifest, report: Report): void {
  if (server) {
    checkNodeScript(server, ['server'], report);
    for (const [platform, variant] of entriesOf(server.platforms)) {
      checkNodeScript(variant, ['server', 'platforms', platform], report);
    }
  } else {
    const hint = 'Add "server": { "command": "node", "args": ["server.mjs"] }.';
    report.error(['server'], 'An out-of-process plugin needs a "server".', hint);
  }
  if (contributes?.commands?.length) {
    const hint = 'Offer them as tools, or set "kind" to "in-process".';
    report.error(['contributes', 'commands'], 'An out-of-process plugin cannot have slash commands.', hint);
  }
  const apiRange = validRange(engines?.pluginApi);
  if (contributes?.channel && apiRange !== null && !intersects(apiRange, '>=1.1.0')) {
    report.error(['engines', 'pluginApi'], 'A channel needs plugin API 1.1 or later.', 'Write "^1.1.0".');
  }
}

function checkNodeScript({ command, args }: Draft<ServerCommand>, path: Path, report: Report): void {
  const script = args?.[0];
  if (command !== 'node' || (script && !script.startsWith('-') && staysInPackage(script))) return;
  const message = 'With "node", the first argument must be a script in the plugin\'s folder.';
  report.error([...path, 'args', 0], message, 'Write "args": ["server.mjs"], with no Node options before it.');
}

function checkNames({ contributes }: Manifest, report: Report): void {
  const taken = new Set<string>();
  for (const list of ['tools', 'commands'] as const) {
    contributes?.[list]?.forEach(({ name }, index) => {
      if (name === undefined) return;
      const path = ['contributes', list, index, 'name'];
      if (list === 'commands' && BUILT_IN_COMMANDS.has(name)) {
        report.error(path, `/${name} is a built-in command.`, 'Choose another name.');
      }
      if (taken.has(name)) {
        report.error(path, `${quote(name)} is used twice.`, 'Give each tool and command a name of its own.');
      }
      taken.add(name);
    });
  }
}

function checkSecrets({ permissions, settings }: Manifest, report: Report): void {
  const declared = new Set(permissions?.secrets);
  const requireDeclared = (name: string, path: Path): void => {
    if (!declared.has(name)) report.error(path, `${name} is not in permissions.secrets.`, 'Add it to that list.');
  };

  permissions?.secrets?.forEach((name, index) => {
    if (!isReservedVariable(name)) return;
    const message = `The variable ${name} belongs to the host or the system.`;
    report.error(['permissions', 'secrets', index], message, "Choose a name that starts with the plugin's own.");
  });
  for (const [name] of entriesOf(permissions?.optionalSecrets)) {
    requireDeclared(name, ['permissions', 'optionalSecrets', name]);
  }
  for (const [key, { type, secret }] of entriesOf(settings?.fields)) {
    const path = ['settings', 'fields', key, 'secret'];
    if (secret !== undefined) requireDeclared(secret, path);
    else if (type === 'secret') {
      const hint = 'Add "secret": "MY_API_KEY", and list that name in permissions.secrets.';
      report.error(path, 'A secret setting must name the variable that carries it.', hint);
    }
  }
}

function checkConditions({ settings }: Manifest, report: Report): void {
  const fields = settings?.fields ?? {};
  const keys = Object.keys(fields);
  for (const [key, { when }] of entriesOf(fields)) {
    [when ?? []].flat().forEach((match, index) => {
      for (const other of Object.keys(match).filter((name) => !Object.hasOwn(fields, name))) {
        const path = ['settings', 'fields', key, 'when', ...(Array.isArray(when) ? [index] : []), other];
        const hint = suggest(other, keys, 'Name a key of settings.fields.');
        report.error(path, `There is no setting ${quote(other)}.`, hint);
      }
    });
  }
}

function checkMigrationOrder({ settings }: Manifest, report: Report): void {
  const version = settings?.version ?? 1;
  let previous = 1;
  settings?.migrations?.forEach(({ to }, index) => {
    if (to === undefined) return;
    const path = ['settings', 'migrations', index, 'to'];
    if (to <= previous) {
      report.error(
        path,
        `The step to ${to} follows the step to ${previous}.`,
        'List one step a version, lowest first.',
      );
    } else if (to > version) {
      report.error(
        path,
        `This step leads to ${to}, past settings.version ${version}.`,
        `Raise settings.version to ${to}.`,
      );
    }
    previous = to;
  });
}
