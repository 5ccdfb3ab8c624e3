import {
  isBoolean,
  isIn,
  isInt,
  isISO8601,
  isNumber,
  isNumberString,
  isString,
  matches,
} from 'class-validator';
import { hasAtMostThreeDecimals } from '../domain/catalog/weight';
import { attributesFault } from '../domain/inventory/stack';
import { isJsonObject } from '../domain/json';
import type { Vector } from '../domain/movement/geometry';
import { LIMITS } from '../limits';
import { Field, type Shape, type ValueType } from './field';

export function valueType(schema: object, expected: string, accepts: (value: unknown) => boolean): ValueType {
  const fault = (value: unknown): string | undefined => {
    if (accepts(value)) return undefined;
    const isQuotedNumber = isNumberString(value) && accepts(Number(value));
    return `must be ${expected}${isQuotedNumber ? ', without quotes' : ''}`;
  };
  return { schema, fault };
}

export function text(maxLength: number): ValueType {
  const printable = new RegExp(`^[^\\p{Cc}\\p{Cs}]{1,${maxLength}}$`, 'u');
  return {
    schema: { type: 'string', minLength: 1, maxLength },
    fault: (value) => {
      if (typeof value === 'number' || typeof value === 'boolean') {
        return `must be text, not the ${typeof value} ${String(value)}; put it in quotes`;
      }
      if (isString(value) && matches(value, printable)) return undefined;
      return `must be well-formed text of 1 to ${maxLength} characters, with no control characters`;
    },
  };
}

export const TEXT = text(LIMITS.textLength);
export const NAME = text(LIMITS.idLength);
export const ID: ValueType = {
  schema: NAME.schema,
  fault: (value) => (value === '.' || value === '..' ? `must not be "${value}"` : NAME.fault(value)),
};

/** An idempotency key. */
export const KEY = valueType(
  { type: 'string', minLength: 1, maxLength: 128 },
  '1 to 128 visible ASCII characters, with no spaces',
  (value) => isString(value) && matches(value, /^[!-~]{1,128}$/),
);

export const STRING = valueType({ type: 'string' }, 'text', isString);
export const BOOLEAN = valueType({ type: 'boolean' }, 'true or false', isBoolean);

/** Any number is well formed; a rule rejects one that is no count, so that the attempt is on record. */
export const COUNT = valueType(
  { type: 'integer', format: 'int64' },
  'a number',
  (value) => typeof value === 'number',
);

export const FINITE = valueType({ type: 'number' }, 'a finite number', (value) => isNumber(value));

export function integer(minimum: number, maximum = Number.MAX_SAFE_INTEGER): ValueType {
  const isInRange = (value: unknown): boolean =>
    isInt(value) && Number(value) >= minimum && Number(value) <= maximum;
  const expected = `a whole number from ${minimum} to ${maximum}`;
  return valueType({ type: 'integer', format: 'int64', minimum, maximum }, expected, isInRange);
}

export const NON_NEGATIVE = valueType(
  { type: 'number', minimum: 0 },
  'a number, 0 or more',
  (value) => isNumber(value) && value >= 0,
);

export const WEIGHT = valueType(
  { type: 'number', minimum: 0, maximum: LIMITS.weight },
  `a number from 0 to ${LIMITS.weight} with at most three decimals`,
  (value) => isNumber(value) && value >= 0 && value <= LIMITS.weight && hasAtMostThreeDecimals(value),
);

const WITH_OFFSET = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d{1,9})?)?(Z|[+-]\d\d:?\d\d)$/;

export const TIME = valueType(
  { type: 'string', format: 'date-time' },
  'an ISO 8601 time with an offset, such as 2030-01-31T18:00:00+01:00',
  (value) =>
    isString(value) &&
    matches(value, WITH_OFFSET) &&
    isISO8601(value, { strict: true }) &&
    Date.parse(value) >= 0,
);

const OBJECT_SCHEMA = { type: 'object', additionalProperties: true };

export function freeForm(fault: (value: unknown) => string | undefined): ValueType {
  return {
    schema: OBJECT_SCHEMA,
    fault: (value) => (isJsonObject(value) ? fault(value) : 'must be an object'),
  };
}

export const ANY_OBJECT = freeForm(() => undefined);
export const ATTRIBUTES = freeForm(attributesFault);

export function oneOf(...values: readonly (string | boolean | number)[]): ValueType {
  const expected = values.map((value) => JSON.stringify(value)).join(' or ');
  return valueType({ type: typeof values[0], enum: values }, expected, (value) => isIn(value, values));
}

export function nullable(type: ValueType): ValueType {
  const fault = (value: unknown): string | undefined => (value === null ? undefined : type.fault(value));
  return { ...type, schema: { ...type.schema, nullable: true }, fault };
}

/** `isSecond` picks the type whose message will make sense. */
export function either(
  first: ValueType,
  second: ValueType,
  isSecond: (value: unknown) => boolean,
): ValueType {
  const fault = (value: unknown): string | undefined => (isSecond(value) ? second : first).fault(value);
  return { schema: { oneOf: [first.schema, second.schema] }, fault };
}

export const ATTRIBUTES_OR_ANY = either(ATTRIBUTES, oneOf('any'), isString);

export function object(shape: Shape): ValueType {
  return { schema: { type: () => shape }, fault: ANY_OBJECT.fault, shapeOf: () => shape };
}

export function listOf(entry: ValueType | Shape, minItems = 0, maxItems?: number): ValueType {
  const type = typeof entry === 'function' ? object(entry) : entry;
  const items = typeof entry === 'function' ? { type: [entry] } : { type: 'array', items: entry.schema };
  return {
    schema: { ...items, minItems: minItems || undefined, maxItems },
    shapeOf: type.shapeOf,
    fault: (value) => {
      if (!Array.isArray(value)) return 'must be a list';
      if (value.length < minItems) return `must have at least ${minItems} entry`;
      if (maxItems !== undefined && value.length > maxItems) return `must have at most ${maxItems} entries`;
      const at = type.shapeOf ? -1 : value.findIndex((each) => type.fault(each));
      return at < 0 ? undefined : `has an entry [${at}] that ${String(type.fault(value[at]))}`;
    },
  };
}

/** An object whose keys are the user's own. */
export function tableOf(type: ValueType, maxProperties?: number): ValueType {
  const { fault } = freeForm((value) => {
    const entries = Object.entries(value as object);
    if (entries.length > (maxProperties ?? Infinity))
      return `must have at most ${String(maxProperties)} entries`;
    for (const [key, each] of entries) {
      const [ofKey, ofValue] = [ID.fault(key), type.fault(each)];
      if (ofKey) return `has a key that ${ofKey}`;
      if (ofValue) return `has a value at "${key}" that ${ofValue}`;
    }
    return undefined;
  });
  return { schema: { type: 'object', additionalProperties: type.schema, maxProperties }, fault };
}

export const TAGS = tableOf(TEXT, LIMITS.tags);

export class Point implements Vector {
  @Field(FINITE) x!: number;
  @Field(FINITE) y!: number;
  @Field(FINITE) z!: number;
}

export const POINT = object(Point);
