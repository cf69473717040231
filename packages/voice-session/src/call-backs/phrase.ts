const UNITS =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = ['twenty', 'thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety'];
const NUMBER_WORDS = new RegExp(
  `\\b(?:(${TENS.join('|')})(?:[ -](${UNITS.slice(0, 9).join('|')}))?|(${UNITS.join('|')}))\\b`,
  'g',
);
const DAY_PART = /\b(?:(this |to)|in the |at )?(morning|afternoon|evening|night)\b/;

/** How people say a time, and how chrono reads it. Applied in order. */
const REWRITES: [RegExp, string][] = [
  [/^(please )?(call( me)?( back)? )?|,? please$/g, ''],
  [/\b(the )?day after tomorrow\b/, 'in 2 days'],
  [/\b(an?|1) (hour|minute) and a half\b/, '1.5 $2s'],
  [/\b(\d+) and a half\b/, '$1.5'],
  [/\b(a )?quarter (of an )?hour\b/, '15 minutes'],
  [/\bhalf past (\d+)/, '$1:30'],
  [/\b(a )?quarter past (\d+)/, '$2:15'],
  [/\b(around|about|by) (?=\d|noon|midnight)/, 'at '],
  [/\bin at /, 'in '],
  [/\bat at /, 'at '],
  [/\bafter (?=\d+([:.]\d\d)? ?([ap]\.?m\b|today|tonight|tomorrow|$))/, 'at '],
  [/(\d)([hm])(?=\d)/g, '$1$2 '],
  [
    /^(?=(\d[\d.]* ?|half an? |an? )([smhd]|secs?|seconds?|mins?|minutes?|hrs?|hours?|days?|weeks?)\b(?!.*(ago|from now|later)))/,
    'in ',
  ],
  [
    /(^|day |night |morning |afternoon |evening |tomorrow )(?=\d\d?([:. ]\d\d)?( ?[ap]\.?m\b| o'clock| to| this| in the| at night|$))/,
    '$1at ',
  ],
  [/\bat (\d\d?) (\d\d)\b/, 'at $1:$2'],
];

export type DayPart = 'morning' | 'afternoon' | 'evening' | 'night';

/** Puts speech into chrono's words. The part of the day is taken out, since chrono heeds it only in some positions. */
export function tidyPhrase(phrase: string): { text: string; dayPart: DayPart | undefined } {
  const plain = phrase
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replaceAll('’', "'")
    .replace(/[ .,!?]+$/, '')
    .trim();
  const withDigits = plain.replace(NUMBER_WORDS, (_, tens?: string, unit?: string, alone?: string) =>
    String((tens ? TENS.indexOf(tens) * 10 + 20 : 0) + UNITS.indexOf(unit ?? alone ?? '') + 1),
  );
  const text = REWRITES.reduce((result, [spoken, written]) => result.replace(spoken, written), withDigits);
  const [, isToday, dayPart] = DAY_PART.exec(text) ?? [];
  return {
    text: text
      .replace(DAY_PART, isToday ? 'today' : '')
      .replace(/ +/g, ' ')
      .trim(),
    dayPart: dayPart as DayPart | undefined,
  };
}
