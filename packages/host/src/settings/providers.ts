import { PlugyardError, type ProviderId } from '@plugyard/core';
import type { Database } from '../store/database.js';
import type { Environment } from '../store/home.js';
import type { Preferences } from '../store/preferences.js';
import type { Secrets } from './secrets.js';

const PROVIDERS: Record<ProviderId, { variablePrefix: string; baseUrl: string }> = {
  openai: { variablePrefix: 'OPENAI', baseUrl: 'https://api.openai.com/v1' },
  grok: { variablePrefix: 'XAI', baseUrl: 'https://api.x.ai/v1' },
};

export interface ProviderStatus {
  id: ProviderId;
  /** Where its key comes from. */
  source: 'saved' | 'environment' | 'none';
  baseUrl: string;
  isDefaultUrl: boolean;
}

interface Deps {
  database: Database;
  preferences: Preferences;
  env: Environment;
  secrets: Secrets;
}

/** The owner's AI providers: one key each, for all the plugins that declare it. */
export class Providers {
  readonly #deps: Deps;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  list(): ProviderStatus[] {
    return (Object.keys(PROVIDERS) as ProviderId[]).map((id) => this.status(id));
  }

  /** Key and address always come from the same place, so that a key never goes to an address meant for another. */
  status(id: ProviderId): ProviderStatus {
    const { env, preferences } = this.#deps;
    const { variablePrefix, baseUrl } = PROVIDERS[id];
    const isSaved = this.#deps.secrets.names(ownerOf(id)).length > 0;
    const fallback = env[`${variablePrefix}_API_KEY`] ? 'environment' : 'none';
    const custom = isSaved ? preferences.get<string>(ownerOf(id)) : env[`${variablePrefix}_BASE_URL`];
    return { id, source: isSaved ? 'saved' : fallback, baseUrl: custom || baseUrl, isDefaultUrl: !custom };
  }

  async apiKey(id: ProviderId): Promise<string | undefined> {
    const { apiKey } = await this.#deps.secrets.readAll(ownerOf(id), ['apiKey']);
    return apiKey ?? (this.#deps.env[`${PROVIDERS[id].variablePrefix}_API_KEY`] || undefined);
  }

  async set(name: string, { apiKey, baseUrl }: { apiKey: string; baseUrl?: string }): Promise<ProviderStatus> {
    const id = toProviderId(name);
    if (!apiKey.trim()) {
      throw new PlugyardError('SETTING_INVALID', 'The API key is empty.', {
        hint: 'A local server that wants no key takes any text.',
      });
    }
    const url = baseUrl === undefined ? undefined : URL.parse(baseUrl);
    if (url !== undefined && (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)) {
      throw new PlugyardError(
        'SETTING_INVALID',
        'The base URL must be an http or https address with no password or query.',
        {
          hint: 'For example: http://localhost:11434/v1',
        },
      );
    }
    const vault = await this.#deps.secrets.unlock();
    this.#deps.database.commit(() => {
      this.#deps.secrets.write(vault, ownerOf(id), 'apiKey', apiKey.trim());
      this.#deps.preferences.set(ownerOf(id), baseUrl);
    });
    return this.status(id);
  }

  remove(name: string): ProviderStatus {
    const id = toProviderId(name);
    this.#deps.database.commit(() => {
      this.#deps.secrets.remove(ownerOf(id));
      this.#deps.preferences.set(ownerOf(id), undefined);
    });
    return this.status(id);
  }
}

/** No instance has a colon in its id. */
function ownerOf(id: ProviderId): string {
  return `provider:${id}`;
}

function toProviderId(name: string): ProviderId {
  const id = name.toLowerCase();
  if (Object.hasOwn(PROVIDERS, id)) return id as ProviderId;
  throw new PlugyardError('NOT_FOUND', `There is no provider "${name}".`, {
    hint: `The providers are ${Object.keys(PROVIDERS).join(' and ')}. For a compatible server, use openai with its base URL.`,
  });
}

/** The variable in which a plugin gets a provider's key. */
export function providerKeyVariable(id: string): string {
  return `MERCURY_PROVIDER_${id.toUpperCase()}_API_KEY`;
}
