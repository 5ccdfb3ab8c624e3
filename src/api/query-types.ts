import { isDecimal, isString, isTimeZone, matches } from 'class-validator';
import type { Vector } from '../domain/movement/geometry';
import type { ValueType } from '../validation/field';
import { oneOf, TIME, valueType } from '../validation/types';

// A query string holds only text. Each of these types also says what the text stands for.

const LAST_TIME = Date.parse('9999-12-31T23:59:59.999Z');

function reading(type: ValueType, read: (text: string) => unknown): ValueType {
  return { ...type, read };
}

function textual(schema: object, expected: string, accepts: (text: string) => boolean): ValueType {
  const { fault } = valueType(schema, expected, (value) => isString(value) && accepts(value));
  return { schema, fault: (value) => (Array.isArray(value) ? 'must be given only once' : fault(value)) };
}

export const FLAG = reading(
  { ...oneOf('true', 'false'), schema: { type: 'boolean' } },
  (text) => text === 'true',
);

export function wholeNumber(minimum: number, maximum?: number): ValueType {
  const expected =
    maximum === undefined
      ? `a whole number, ${minimum} or more`
      : `a whole number from ${minimum} to ${maximum}`;
  const accepts = (text: string): boolean =>
    matches(text, /^(0|[1-9]\d{0,14})$/) && Number(text) >= minimum && Number(text) <= (maximum ?? Infinity);
  return reading(textual({ type: 'integer', minimum, maximum }, expected, accepts), Number);
}

function isFiniteText(text: string): boolean {
  const [digits, exponent = '0', ...rest] = text.toLowerCase().split('e');
  return (
    isDecimal(digits) && matches(exponent, /^[+-]?\d+$/) && rest.length === 0 && Number.isFinite(Number(text))
  );
}

export const DISTANCE = reading(
  textual(
    { type: 'number', minimum: 0 },
    'a number, 0 or more',
    (text) => isFiniteText(text) && Number(text) >= 0,
  ),
  Number,
);

export const COORDINATES = reading(
  textual({ type: 'string' }, 'three numbers, as in 12.5,0,-3', (text) => {
    const parts = text.split(',');
    return parts.length === 3 && parts.every(isFiniteText);
  }),
  (text): Vector => {
    const [x = 0, y = 0, z = 0] = text.split(',').map(Number);
    return { x, y, z };
  },
);

/** In UTC, and written as the log writes times, so that they compare as text. */
export function instantOf(time: string): string {
  return new Date(Math.min(Date.parse(time), LAST_TIME)).toISOString();
}

/** An offset's plus sign arrives as a space unless it was escaped. */
const withPlus = (text: string): string => text.replace(/ (?=\d\d:?\d\d$)/, '+');
export const INSTANT: ValueType = {
  schema: TIME.schema,
  fault: (value) => TIME.fault(isString(value) ? withPlus(value) : value),
  read: (text) => instantOf(withPlus(text)),
};

const VERSION = wholeNumber(0);
export const MOMENT = reading(
  textual(
    { type: 'string' },
    'a version, or an ISO 8601 time with an offset, such as 2030-01-31T18:00:00+01:00',
    (text) => !VERSION.fault(text) || !INSTANT.fault(text),
  ),
  (text) => (VERSION.fault(text) ? INSTANT : VERSION).read?.(text),
);

export const TIME_ZONE = reading(
  textual(
    { type: 'string' },
    'a time zone such as Europe/Berlin',
    (text) => matches(text, /^[a-z]/i) && isTimeZone(text),
  ),
  (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone,
);

export const CURSOR = textual({ type: 'string' }, 'the cursor of an earlier answer', (text) => text !== '');

export function commaList(expected: string, accepts: (entries: string[]) => boolean): ValueType {
  const entriesOf = (text: string): string[] => [...new Set(text.split(','))];
  return reading(
    textual({ type: 'string' }, expected, (text) => accepts(entriesOf(text))),
    entriesOf,
  );
}

export function someOf(choices: readonly string[]): ValueType {
  const expected = `some of ${choices.join(', ')}, with commas between`;
  return commaList(expected, (entries) => entries.every((entry) => choices.includes(entry)));
}
