import type { Instance } from '../instances/instance.js';
import type { Packages } from '../packages/packages.js';

/** The instance with its manifest's text in another language. It is for showing: never run it, or list its tools. */
export async function inLanguage(
  packages: Packages,
  instance: Instance,
  locale: string | undefined,
): Promise<Instance> {
  return locale === undefined ? instance : { ...instance, plugin: await packages.modelIn(instance.package, locale) };
}
