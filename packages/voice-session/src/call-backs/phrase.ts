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
/** Words around the time that say nothing about it. */
const LEAD_IN =
  /^(?:(?:ok|okay|alright|all right|yes|yeah|sure|well|oh|um|uh|so|and|then|just|maybe|perhaps|please|actually|let's say|say|make it|how about|what about|(?:can|could|would|will) you|(?:call|ring|phone)(?: me)?(?: back| again)?)(?: |$))+/;
const SIGN_OFF =
  /(?: (?:please|thanks|thank you|cheers|ok|okay|then|sharp|or so|if you can|would be (?:good|great|fine)|is (?:good|fine)))+$/;
/** As in "quarter to 5" or "20 past 8". */
const MINUTES_OFF_HOUR =
  /(?<!from )\b(?:(?:a )?(quarter)|(half)(?= past)|(5|10|20|25)|([1-5]?\d) minutes?) (?:(past|after)|to|till|before) (?=noon|midnight|\d\d?(?![\d:.]))/;

/** How people say a time, and how chrono reads it. Applied in order. */
const REWRITES: [RegExp, string][] = [
  [/\b(the )?day after tomorrow\b/, 'in 2 days'],
  [/\b(an?|1) (hour|minute) and a half\b/, '1.5 $2s'],
  [/\b(\d+) and a half\b/, '$1.5'],
  [/\b(a )?quarter (of an )?hour\b/, '15 minutes'],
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

export interface NormalisedPhrase {
  text: string;
  /** Taken out of the text, since chrono understands it only in some positions. */
  dayPart: DayPart | undefined;
  /** To add to the hour in the text: -15 for "quarter to five". */
  minutesOff: number;
}

/** Rewrites spoken phrases into ones that chrono parses. */
export function normalisePhrase(phrase: string): NormalisedPhrase {
  const plain = phrase
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/(?<![a-z])([ap])\. ?m\b/g, '$1m')
    .replace(/[.,!?…]+(?=\s|$)/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(LEAD_IN, '')
    .replace(SIGN_OFF, '');
  const withDigits = plain.replace(NUMBER_WORDS, (_, tens?: string, unit?: string, alone?: string) =>
    String((tens ? TENS.indexOf(tens) * 10 + 20 : 0) + UNITS.indexOf(unit ?? alone ?? '') + 1),
  );
  const [, quarter, half, round, exact, isPast] = MINUTES_OFF_HOUR.exec(withDigits) ?? [];
  const minutes = quarter ? 15 : half ? 30 : Number(round ?? exact ?? 0);
  const onTheHour = withDigits.replace(MINUTES_OFF_HOUR, '');
  const text = REWRITES.reduce((result, [spoken, written]) => result.replace(spoken, written), onTheHour);
  const [, isToday, dayPart] = DAY_PART.exec(text) ?? [];
  return {
    text: text
      .replace(DAY_PART, isToday ? 'today' : '')
      .replace(/ +/g, ' ')
      .trim(),
    dayPart: dayPart as DayPart | undefined,
    minutesOff: isPast ? minutes : -minutes,
  };
}
