import { stemmer } from 'stemmer';

const STOP_WORDS = new Set(
  `a about am an and any are as at be been by can could did do does for from has have how i if in into is it its me my of
  on or our please s should so some that the their them then there these this those to us was we were what when where which
  who why will with would you your`.split(/\s+/),
);

/** Each line holds words that people and tool authors use for one thing. They are general, and name no product. */
const SYNONYMS = `
  create add new make insert generate post
  get read fetch retrieve show view see display look
  list enumerate all
  search find query lookup locate grep
  update edit modify change set patch replace rename
  delete remove drop erase destroy clear purge forget
  run execute exec evaluate invoke trigger
  start launch begin
  stop kill terminate cancel abort end quit
  navigate visit go open browse
  save write store persist remember
  copy duplicate clone
  check verify validate test
  convert transform
  click tap press
  type fill enter input
  scrape crawl extract
  deploy publish release
  undo revert rollback restore
  login signin authenticate auth
  folder directory dir
  image picture photo screenshot
  chart graph plot diagram visualize
  issue ticket bug
  error exception crash failure
  doc docs documentation manual guide
  web internet online
  site website webpage page url
  database db sql
  repository repo
  setting config configuration preference
  user person people member
  email mail
  comment reply
  task todo
  pr pull
  flag toggle
  phone mobile device
  app application
  status state health
  performance speed slow`;

const GROUP_OF = new Map(
  SYNONYMS.trim()
    .split(/\n\s*/)
    .flatMap((line, group) => line.split(' ').map((word) => [stemmer(word), `~${group}`] as const)),
);

/** Chinese and Japanese have no spaces, so they are searched by each pair of characters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+/gu;

/** Splits prose and identifiers. `getPullRequest` gives its three words, and itself, as `GitHub` must. */
export function tokenize(text: string): string[] {
  const spaced = text.normalize('NFKC').replace(UNSPACED, (run) => ` ${pairsOf(run).join(' ')} `);
  return (spaced.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).flatMap((word) => {
    const parts = word.split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/);
    return parts.length > 1 ? [word, ...parts] : parts;
  });
}

/** A word's stem and its group of synonyms. The same word matches on both, and so outranks a synonym. */
export function toTerms(word: string): string[] {
  const lower = word.toLowerCase();
  if (STOP_WORDS.has(lower)) return [];
  const stem = stemmer(lower.normalize('NFD').replace(/[\u0300-\u036f]/g, ''));
  const group = GROUP_OF.get(stem);
  return group ? [stem, group] : [stem];
}

export function isSynonymGroup(term: string): boolean {
  return term.startsWith('~');
}

function pairsOf(run: string): string[] {
  const characters = Array.from(run);
  return characters.map((character, at) => character + (characters[at + 1] ?? ''));
}
