import type { BoundKey } from '@plugyard/bound-keys';
import { PlugyardError, type SettingValues } from '@plugyard/core';
import { missingFields, resolveValues, type SettingsContext } from '@plugyard/settings-migrate';
import { type HostConfig, readHostConfig } from '../settings/host-config.js';
import { LIMIT_ROWS, type Limits } from '../settings/limits.js';
import { Masks, type Secret } from '../settings/masks.js';
import { providerKeyVariable, type Providers, type ProviderStatus } from '../settings/providers.js';
import { declaredSecrets, type Secrets } from '../settings/secrets.js';
import type { Preferences } from '../store/preferences.js';
import { bindingBlocker, boundKeysOf } from './bindings.js';
import { credentialsStamp, type Instance } from './instance.js';
import { limitsOf } from './limits.js';
import { signInBlocker } from './sign-in-state.js';

/** The host decides who may talk on a channel, so a change to these does not restart the plugin and drop its connection. */
const ACCESS_SETTINGS = new Set(['access', 'memberAccess', 'members', 'allowGroups']);

/** All that decides how an instance runs, with its secrets opened. It never leaves the host. */
export interface Configuration extends HostConfig {
  instance: Instance;
  settings: SettingValues;
  limits: Limits;
  /** By variable name, the providers' variables included. */
  secrets: Record<string, string>;
  /** Those among `secrets` that the plugin gets a placeholder for. */
  boundKeys: BoundKey[];
  /** The declared providers that have a key. */
  providers: ProviderStatus[];
  /** The names among `secrets` that are not masked. */
  unmasked: string[];
  masks: Masks;
  /** Why it may not run now. */
  blocker: PlugyardError | undefined;
  /** Equal for two configurations that one running process can serve alike. */
  fingerprint: string;
}

interface Deps {
  secrets: Secrets;
  providers: Providers;
  preferences: Preferences;
  safeMode?: boolean;
}

export class Configurations {
  readonly #deps: Deps;
  readonly #built = new WeakMap<Instance, { dotenvStamp: string; config: Configuration }>();

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  async of(instance: Instance): Promise<Configuration> {
    const dotenvStamp = this.#deps.secrets.dotenvStamp(instance);
    const built = this.#built.get(instance);
    if (built?.dotenvStamp === dotenvStamp) return built.config;
    const config = await this.#build(instance);
    this.#built.set(instance, { dotenvStamp, config });
    return config;
  }

  /** How far the instance is set up. It opens no secret, and so works without the key. */
  async setupOf(instance: Instance): Promise<SettingsContext> {
    const { plugin, saved } = instance;
    // A `.env` that cannot be read is reported when the plugin starts, and must not hide every plugin from a listing.
    const fromDotenv = await this.#deps.secrets.fromDotenv(instance).catch(() => ({}));
    return {
      plugin,
      saved,
      secrets: [...instance.sealed.keys(), ...Object.keys(fromDotenv)],
      providers: this.#providersOf(instance).map(({ id }) => id),
    };
  }

  /** Why the instance may not run now, found without the key. */
  async blockerOf(instance: Instance): Promise<PlugyardError | undefined> {
    return this.#safeMode() ?? findBlocker(instance, await this.setupOf(instance));
  }

  async #build(instance: Instance): Promise<Configuration> {
    const { plugin } = instance;
    const settings = resolveValues(plugin.settings, instance.saved);
    // What the owner set for this instance outranks the `.env`, which all plugins share.
    const secrets = {
      ...(await this.#deps.secrets.fromDotenv(instance)),
      ...(await this.#deps.secrets.readAll(instance.id, declaredSecrets(instance))),
    };
    const unmasked = this.#deps.secrets.unmasked(instance);
    const hidden = Object.entries(secrets).flatMap(([name, value]): Secret[] =>
      unmasked.includes(name) ? [] : [{ instance: instance.id, name, value }],
    );
    const providers = this.#providersOf(instance);
    for (const { id, baseUrl, isDefaultUrl } of providers) {
      const apiKey = (await this.#deps.providers.apiKey(id)) ?? '';
      hidden.push({ name: `the ${id} provider's key`, value: apiKey });
      secrets[providerKeyVariable(id)] = apiKey;
      if (!isDefaultUrl) secrets[`MERCURY_PROVIDER_${id.toUpperCase()}_BASE_URL`] = baseUrl;
    }
    const hostConfig = readHostConfig(this.#deps.preferences);
    const limits = limitsOf(this.#deps.preferences, instance);
    const boundKeys = boundKeysOf(instance, secrets);
    return {
      instance,
      settings,
      limits,
      secrets,
      boundKeys,
      providers,
      ...hostConfig,
      unmasked,
      masks: new Masks(hidden),
      blocker:
        this.#safeMode() ??
        findBlocker(instance, { plugin, saved: instance.saved, secrets: Object.keys(secrets), providers: [] }) ??
        bindingBlocker(instance.id, boundKeys),
      fingerprint: JSON.stringify([
        instance.package.folder,
        Object.entries(settings).filter(([key]) => !(plugin.channel && ACCESS_SETTINGS.has(key))),
        secrets,
        credentialsStamp(instance),
        instance.bindings,
        unmasked,
        // A run that asks about hosts reads these grants as it goes, so a yes restarts nothing.
        instance.grants.filter(
          ({ kind }) => kind !== 'public-host' || !plugin.permissions.network.asks || instance.remote,
        ),
        instance.unconfined,
        instance.remote,
        hostConfig.allowFakeIp,
        hostConfig.jailModules,
        LIMIT_ROWS.map(([key, { restarts }]) => restarts && limits[key]),
      ]),
    };
  }

  #safeMode(): PlugyardError | undefined {
    if (!this.#deps.safeMode) return undefined;
    return new PlugyardError('PLUGIN_DISABLED', 'The host is in safe mode, so no plugin runs.', {
      hint: 'Restart it without safe mode.',
    });
  }

  #providersOf({ plugin }: Instance): ProviderStatus[] {
    return plugin.permissions.providers
      .map(({ id }) => this.#deps.providers.status(id))
      .filter(({ source }) => source !== 'none');
  }
}

function findBlocker(instance: Instance, setup: SettingsContext): PlugyardError | undefined {
  const { id, disabled, plugin } = instance;
  if (disabled) {
    return new PlugyardError('PLUGIN_DISABLED', `${id} is turned off. ${disabled.reason}`, {
      hint: 'Turn it on to use it.',
      remedy: { action: 'enable', instance: id },
    });
  }
  const missing = plugin.settings.requiredToRun ? missingFields(setup) : [];
  if (missing.length === 0) return signInBlocker(instance);
  return new PlugyardError('NEEDS_SETUP', `${id} needs a value for ${missing.map(({ key }) => key).join(', ')}.`, {
    hint: 'Set it up first.',
    remedy: { action: 'setup', instance: id },
  });
}
