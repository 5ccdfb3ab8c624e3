import { LIMITS } from '../../src/limits';
import { inventoryPath } from '../support/http';
import { startService } from '../support/service';
import {
  accepted,
  add,
  credit,
  expectMalformed,
  expectProblem,
  gold,
  outcomeOf,
  pay,
  point,
} from './helpers';
import { recordsOf, routesOf, starterWith, stocked } from './helpers';

let api;
let id;
beforeAll(async () => {
  api = await startService({
    catalog: starterWith({ items: [{ id: '__proto__' }], currencies: [{ id: 'gold' }, { id: '__proto__' }] }),
  });
  id = await stocked(api);
});

const nested = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
const withOperation = (json) => `{"operations":[${json}]}`;
const withAttributes = (json) =>
  withOperation(`{"op":"add","itemId":"iron","quantity":1,"attributes":${json}}`);
const withField = (field) => ({ operations: [add('iron')], ...field });

describe('a malformed command', () => {
  it.each([
    ['no body', '', ''],
    ['broken JSON', '{"operations":', ''],
    ['bytes that are not UTF-8', Buffer.from('{"cause":"\xe9"}', 'latin1'), ''],
    ['null', 'null', ''],
    ['a list', '[]', ''],
    ['no operations', {}, 'operations'],
    ['an empty list of operations', [], 'operations'],
    ['operations as an object', { operations: add('iron') }, 'operations'],
    ['too many operations', Array(LIMITS.operations + 1).fill(credit(1)), 'operations'],
    ['too many inventories', Array.from({ length: 16 }, (_, at) => pay(1, `other-${at}`)), 'operations'],
    ['a null operation', [null], 'operations[0]'],
    ['a list as an operation', [[add('iron')]], 'operations[0]'],
    ['an unknown op', [{ op: 'steal' }], 'operations[0].op'],
    ['the op "constructor"', [{ op: 'constructor' }], 'operations[0].op'],
    ['a quantity as text', [add('iron', '1')], 'operations[0].quantity'],
    ['a null quantity', [add('iron', null)], 'operations[0].quantity'],
    ['a missing quantity', [{ op: 'add', itemId: 'iron' }], 'operations[0].quantity'],
    ['a split of "1"', [{ op: 'split', stackId: 's', quantity: '1' }], 'operations[0].quantity'],
    ['a split of null', [{ op: 'split', stackId: 's', quantity: null }], 'operations[0].quantity'],
    ['a number as an id', [add(7)], 'operations[0].itemId'],
    ['half a surrogate pair in an id', [add('\ud800')], 'operations[0].itemId'],
    ['a flag as text', [add('iron', 1, { partial: 'true' })], 'operations[0].partial'],
    ['null for an optional field', [add('iron', 1, { to: null })], 'operations[0].to'],
    ['a list as a place', [add('iron', 1, { to: [] })], 'operations[0].to'],
    ['a misspelt field', [add('iron', 1, { partail: true })], 'operations[0].partail'],
    [
      'a misspelt field in a place',
      [add('iron', 1, { to: { container: 'c', slot: 1 } })],
      'operations[0].to.slot',
    ],
    ["another operation's field", [add('iron', 1, { amount: 1 })], 'operations[0].amount'],
    ['neither stack nor item', [{ op: 'remove', quantity: 1 }], 'operations[0]'],
    [
      'both stack and item',
      [{ op: 'remove', stackId: 's', itemId: 'iron', quantity: 1 }],
      'operations[0].itemId',
    ],
    [
      'an item with no quantity',
      [{ op: 'transfer', itemId: 'iron', toInventoryId: 'b' }],
      'operations[0].quantity',
    ],
    ['all as false', [{ op: 'transfer', all: false, toInventoryId: 'b' }], 'operations[0].all'],
    ['an unknown field', withField({ dryRun: true }), 'dryRun'],
    ['a field named constructor', withField({ constructor: {} }), 'constructor'],
    ['a field named __proto__', '{"operations":[{"op":"reset"}],"__proto__":{"actor":"x"}}', '__proto__'],
    [
      '__proto__ in an operation',
      withOperation('{"op":"reset","__proto__":null}'),
      'operations[0].__proto__',
    ],
    ['a null actor', withField({ actor: null }), 'actor'],
    ['consent as text', withField({ consent: 'bob' }), 'consent'],
    ['a version as text', withField({ expectedVersions: { bob: '1' } }), 'expectedVersions'],
    ['a number as a tag', withField({ tags: { build: 1 } }), 'tags'],
    ['an empty once token', withField({ once: '' }), 'once'],
    ['a schema version as text', withField({ schemaVersion: '1' }), 'schemaVersion'],
    ['attributes one level too deep', withAttributes(nested(17)), 'operations[0].attributes'],
    ['attributes 50,000 levels deep', withAttributes(nested(50_000)), 'operations[0].attributes'],
    ['attributes above 4 KiB', withAttributes(`{"a":"${'é'.repeat(2045)}"}`), 'operations[0].attributes'],
    [
      'an attribute that would be rounded',
      withAttributes('{"a":9007199254740993}'),
      'operations[0].attributes',
    ],
    [
      'a save 50,000 levels deep',
      withOperation(`{"op":"load","save":${nested(50_000)}}`),
      'operations[0].save',
    ],
    [
      'an unknown field 50,000 levels deep',
      withOperation(`{"op":"reset","x":${nested(50_000)}}`),
      'operations[0].x',
    ],
  ])('names the place of %s', async (_, body, path) => {
    expectMalformed(await api.command(id, body), path);
  });

  it('gets every mistake at once', async () => {
    const answer = await api.command(id, { operations: [add(1, '1'), credit(null)], why: 'x' });
    expectMalformed(answer, 'why', 'operations[0].itemId', 'operations[0].quantity', 'operations[1].amount');
  });

  it('is not stored, and leaves its key free', async () => {
    const own = await stocked(api);
    expectMalformed(await api.command(own, [credit('5')], { key: 'k' }), 'operations[0].amount');
    expect(await recordsOf(api, `inventory-${own}`)).toHaveLength(1);
    await accepted(api.command(own, [credit(5)], { key: 'k' }));
  });
});

describe('a malformed batch', () => {
  it.each([
    ['a bare list', [], ''],
    ['no entries', {}, 'commands'],
    ['entries as an object', { commands: {} }, 'commands'],
    ['an unknown field', { commands: [], dryRun: true }, 'dryRun'],
  ])('names the place of %s', async (_, body, path) => {
    expectMalformed(await api.send('POST', '/game/batch', { body }), path);
  });
});

describe('a command at the edge of what is well formed', () => {
  it.each([
    ['200 operations', Array(LIMITS.operations).fill(credit(1))],
    ['16 levels of attributes', withAttributes(nested(16))],
    ['4 KiB of attributes', withAttributes(`{"a":"${'é'.repeat(2044)}"}`)],
    ['512 KiB', withOperation('{"op":"reset"}').padEnd(LIMITS.commandBytes)],
    ['a byte-order mark', `\ufeff${withOperation('{"op":"reset"}')}`],
    ['its schema version', withField({ schemaVersion: 1 })],
  ])('is accepted with %s', async (_, body) => {
    expect(outcomeOf(await api.command(id, body))).toBe(200);
  });

  it.each(['application/x-www-form-urlencoded', 'text/plain'])(
    'is read as JSON though sent as %s',
    async (type) => {
      const options = { body: { type: 'player' }, headers: { 'content-type': type } };
      expect((await api.send('PUT', inventoryPath(type), options)).status).toBe(201);
    },
  );

  it('keeps attributes named __proto__ and constructor as data', async () => {
    const own = await stocked(api);
    const attributes = '{"__proto__":{"admin":true},"constructor":{"prototype":1}}';
    await accepted(api.command(own, withAttributes(attributes)));
    expect(JSON.stringify((await api.inventory(own)).stacks[0].attributes)).toBe(attributes);
  });
});

describe('other problems', () => {
  it('answers 413 above 512 KiB', async () => {
    // The length is only declared: the service hangs up at once, which would race with sending the body.
    const headers = { 'content-type': 'application/json', 'content-length': LIMITS.commandBytes + 1 };
    const answer = await api.send('POST', `${inventoryPath(id)}/commands`, { headers });
    expectProblem(answer, 413, 'too_large');
    expect(answer.body.detail).toContain(String(LIMITS.commandBytes));
  });

  it('answers 415 to a content type that cannot be parsed', async () => {
    const options = { body: { type: 'player' }, headers: { 'content-type': 'json' } };
    expectProblem(await api.send('PUT', inventoryPath('typeless'), options), 415, 'unsupported_media_type');
  });

  it('answers 426 to another schema version, whatever else the body holds', async () => {
    const body = { schemaVersion: 2, somethingNew: true };
    for (const answer of [
      api.command(id, body),
      api.create('new', 'player', body),
      api.move(id, body),
      api.teleport(id, body),
      api.send('POST', '/game/batch', { body }),
      api.get('/game/socket?schemaVersion=2'),
    ]) {
      expectProblem(await answer, 426, 'unsupported_schema_version');
    }
  });

  it('answers 404 for an unknown route or method', async () => {
    expectProblem(await api.get('/game/inventory/ada'), 404, 'not_found');
    expectProblem(await api.send('DELETE', inventoryPath(id)), 404, 'not_found');
  });

  it('refuses an unknown query parameter on every route', async () => {
    const required = {
      '/game/inventories': 'near=0,0,0&radius=1',
      '/game/inventories/{id}/diff': 'from=1',
      '/audit/search': 'text=a',
      '/telemetry/economy': 'currency=gold',
      '/telemetry/holders': 'currency=gold',
      '/telemetry/export/ledger': 'format=csv',
      '/telemetry/export/rejections': 'format=csv',
      '/telemetry/export/moves': 'format=csv',
    };
    for (const { method, path, template } of routesOf(await accepted(api.get('/openapi.json')))) {
      expectMalformed(await api.send(method, `${path}?dryrun=true&${required[template] ?? ''}`), 'dryrun');
    }
  });

  it.each([
    ['/game/inventories', 'near', 'radius'],
    ['/game/inventories?near=1,2&radius=-1', 'near', 'radius'],
    ['/game/inventories/{id}?at=2030-01-31T18:00', 'at'],
    ['/game/inventories/{id}?version=0', 'version'],
    ['/game/inventories/{id}/diff?to=yesterday', 'from', 'to'],
    ['/game/inventories/{id}/events?type=ItemStolen', 'type'],
    ['/game/players/{id}/history?cursor=x', 'cursor'],
    ['/game/players/{id}/position?at=2030-01-31', 'at'],
    ['/audit/rejections?reasonCode=cheating&limit=1001', 'reasonCode', 'limit'],
    ['/audit/rejections?from=2030-01-31T18:00Z&to=2030-01-30T18:00Z', 'to'],
    ['/audit/rejections/summary?groupBy=reason,colour&interval=year', 'groupBy', 'interval'],
    ['/audit/commands?cursor=x', 'cursor'],
    ['/audit/stacks/s?depth=21', 'depth'],
    ['/telemetry/economy', ''],
    ['/telemetry/economy?currency=gold&timeZone=Berlin', 'timeZone'],
    ['/telemetry/holders?itemId=gold', 'itemId'],
    ['/telemetry/export/moves?format=xlsx', 'format'],
    ['/events?type=ItemStolen&playerId=', 'type', 'playerId'],
    ['/events?after=x', 'Last-Event-ID'],
    ['/game/socket?schemaVersion=one', 'schemaVersion'],
    ['/game/socket', 'Upgrade'],
  ])('refuses GET %s', async (url, ...paths) => {
    expectMalformed(await api.get(url.replace('{id}', id)), ...paths);
  });

  it.each([
    ['dryRun', 'dryRun'],
    ['dryRun=1', 'dryRun'],
    ['dryRun=true&dryRun=false', 'dryRun'],
    ['include=all', 'include'],
    ['__proto__=1', '__proto__'],
    ['constructor=1', 'constructor'],
  ])('refuses ?%s', async (query, path) => {
    expectMalformed(await api.command(id, [credit(1)], { query: `?${query}` }), path);
  });

  it('refuses a path that cannot be decoded', async () => {
    expectProblem(await api.get('/game/inventories/%E9'), 400, 'malformed');
  });
});

describe('ids', () => {
  const ODD = [
    'a/b',
    'Zoë',
    'Zoe\u0308',
    'zoë',
    '__proto__',
    'constructor',
    'acct:7656',
    '007',
    '100%',
    '%2F',
    'a b?c#d;e',
    '$all',
    '...',
  ];

  it.each([...ODD, '🎒'.repeat(128)])('keeps %s apart from every other', async (odd) => {
    expect(await api.create(odd)).toMatchObject({ status: 201, body: { inventoryId: odd } });
    const { versions } = await accepted(
      api.command(odd, { operations: [credit(3)], expectedVersions: { [odd]: 1 } }),
    );
    expect(Object.entries(versions)).toEqual([[odd, 2]]);
    expect(await gold(api, odd)).toBe(3);
    expect(await accepted(api.teleport(odd, { target: point(1) }))).toMatchObject({
      playerId: odd,
      epoch: 1,
    });
  });

  it.each(['.', '..', 'a\nb', 'a\0b', 'a\u0085b', '🎒'.repeat(129)])('refuses %j', async (bad) => {
    expectMalformed(await api.create(bad), 'id');
    expectMalformed(await api.command(id, [pay(1, bad)]), 'operations[0].toInventoryId');
  });

  it('blames the URL for a broken percent escape', async () => {
    expectMalformed(await api.get('/game/inventories/%zz'), 'url');
  });

  it('counts an item and a currency named __proto__', async () => {
    const own = await stocked(api, [add('__proto__', 2), credit(5, '__proto__')]);
    const { items, currencies } = await accepted(api.get(`${inventoryPath(own)}/save`));
    expect(JSON.stringify([items, currencies])).toBe('[{"__proto__":2},{"__proto__":5}]');
  });
});
