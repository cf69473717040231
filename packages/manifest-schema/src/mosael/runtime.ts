import { quote, type RuntimeSpec } from '@plugyard/core';
import { isAbsolutePath, staysInPackage, toPackagePath } from '../package-path.js';
import { type Draft, entriesOf, type Report } from '../report.js';
import type { Path } from '../source-text.js';
import { suggest } from '../wording.js';
import { readKeyword } from './keyword.js';
import type { MosaelManifest, MosaelRuntime } from './manifest.js';

export function readRuntime(manifest: Draft<MosaelManifest>, report: Report): RuntimeSpec {
  const { runtime = {} } = manifest;
  if (readKeyword(runtime.kind, ['process', 'mcp'], ['runtime', 'kind'], report) === 'process') {
    return readScript(runtime, report);
  }
  const transport = runtime.transport?.trim().toLowerCase() || 'stdio';
  if (transport === 'stdio') return readStdio(runtime, report);
  if (transport !== 'http' && transport !== 'streamable-http') {
    const hint = 'Use "stdio", or "http" for a Streamable HTTP server.';
    report.error(['runtime', 'transport'], `The transport ${quote(runtime.transport)} is not supported.`, hint);
  }
  return readHttp(manifest, report);
}

function readScript({ entry, command, url }: Draft<MosaelRuntime>, report: Report): RuntimeSpec {
  if (!entry) {
    const hint =
      command || url
        ? 'For an MCP server, set "kind" to "mcp".'
        : 'Write "runtime": { "kind": "process", "entry": "main.py" }.';
    report.error(['runtime', 'entry'], 'A script plugin needs an "entry".', hint);
  }
  return { kind: 'script', entry: toPackagePath(entry ?? '') };
}

function readStdio({ command: written = '', args = [], url }: Draft<MosaelRuntime>, report: Report): RuntimeSpec {
  const path = ['runtime', 'command'];
  const command = written.trim();
  const packaged = /[/\\]/.test(command) && !isAbsolutePath(command);
  if (command === '') {
    const hint = url ? 'To use the "url", set "transport" to "http".' : 'Add the program that starts the server.';
    report.error(path, 'An MCP server on stdio needs a "command".', hint);
  } else if (packaged && !staysInPackage(command)) {
    report.error(path, "This path leads out of the plugin's folder.", 'Put the program inside it, or on PATH.');
  } else if (/^[\w.-]+\s/.test(command)) {
    report.lint(
      path,
      'No shell reads the command, so all of this is taken as one name.',
      'Move the arguments to "args".',
    );
  }
  return {
    kind: 'mcp-stdio',
    command: packaged ? toPackagePath(command) : command,
    args: args.map(String).filter((arg) => arg.trim() !== ''),
    packaged,
  };
}

function readHttp({ runtime, instance }: Draft<MosaelManifest>, report: Report): RuntimeSpec {
  const url = runtime?.url?.trim() ?? '';
  const headers = entriesOf(runtime?.headers);
  if (!/^(https?:\/\/\S|\$\{)/i.test(url)) {
    const hint = 'Write "url": "https://example.com/mcp".';
    report.error(['runtime', 'url'], 'An MCP server on http needs an http or https "url".', hint);
  }

  const keys = [instance?.config ?? [], instance?.credentials ?? []].flat().flatMap(({ key }) => key ?? []);
  const lintPlaceholders = (text: string, path: Path): void => {
    for (const [placeholder, key = ''] of text.matchAll(/\$\{(\w+)\}/g)) {
      if (keys.includes(key)) continue;
      const hint = suggest(key, keys, 'Declare it under instance.config or instance.credentials.');
      report.lint(path, `${placeholder} names no setting.`, hint);
    }
  };
  lintPlaceholders(url, ['runtime', 'url']);
  for (const [name, value] of headers) lintPlaceholders(value, ['runtime', 'headers', name]);
  return { kind: 'mcp-http', url, headers: Object.fromEntries(headers) };
}
