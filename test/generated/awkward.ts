// Values that programs forget about, and ways to spoil a good one.

const nested = (levels) => JSON.parse(`${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`);

export const TEXTS = [
  ...['', ' ', '.', '..', '/', '\\', '%', '%s', '*', '@', '@x', '$all', ':', ',', '"', "'", '--', '{}', '?1'],
  ...['__proto__', 'constructor', 'prototype', 'toString', 'length', 'then', 'toJSON', 'null', 'undefined'],
  ...[
    '\0',
    'a\0b',
    '\n',
    '\u007f',
    '\u2028',
    '\ufeff',
    '\uffff',
    '\ud800',
    'a\udc00',
    '😀',
    'é',
    'e\u0301',
    'İ',
  ],
  ...[
    '0',
    '-0',
    '-1',
    '1.5',
    '1e999',
    '0x10',
    'NaN',
    '9007199254740993',
    '999999999999999',
    'true',
    'catalog',
  ],
  ...[127, 128, 129, 256, 257, 5000].map((length) => 'x'.repeat(length)),
  '😀'.repeat(128),
];

export const TIMES = [
  ...[
    '0000-01-01T00:00:00Z',
    '0000-01-01T00:00:00+23:59',
    '0001-01-01T00:00:00Z',
    '1969-12-31T23:59:59.999Z',
  ],
  ...[
    '9999-12-31T23:59:59.999Z',
    '9999-12-31T23:59:59-23:59',
    '+275760-09-13T00:00:00Z',
    '2030-02-30T00:00:00Z',
  ],
  ...['2016-12-31T23:59:60Z', '2030-01-01T24:00:00Z', '2030-01-01T00:00:00.123456789012Z', '2030-01-01'],
  ...['2030-W01-1T00:00:00Z', '2030-001T00:00:00Z', '20300101T000000Z', '2030-01-01T00:00:00+99:99'],
];

export const NUMBERS = [
  ...[
    0,
    -1,
    0.5,
    0.0005,
    255,
    10_000,
    10_001,
    2 ** 31,
    2 ** 32,
    1e12,
    2 ** 53 - 1,
    2 ** 53,
    -(2 ** 53),
    2 ** 63,
  ],
  ...[1e21, 1e154, 1e308, -1e308, Number.MAX_VALUE, Number.MIN_VALUE, 1e-7],
];

const SHAPES = [
  null,
  true,
  false,
  [],
  {},
  [[]],
  [null],
  [{}],
  { '': '' },
  nested(15),
  nested(17),
  nested(500),
];

export function awkwardValue(chance) {
  return structuredClone(chance.oneOf(chance.oneOf([TEXTS, TIMES, NUMBERS, SHAPES])));
}

/** Also for the key `__proto__`, which assignment would not store. */
export function setField(holder, key, value) {
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

function* placesIn(holder, depth = 0) {
  for (const [key, value] of Object.entries(holder)) {
    yield [holder, key];
    if (typeof value === 'object' && value !== null && depth < 10) yield* placesIn(value, depth + 1);
  }
}

/** A copy with one thing changed, at any depth. */
export function mangled(chance, valid) {
  const root = { value: structuredClone(valid) };
  const places = [...placesIn(root)];
  const [holder, key] = chance.oneOf(places);
  const value = holder[key];
  const alike = { string: TEXTS, number: NUMBERS }[typeof value] ?? SHAPES;
  const put = (replacement) => setField(holder, key, structuredClone(replacement));
  chance.oneOf([
    () => put(chance.oneOf(alike)),
    () => put(chance.oneOf(alike)),
    () => put(awkwardValue(chance)),
    () => put(Array(chance.oneOf([1, 2, 17, 201])).fill(Array.isArray(value) ? value[0] : value)),
    () => put(Reflect.get(...chance.oneOf(places))),
    () => (holder === root ? put(null) : delete holder[key]),
    () => (Array.isArray(holder) ? holder.reverse() : setField(holder, chance.oneOf(TEXTS), value)),
  ])();
  return root.value ?? null;
}

const SPLINTERS = [
  '{',
  '}',
  '[',
  '"',
  ',',
  '\\',
  '\\u',
  '-0',
  'e999',
  '\0',
  '\t',
  '&a ',
  '*a ',
  '!!binary ',
  '<<: ',
  '\n---\n',
  '? ',
];

/** The same bytes, cut short or with something put in. */
export function mangledBytes(chance, text) {
  const bytes = Buffer.from(text);
  const at = chance.between(0, bytes.length);
  const splice = (inserted, removed = 0) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + removed)]);
  return chance.oneOf([
    () => bytes.subarray(0, at),
    () => splice([chance.between(0, 255)], 1),
    () => splice(chance.oneOf(SPLINTERS)),
    () => splice('', chance.between(1, 20)),
    () =>
      Buffer.from(
        text.toString().replace(/(?<=: ?)\d+/, chance.oneOf(['1e999', '-1e999', '-0', '1.0', '.nan'])),
      ),
    () => Buffer.from(`\ufeff${text}`, chance.oneOf(['utf8', 'utf16le'])),
  ])();
}
