import { formatPath } from '../../src/domain/mistake';
import { LIMITS } from '../../src/limits';
import { readCatalog } from '../../src/validation/read-catalog';

const read = (text) => readCatalog(Buffer.from(text));
const itemsOf = (text) => read(text).catalog?.items ?? read(text).mistakes;
const withData = (yaml) => `items:\n  - id: a\n    data:\n${yaml.replace(/^/gm, '      ')}`;

it.each([
  ['YAML with a byte-order mark and CRLF', '\ufeffitems:\r\n\r\n  - id: épée\r\n    weight: 1.5\r\n'],
  ['YAML with lone CRs', 'items:\r  - id: épée\r    weight: 1.5\r'],
  ['YAML with comments and markers', '---\n# Weapons\nitems: [{ id: épée, weight: 1.5 }] # one\n...\n'],
  [
    'JSON with a byte-order mark, tabs and CRLF',
    '\ufeff{\r\n\t"items": [{"id": "épée", "weight": 1.5}]\r\n}',
  ],
  ['JSON with escapes', '{"items":[{"id":"\\u00e9p\\u00e9e","weight":15e-1}]}'],
])('reads %s', (_, text) => {
  expect(itemsOf(text)).toEqual([{ id: 'épée', weight: 1.5 }]);
});

it.each(['', '%YAML 1.1\n---\n'])('keeps words, dates and keys as written after %j', (start) => {
  const [{ data }] = itemsOf(start + withData('007: no\n1.50: 2030-01-31\n__proto__: on\n"<<": 1'));
  expect(JSON.stringify(data)).toBe('{"007":"no","1.50":"2030-01-31","__proto__":"on","<<":1}');
});

it('merges anchors, under the fields written and with the first source winning', () => {
  const items = itemsOf(`items:
  - &ore { id: ore, weight: 2, stackMax: 64 }
  - &gem { id: gem, weight: 1, name: shiny }
  - { stackMax: 8, <<: [*ore, *gem], id: both }`);
  expect(items[2]).toEqual({ id: 'both', weight: 2, stackMax: 8, name: 'shiny' });
});

it('reads merges of merges, which would take forever if each were expanded', () => {
  const levels = Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} { <<: [*a${at}, *a${at}] }`);
  expect(itemsOf(withData(['a0: &a0 { x: 1 }', ...levels].join('\n')))[0].data.a40).toEqual({ x: 1 });
});

const WIDE = `a: &a { ${Array.from({ length: 1001 }, (_, at) => `k${at}: 1`).join(', ')} }`;

it.each([
  ['nothing', '', 'a list named "items"'],
  ['a bare list', '[{"id":"a"}]', 'a list named "items"'],
  ['UTF-16', Buffer.from('\ufeffitems: []', 'utf16le'), 'not UTF-8'],
  ['an id like a number', 'items: [{ id: 007 }]', 'put it in quotes'],
  ['an id like a boolean', 'items: [{ id: true }]', 'put it in quotes'],
  ['a number in quotes', 'items: [{ id: a, weight: "0.5" }]', 'without quotes'],
  ['a no-break space', 'items:\n  - id:\u00a0a\n    name: b', 'an ordinary space'],
  ['a comment in JSON', '// Items\n{\n"items": []\n}', 'a comment begins with #'],
  ['a key given twice', 'items: []\nitems: []', '"items" is given twice'],
  [
    'a JSON key given twice among colons and quotes',
    '{"items":[{"id":"a\\\\","name":"\\":","id":"b"}]}',
    '"id" is given twice',
  ],
  ['two documents', 'items: []\n---\nitems: []', 'a second document'],
  ['a list as a key', withData('[a, b]: 1'), 'a key must be text'],
  ['a tag', withData('a: !!binary aGk='), 'tag'],
  ['an infinite number', withData('a: .inf'), 'too large'],
  ['an unknown alias', 'items: *gone', '*gone has no anchor'],
  ['an alias inside its own anchor', withData('a: &a { <<: *a }'), '*a has no anchor'],
  ['a merge of text', withData('<<: word'), '<< takes a map'],
  ['merges without end', withData(`${WIDE}\nb: { <<: [${Array(1000).fill('*a')}] }`), '<< may copy'],
  ['nesting without end', `items: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'nested'],
])('names the cause for %s', (_, text, cause) => {
  expect(read(text).mistakes[0].message).toContain(cause);
});

it.each([
  [
    'too many items',
    { items: Array.from({ length: LIMITS.catalogItems + 1 }, (_, n) => ({ id: `${n}` })) },
    'items',
  ],
  ['currencies that are no list', { currencies: { id: 'gold' } }, 'currencies'],
  ['types that are no list', { inventoryTypes: {} }, 'inventoryTypes'],
])('does not also call the names unknown that it could not read, given %s', (_, malformed, place) => {
  const catalog = {
    items: [{ id: '7', equipSlot: 'hat' }],
    currencies: [{ id: 'gold' }],
    inventoryTypes: [{ id: 'player', containers: [{ id: 'worn', slots: ['hat'] }] }],
    recipes: [
      { id: 'buy', inputs: [{ currency: 'gold', amount: 1 }], outputs: [{ itemId: '7', quantity: 1 }] },
    ],
    ...malformed,
  };
  const { mistakes } = readCatalog(Buffer.from(JSON.stringify(catalog)));
  expect(mistakes.map(({ path }) => formatPath(path))).toEqual([place]);
});
