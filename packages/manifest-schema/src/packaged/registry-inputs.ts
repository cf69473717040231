import type { Input } from '../server/read.js';
import { isSecretName } from '../server/secret-name.js';
import { toSettingKey } from './common.js';

/** A header, a variable, an argument or a part of an address, as a server.json describes it. */
export interface RegistryInput {
  name?: string;
  type?: string;
  value?: string;
  valueHint?: string;
  default?: string;
  placeholder?: string;
  description?: string;
  choices?: string[];
  format?: string;
  isRequired?: boolean;
  isSecret?: boolean;
  isRepeated?: boolean;
  variables?: Record<string, RegistryInput>;
}

/** Turns the inputs of a server.json into templates, and collects the settings that those refer to. */
export class RegistryInputs {
  readonly settings: Record<string, Input> = {};

  /** Its fixed value, or else a reference to the setting that asks for it. */
  valueOf(input: RegistryInput, name = input.name ?? input.valueHint ?? 'value'): string {
    if (input.value !== undefined) return this.fill(input.value, input.variables);
    const { description = '', default: value, placeholder, choices = [], format, isRequired, isRepeated } = input;
    const isText = (format ?? 'string') === 'string' && value === undefined && choices.length === 0;
    const isSecret = input.isSecret || (isText && isSecretName(name));
    const key = toSettingKey(name);
    // A path is granted because the owner named it, so a default that is a path is only suggested.
    const isPath = format === 'filepath' && !isSecret;
    const example = isPath ? (value ?? placeholder) : placeholder;
    this.settings[key] ??= {
      description,
      secret: isSecret,
      optional: !isRequired,
      default: isPath || isSecret ? undefined : value,
      field: {
        ...(choices.length > 0 && !isSecret && { type: 'enum', options: choices.map((choice) => ({ value: choice })) }),
        ...(isPath && { format: 'file' }),
        ...(isSecret && { setup: true }),
        multiple: isRepeated,
        examples: example ? [example] : [],
      },
    };
    return `\${${key}}`;
  }

  /** Braces around anything but one of `variables` stay as they are. */
  fill(text: string, variables: Record<string, RegistryInput> = {}): string {
    return text.replace(/\{([^{}]+)\}/g, (whole, name: string) =>
      Object.hasOwn(variables, name) ? this.valueOf(variables[name] ?? {}, name) : whole,
    );
  }

  /** The words for an argument. Where its setting is empty, the launch leaves them out. */
  wordsOf(input: RegistryInput): string[] {
    const { type, name = '', value, format, default: initial, description } = input;
    if (type !== 'named') return [this.valueOf(input)];
    if (value !== undefined) return value === '' ? [name] : [name, this.fill(value, input.variables)];
    if (format !== 'boolean') return [`${name}=${this.valueOf(input)}`];
    // A switch takes no value, so its setting holds the word itself.
    return [this.valueOf({ name, description, choices: [name], default: initial === 'true' ? name : undefined })];
  }

  byName(inputs: RegistryInput[] = []): Record<string, string> {
    return Object.fromEntries(inputs.map((input) => [input.name ?? '', this.valueOf(input)]));
  }
}
