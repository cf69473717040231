import { PlugyardError } from '@plugyard/core';
import { casual, type ParsedResult } from 'chrono-node/en';
import { DateTime, FixedOffsetZone } from 'luxon';
import { type DayPart, normalisePhrase } from './phrase.js';

const SOON_MS = 5000;
const MAX_AHEAD_MS = 30 * 86_400_000;
const MAX_PHRASE_LENGTH = 200;
const USUAL_HOURS: Record<DayPart, number> = { morning: 9, afternoon: 15, evening: 19, night: 20 };
const UNCLEAR = 'I could not place that time. When should I call? For example: at 5 pm, or in 20 minutes.';
const PASSED = 'That time has passed. When should I call?';

/** An instant in epoch milliseconds, or what to ask the owner. */
export type ResolvedTime = { at: number } | { question: string };

/**
 * Works out the instant that a phrase names. chrono's own instants depend on the host's zone, so it only says which
 * day and which hour were named, and luxon finds them in the owner's zone.
 */
export function resolveTime(phrase: string, nowMs: number, zone: string | undefined): ResolvedTime {
  const resolved =
    phrase.length > MAX_PHRASE_LENGTH ? { question: UNCLEAR } : resolvePhrase(phrase, inZone(nowMs, zone));
  if ('at' in resolved && !(resolved.at - nowMs <= MAX_AHEAD_MS)) {
    return { question: 'I can plan a call at most 30 days ahead. When should I call?' };
  }
  return resolved;
}

/** Such as `today, Friday 15 January, at 5:00 PM Pacific Standard Time`. */
export function describeTime(atMs: number, nowMs: number, zone: string | undefined): string {
  const [at, now] = [inZone(atMs, zone), inZone(nowMs, zone)];
  const near = at.hasSame(now, 'day') ? 'today,' : at.hasSame(now.plus({ days: 1 }), 'day') ? 'tomorrow,' : 'on';
  return `${near} ${at.toFormat("cccc d LLLL, 'at' h:mm a ZZZZZ")}`;
}

function inZone(ms: number, zone: string | undefined): DateTime {
  const time = DateTime.fromMillis(ms, { zone, locale: 'en-US' });
  if (time.isValid) return time;
  throw new PlugyardError('SETTING_INVALID', `${zone} is not a time zone.`, {
    hint: 'Use a name such as Europe/Oslo.',
  });
}

function resolvePhrase(phrase: string, now: DateTime): ResolvedTime {
  const { text, dayPart, minutesOff } = normalisePhrase(phrase);
  const soon = now.toMillis() + SOON_MS;
  if (/^(now|right now|right away|immediately|asap)$/.test(text)) return { at: soon };
  if (/^\d{4}-\d\d-\d\dt/.test(text)) {
    const time = DateTime.fromISO(text.toUpperCase(), { zone: now.zone });
    return time.isValid ? { at: Math.max(time.toMillis(), soon) } : { question: UNCLEAR };
  }
  if (!text && dayPart)
    return firstAhead(
      now,
      [now, now.plus({ days: 1 })].flatMap((day) => instants(day, USUAL_HOURS[dayPart], 0)),
    );

  const result = parseWhole(text, new Date(now.year, now.month - 1, now.day, 12));
  if (!result) return { question: UNCLEAR };
  const namesHour = result.start.isCertain('hour');
  const isDelay =
    result.tags().has('result/relativeDateAndTime') || (!namesHour && !dayPart && /^(in|after) |from now$/.test(text));
  if (minutesOff !== 0 && (isDelay || !namesHour)) return { question: UNCLEAR };
  if (isDelay) return resolveDelay(text, now);
  if (!namesHour && !dayPart) return { question: 'At what time on that day should I call?' };
  return firstAhead(
    now,
    clockTimes(result, dayPart, now).map((at) => at + minutesOff * 60_000),
  );
}

/** Words that chrono skips may change the meaning, as in "at 5 or 6". And 3/4 is another day in another country. */
function parseWhole(text: string, reference: Date): ParsedResult | undefined {
  const [result] = casual.parse(text, reference);
  if (!result || result.end || /\d\/\d/.test(text)) return undefined;
  return /^(on|at|the|\W)*$/.test(text.replace(result.text, '')) ? result : undefined;
}

function resolveDelay(text: string, now: DateTime): ResolvedTime {
  // No zone changes its clocks in the 30 days from this date, so the difference is the delay.
  const reference = new Date(2021, 6, 1, 12);
  const delayMs = Number(parseWhole(text, reference)?.date()) - Number(reference);
  return delayMs > 0 ? { at: now.toMillis() + delayMs } : { question: PASSED };
}

/** Every instant that the words can mean. */
function clockTimes(result: ParsedResult, dayPart: DayPart | undefined, now: DateTime): number[] {
  const { start } = result;
  const offset = start.isCertain('timezoneOffset') ? start.get('timezoneOffset') : null;
  const today = offset === null ? now : now.setZone(FixedOffsetZone.instance(offset));
  const named = today.set({ year: start.get('year') ?? 0, month: start.get('month') ?? 0, day: start.get('day') ?? 0 });
  const isWeekday = start.isCertain('weekday') && !start.isCertain('day') && !/\b(last|past)\b/.test(result.text);
  const namesDay = start.isCertain('day') || start.isCertain('weekday');
  const days = isWeekday ? [named, named.plus({ weeks: 1 })] : namesDay ? [named] : [today, today.plus({ days: 1 })];
  return days.flatMap((day) =>
    hoursMeant(result, dayPart, namesDay && !day.hasSame(today, 'day')).flatMap((hour) => {
      const isNextDay = hour >= 24;
      const dates = isNextDay ? [day.plus({ days: 1 }), ...(day.hasSame(today, 'day') ? [day] : [])] : [day];
      return dates.flatMap((date) => instants(date, hour % 24, start.get('minute') ?? 0));
    }),
  );
}

/** Hours from 24 on are the small hours that end the day. */
function hoursMeant({ start, text }: ParsedResult, dayPart: DayPart | undefined, isAnotherDay: boolean): number[] {
  if (dayPart && !start.isCertain('hour')) return [USUAL_HOURS[dayPart]];
  const hour = start.get('hour') ?? 0;
  if (text.includes('midnight') || (dayPart === 'night' && hour < 5)) return [24 + hour];
  if (start.isCertain('meridiem') || hour === 0 || hour > 12 || /\b0\d[:.]/.test(text)) return [hour];
  if (hour === 12) return [dayPart === 'night' || dayPart === 'evening' ? 24 : 12];
  if (dayPart) return [dayPart === 'morning' ? hour : hour + 12];
  if (isAnotherDay) return [hour <= 6 ? hour + 12 : hour];
  return [hour, hour + 12];
}

/** At a daylight saving change, a repeated time has two instants, and a skipped one moves forward by the gap. */
function instants(day: DateTime, hour: number, minute: number): number[] {
  return day.set({ hour, minute, second: 0, millisecond: 0 }).getPossibleOffsets().map(Number);
}

function firstAhead(now: DateTime, candidates: number[]): ResolvedTime {
  const ahead = candidates.filter((at) => at > now.toMillis());
  return ahead.length > 0 ? { at: Math.min(...ahead) } : { question: PASSED };
}
