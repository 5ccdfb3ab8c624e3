import { writeCursor } from '../../src/paging';
import { ask, download, withQuery } from '../support/lists';
import { startService } from '../support/service';
import { accepted, credit, debit, expectMalformed, expectProblem, point } from './helpers';

const [EARLY, LATE] = ['2000-01-01T00:00:00Z', '2999-01-01T00:00:00Z'];

/** Every list, with what it needs to have two pages. */
const LISTS = {
  '/game/inventories': { near: '0,0,0', radius: 1 },
  '/game/inventories/ada/events': {},
  '/game/players/ada/history': {},
  '/audit/rejections': {},
  '/audit/rejections/summary': {},
  '/audit/commands': {},
  '/audit/commands/references': {},
  '/audit/suspects': {},
  '/telemetry/economy': { currency: 'gold' },
  '/telemetry/holders': { currency: 'gold' },
  '/telemetry/export/ledger': { format: 'csv' },
  '/telemetry/export/rejections': { format: 'csv' },
  '/telemetry/export/moves': { format: 'csv' },
};
const PATHS = Object.keys(LISTS);
const WITH_PERIOD = PATHS.filter((path) => !/(inventories|holders)$/.test(path));

async function playedService() {
  const service = await startService();
  for (const id of ['ada', 'bob']) {
    await accepted(service.create(id, 'chest', { position: point(0) }));
    const payment = { cause: id, reference: id, operations: [credit(1)] };
    for (const command of [payment, payment, [debit(9)]]) await service.command(id, command);
    await accepted(service.teleport(id, { target: point(0) }));
    await service.move(id, { target: point(99) });
  }
  return service;
}

let api;
const cursors = {};
beforeAll(async () => {
  api = await playedService();
  for (const path of PATHS) {
    cursors[path] = path.includes('/export/')
      ? (await download(api, path.split('/').at(-1), LISTS[path])).headers['next-cursor']
      : (await ask(api, path, { ...LISTS[path], limit: 1 })).next;
  }
});

const get = (path, query, service = api) => service.get(withQuery(path, { ...LISTS[path], ...query }));

it('refuses an unknown filter', async () => {
  const reads = ['/game/inventories/ada', '/game/players/ada/position', '/audit/stacks/any'];
  for (const path of [...PATHS, ...reads]) expectMalformed(await get(path, { player: 'ada' }), 'player');
});

it('refuses a time that has no offset, or does not exist', async () => {
  const moments = ['/game/inventories/ada', '/game/players/ada/position', '/telemetry/holders'];
  for (const time of ['2030-01-31T18:00:00', '2030-01-31', '2030-02-30T18:00:00Z', '']) {
    for (const path of [...WITH_PERIOD, '/game/inventories/ada/diff'])
      expectMalformed(await get(path, { from: time }), 'from');
    for (const path of moments) expectMalformed(await get(path, { at: time }), 'at');
  }
});

it('refuses a period that is empty or backwards', async () => {
  for (const path of WITH_PERIOD) {
    expectMalformed(await get(path, { from: LATE, to: EARLY }), 'to');
    expectMalformed(await get(path, { from: EARLY, to: '2000-01-01T01:00:00+01:00' }), 'to');
  }
});

it('refuses goods that the catalog does not know, and says when they are of the other sort', async () => {
  for (const path of PATHS.filter((each) => /events|history|commands|economy|holders|ledger/.test(each))) {
    expectMalformed(await get(path, { currency: 'glod' }), 'currency');
    const answer = await get(path, { itemId: 'gold', currency: undefined });
    expectMalformed(answer, 'itemId');
    expect(answer.body.errors[0].message).toContain('currency=');
  }
});

it.each([
  ['/audit/rejections', 'reasonCode', 'too_fast'],
  ['/audit/rejections', 'op', 'fly'],
  ['/audit/rejections', 'limit', '0'],
  ['/audit/rejections', 'limit', '1001'],
  ['/audit/rejections/summary', 'groupBy', 'reason,colour'],
  ['/audit/rejections/summary', 'groupBy', 'tag,tag:build'],
  ['/audit/stacks/any', 'depth', '21'],
  ['/telemetry/economy', 'interval', 'fortnight'],
  ['/telemetry/economy', 'timeZone', 'Europe/Atlantis'],
  ['/telemetry/export/moves', 'format', 'xlsx'],
  ['/game/inventories', 'near', '1,2'],
  ['/game/inventories', 'radius', '-1'],
  ['/game/inventories/ada', 'version', '1.5'],
  ['/game/inventories/ada/events', 'type', 'ItemAdded,ItemEaten'],
])('refuses %s?%s=%s', async (path, name, value) => {
  expectMalformed(await get(path, { [name]: value }), name);
});

it('refuses a filter that is given twice', async () => {
  for (const filter of ['subjectId=ada', 'kind=move', `from=${EARLY}`, 'limit=1']) {
    expectMalformed(await api.get(`/audit/rejections?${filter}&${filter}`), filter.split('=')[0]);
  }
});

it('refuses a what-if with a misspelt rule or a bad period', async () => {
  const whatIf = (body) => api.send('POST', '/audit/what-if', { body: { movement: {}, ...body } });
  expectMalformed(await whatIf({ movement: { maxSped: 8 } }), 'movement.maxSped');
  expectMalformed(await whatIf({ from: '2030-01-31T18:00:00' }), 'from');
  expectMalformed(await whatIf({ from: LATE, to: EARLY }), 'to');
});

it('takes a cursor only whole, in its own list and with its own filters', async () => {
  for (const path of PATHS) {
    const cursor = cursors[path];
    expect(cursor).toEqual(expect.any(String));
    expect((await get(path, { cursor })).status).toBe(200);
    const ofOthers = PATHS.filter((other) => other !== path).map((other) => cursors[other]);
    for (const bad of ['', cursor.slice(1), cursor.slice(0, -1), `${cursor}.`, ...ofOthers]) {
      expectMalformed(await get(path, { cursor: bad }), 'cursor');
    }
    if (WITH_PERIOD.includes(path)) expectMalformed(await get(path, { cursor, from: EARLY }), 'cursor');
  }
});

it('answers 410 to a cursor from another log, though the same game was played there', async () => {
  const other = await playedService();
  // A search nearby goes on from a distance, which means the same in any log.
  for (const path of PATHS.filter((each) => each !== '/game/inventories')) {
    expectProblem(await get(path, { cursor: cursors[path] }, other), 410, 'foreign_cursor');
  }
});

it('refuses a player, zone or reason that cannot match', async () => {
  expectProblem(await api.get('/audit/suspects?subjectId=nobody'), 404, 'not_found');
  expectMalformed(await api.get('/audit/suspects?reasonCode=stale_move'), 'reasonCode');
  const body = { movement: { zones: [{ id: 'default' }, { id: 'defualt', maxSpeed: 1 }] } };
  expectMalformed(await api.send('POST', '/audit/what-if', { body }), 'movement.zones[1].id');
});

it('refuses a cursor that was sealed around nonsense', async () => {
  const cursor = writeCursor(['rejections', { order: 'newest' }], {
    after: 'corrupt',
    pinned: { upTo: 1, checkpoint: null },
  });
  expectProblem(await api.get(`/audit/rejections?cursor=${cursor}`), 410, 'foreign_cursor');
});
