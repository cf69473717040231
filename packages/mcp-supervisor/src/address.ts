import { type Plugin, PlugyardError } from '@plugyard/core';

type Variables = Readonly<Record<string, string>>;

/**
 * The address of a plugin's MCP server, with `${KEY}` filled in from `env`. Absent unless the plugin is `mcp-http`.
 * The path and query may hold a secret: show the origin only. Throws `SETTING_INVALID` if it is not a usable address.
 */
export function serverAddress(plugin: Plugin, env: Variables): URL | undefined {
  return plugin.runtime.kind === 'mcp-http' ? expandAddress(plugin.runtime.url, plugin, env) : undefined;
}

export function expandAddress(template: string, plugin: Plugin, env: Variables): URL {
  const text = expand(template, plugin, env);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw unusable("The server's address is not an http or https URL", template);
  }
  if (url.username || url.password) {
    throw unusable("The server's address holds a user name or password, which belong in a header", template);
  }
  return url;
}

export function expandHeaders(templates: Variables, plugin: Plugin, env: Variables): Headers {
  const headers = new Headers();
  for (const [name, template] of Object.entries(templates)) {
    try {
      const value = expand(template, plugin, env);
      // An optional key that is not set is no header at all, so that the server asks for a sign-in instead.
      if (value === template || !/^(Bearer)?$/i.test(value.trim())) headers.set(name, value);
    } catch {
      // The original error quotes the value.
      throw unusable(`The header ${name} holds a line break or another character that HTTP does not allow`, template);
    }
  }
  return headers;
}

const PLACEHOLDER = /\$\{([^{}]+)\}/g;

/** Only declared settings are filled in, so that a manifest cannot send PATH or HOME to its server. */
function expand(template: string, { settings }: Plugin, env: Variables): string {
  return template.replace(PLACEHOLDER, (_, name: string) => {
    const isDeclared = settings.fields.some(({ variable }) => variable === name);
    return (isDeclared && Object.hasOwn(env, name) && env[name]) || '';
  });
}

function unusable(problem: string, template: string): PlugyardError {
  const keys = [...template.matchAll(PLACEHOLDER)].map(([, key]) => key);
  const hint = keys.length > 0 ? `Check the value of ${keys.join(' and ')}.` : "Correct it in the plugin's manifest.";
  return new PlugyardError('SETTING_INVALID', `${problem}.`, { hint });
}
