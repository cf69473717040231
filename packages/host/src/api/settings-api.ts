import { PlugyardError, type SettingField, type SettingValue } from '@plugyard/core';
import {
  advance,
  begin,
  describeFields,
  type FieldView,
  type FlowAnswer,
  type FlowKind,
  type FlowState,
  type FlowStep,
  findField,
  type MissingRequirement,
  missingFields,
  missingRequirements,
  parseValue,
  type SettingsContext,
  type SettingWrite,
  savedSentence,
} from '@plugyard/settings-migrate';
import type { Configurations } from '../instances/configuration.js';
import type { Instance } from '../instances/instance.js';
import { markNotified } from '../instances/notices.js';
import { movePathGrants, refinePath } from '../instances/path-settings.js';
import type { Registry } from '../instances/registry.js';
import { saveValue } from '../instances/saved-values.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Packages } from '../packages/packages.js';
import { PLAIN_FIELD } from '../settings/limits.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { Environment, Home } from '../store/home.js';
import { inLanguage } from '../views/language.js';

/** A step of the dialog. Any answer has been saved by now. */
export type DialogStep = Omit<FlowStep, 'write'>;

export interface Saved {
  /** What to tell the owner. It repeats the label of the choice, and never a secret. */
  said: string;
  /** Required settings that apply now and have no value. */
  missing: string[];
  /** Where the key is kept, with the first secret that is saved. */
  notice?: string;
}

export interface SettingsApi {
  list(id: string): Promise<FieldView[]>;
  /** `key` names a setting or a declared secret. Text is read by the setting's type, and empty text clears it. */
  set(id: string, key: string, value: SettingValue): Promise<Saved>;
  /** The dialog is data, which a terminal, a chat or a page shows in its own way. */
  begin(id: string, kind: FlowKind, options?: { locale?: string }): Promise<DialogStep>;
  advance(id: string, state: FlowState, answer: FlowAnswer, options?: { locale?: string }): Promise<DialogStep>;
  /** The missing providers and secrets that the owner has not been told of for this version. Each is given once. */
  takeNotices(id: string): Promise<MissingRequirement[]>;
}

interface Deps {
  database: Database;
  registry: Registry;
  packages: Packages;
  configurations: Configurations;
  secrets: Secrets;
  lifecycle: Lifecycle;
  home: Home;
  env: Environment;
}

export function settingsApi(deps: Deps): SettingsApi {
  const { database, registry, packages, configurations, secrets, lifecycle } = deps;
  const setupOf = async (id: string, locale?: string): Promise<SettingsContext> => ({
    ...(await configurations.setupOf(await inLanguage(packages, registry.get(id), locale))),
    refine: (field, value) => refinePath(deps, registry.get(id), field, value),
  });

  /** Resolves with a notice for the owner, if there is one. */
  async function save(instance: Instance, { key, secret, value }: SettingWrite): Promise<string | undefined> {
    const { id } = instance;
    if (secret === undefined) {
      database.commit(() => {
        saveValue(database, id, key, value);
        movePathGrants(database, instance, key, value);
      });
    } else if (value === undefined) secrets.remove(id, secret);
    else secrets.write(await secrets.unlock(), id, secret, String(value));
    await lifecycle.sync(id);
    return secret === undefined || value === undefined ? undefined : secrets.takeKeyNotice();
  }

  return {
    list: async (id) => describeFields(await setupOf(id)),
    async set(id, key, input) {
      const instance = registry.get(id);
      const field = findField({ ...instance.plugin.settings, fields: settableFields(instance) }, key);
      const parsed = parseValue(field, input);
      const value = parsed === undefined ? undefined : refinePath(deps, instance, field, parsed);
      if (field.type === 'secret' && value === undefined && input !== '') throw blankSecret(field.key);
      const notice = await save(instance, {
        key: field.key,
        secret: field.type === 'secret' ? field.variable : undefined,
        value,
      });
      return {
        said: savedSentence(field, value),
        missing: missingFields(await setupOf(id)).map((missing) => missing.key),
        ...(notice && { notice }),
      };
    },
    begin: async (id, kind, { locale } = {}) => begin(kind, await setupOf(id, locale)),
    async advance(id, state, answer, { locale } = {}) {
      const { write, ...step } = advance(state, answer, await setupOf(id, locale));
      const notice = write && (await save(registry.get(id), write));
      return notice ? { ...step, said: [...step.said, notice] } : step;
    },
    async takeNotices(id) {
      const instance = registry.get(id);
      return missingRequirements(await setupOf(id)).filter(({ key }) => markNotified(database, instance, key));
    },
  };
}

/** The manifest's settings, and one more for each declared secret that none of them asks for. */
function settableFields({ plugin }: Instance): SettingField[] {
  const { fields } = plugin.settings;
  const unasked = plugin.permissions.secrets.filter(
    (name) => !fields.some(({ type, variable }) => type === 'secret' && variable === name),
  );
  return [...fields, ...unasked.map((key): SettingField => ({ ...PLAIN_FIELD, type: 'secret', key, variable: key }))];
}

export function blankSecret(name: string): PlugyardError {
  return new PlugyardError('SETTING_INVALID', `${name} cannot be blank.`, {
    hint: 'Nothing was changed. Give its value, or remove the secret.',
  });
}
