import compareVersions from 'semver/functions/compare.js';
import validVersion from 'semver/functions/valid.js';

/** Versions that are not semver have no order. */
export function isOlder(version: string, than: string): boolean {
  return validVersion(version) !== null && validVersion(than) !== null && compareVersions(version, than) < 0;
}

/** Where there is no order, any other version counts as newer. */
export function isNewer(version: string, than: string): boolean {
  return version !== than && !isOlder(version, than);
}
