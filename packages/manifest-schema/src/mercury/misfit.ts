import { quote, type SettingValue } from '@plugyard/core';
import { anyOf } from '../wording.js';
import type { MercuryField } from './manifest.js';

/** What to write instead, if `field` cannot hold `value`. */
export function misfit({ type, options = [] }: MercuryField, value: SettingValue): string | undefined {
  switch (type) {
    case 'enum':
      return options.some((option) => option === value)
        ? undefined
        : `Use ${anyOf(options.map(quote)) || 'an option'}.`;
    case 'secret':
      return 'Remove it: only the owner gives a secret its value.';
    case 'string':
      return typeof value === type ? undefined : 'Put it in double quotes.';
    case 'number':
      return typeof value === type ? undefined : 'Write a number, without quotes.';
    case 'boolean':
      return typeof value === type ? undefined : 'Write true or false, without quotes.';
  }
}
