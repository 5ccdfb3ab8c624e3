import { DuckDBInstance } from '@duckdb/node-api';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../src/limits';
import { accepted, add, credit, debit, inParallel, point, stocked } from '../api/helpers';
import { onCleanup, scratchFolder } from '../support/cleanup';
import { SECRETS } from '../support/http';
import { ask, download, fakeClock, itemsOf, linesOf } from '../support/lists';
import { startService } from '../support/service';
import { until } from '../support/until';

const TABLES = ['ledger', 'rejections', 'moves'];
const READERS = { parquet: 'read_parquet', csv: 'read_csv', ndjson: 'read_json' };

const clock = fakeClock('2030-01-31T18:00:00.123Z');
let api, duckdb, id;
beforeAll(async () => {
  api = await startService({ now: clock.now });
  const instance = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
  duckdb = await instance.connect();
  onCleanup(() => [duckdb, instance].forEach((each) => each.closeSync()));
  id = await stocked(api, [credit(Number.MAX_SAFE_INTEGER, 'gold'), debit(Number.MAX_SAFE_INTEGER)]);
  await accepted(api.teleport('ada', { target: point(0.1, -2, 1e-7) }));
  await play({ cause: 'a "quoted", word', reference: 'naïve 🗡', tags: { build: '1,2' } });
});

/** One more row in the ledger and in the moves, and two rejections. */
async function play(labels = {}) {
  await accepted(api.command(id, { operations: [add('arrow')], ...labels }));
  await api.command(id, { operations: [debit(5)], ...labels });
  await api.move('ada', { target: point(99), tags: labels.tags });
}

/** As an analyst would open it: with no hint of its columns. */
async function opened(table, format, query = {}) {
  const file = join(scratchFolder(), `${table}.${format}`);
  writeFileSync(file, (await download(api, table, { format, ...query })).bytes);
  const reader = await duckdb.runAndReadAll(`FROM ${READERS[format]}($1)`, [file]);
  const plain = (value) =>
    value instanceof Date ? value.toISOString() : typeof value === 'bigint' ? Number(value) : value;
  const rows = reader
    .getRowObjectsJS()
    .map((row) => Object.entries(row).map(([name, value]) => [name, plain(value)]));
  return { columns: reader.columnNames(), rows: rows.map((row) => Object.fromEntries(row)) };
}

it.each(TABLES)('gives the same %s in every format', async (table) => {
  const rows = linesOf(await download(api, table, { format: 'ndjson' }));
  expect(rows.length).toBeGreaterThan(1);
  expect(rows.at(-1)).toMatchObject({ time: '2030-01-31T18:00:00.123Z', tags: '{"build":"1,2"}' });
  for (const format of Object.keys(READERS)) expect((await opened(table, format)).rows).toEqual(rows);
});

it.each(['parquet', 'csv'])('keeps the columns of an empty %s file', async (format) => {
  for (const table of TABLES) {
    const { columns } = await opened(table, format);
    expect(await opened(table, format, { from: '2040-01-01T00:00:00Z' })).toEqual({ columns, rows: [] });
  }
});

it.each(TABLES)(
  'continues the %s from a cursor with no gap or repeat, within one millisecond',
  async (table) => {
    const rows = [];
    let cursor;
    for (const isPlayed of [true, false, true, false]) {
      const night = await download(api, table, { format: 'ndjson', cursor });
      expect(night.headers).toMatchObject({ 'is-current': 'true', 'as-of': clock.pass(0) });
      expect((await opened(table, 'csv', { cursor })).rows).toHaveLength(linesOf(night).length);
      rows.push(...linesOf(night));
      cursor = night.headers['next-cursor'];
      if (isPlayed) await play();
    }
    expect(rows).toEqual(linesOf(await download(api, table, { format: 'ndjson' })));
  },
);

it('holds a list still while it is paged, and then resumes it with what came later', async () => {
  const before = await itemsOf(api, '/audit/rejections', { order: 'oldest' });
  const first = await ask(api, '/audit/rejections', { order: 'oldest', limit: 1 });
  const newest = await ask(api, '/audit/rejections', { limit: 1 });
  await play({ cause: 'later' });

  const rest = await ask(api, '/audit/rejections', { order: 'oldest', cursor: first.next });
  expect([...first.items, ...rest.items]).toEqual(before);
  for (const { resume } of [rest, newest]) {
    const later = await ask(api, '/audit/rejections', { order: 'oldest', cursor: resume });
    expect(later.items).toMatchObject([{ cause: 'later' }, { kind: 'move' }]);
    expect(await itemsOf(api, '/audit/rejections', { order: 'oldest', cursor: later.resume })).toEqual([]);
  }
});

describe("users' text", () => {
  it('never starts a formula in a CSV, and is left alone in the other formats', async () => {
    const from = clock.pass(1000);
    const texts = ['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '"=1', '＝1', "'=1"];
    for (const reference of [...texts, 'a;=1', 'a-b']) {
      await accepted(api.command(id, { reference, operations: [credit(1), debit(1)] }));
    }
    const sinksIn = async (format) =>
      (await opened('ledger', format, { from })).rows
        .filter(({ quantity }) => quantity === -1)
        .map(({ reference }) => reference);
    expect(await sinksIn('csv')).toEqual([...texts.map((text) => `'${text}`), "a;'=1", 'a-b']);
    expect(await sinksIn('parquet')).toEqual([...texts, 'a;=1', 'a-b']);
  });

  it('stays text when it looks like SQL', async () => {
    const text = `x' OR '1'='1"; DROP TABLE ledger; -- $1 ? % \\`;
    await play({ cause: text, reference: text, tags: { [text]: text } });
    for (const filter of [{ cause: text }, { reference: text }, { tag: text }, { tag: `${text}:${text}` }]) {
      expect(await itemsOf(api, '/audit/commands', filter)).toMatchObject([
        { cause: text, tags: { [text]: text } },
      ]);
    }
    expect(await itemsOf(api, '/audit/commands', { cause: '%' })).toEqual([]);
    const groups = await itemsOf(api, '/audit/rejections/summary', { groupBy: `tag:${text}` });
    expect(groups).toContainEqual(expect.objectContaining({ tag: `${text}:${text}`, rejections: 2 }));
  });

  it.each(['\ud800', 'a\0b', '\r\n"\\\u001b[2J'])('does not jam telemetry with %j', async (text) => {
    const from = clock.pass(1000);
    const subjectId = await stocked(api);
    const requests = [
      { operations: [{ op: 'load', save: { items: { [text]: 1 }, [text]: text } }] },
      { operations: [add('iron', 0, { attributes: { [text]: text } })] },
    ];
    for (const request of requests)
      expect((await api.command(subjectId, request)).body).toHaveProperty('reasonCode');

    expect(await ask(api, '/audit/rejections', { from, order: 'oldest' })).toMatchObject({
      isCurrent: true,
      items: requests.map((request) => ({ request })),
    });
    for (const format of Object.keys(READERS)) {
      const { rows } = await opened('rejections', format, { from });
      expect(rows.map(({ request }) => JSON.parse(request))).toEqual(requests);
    }
  });
});

/** As one commit for each few hundred. Each is nearly as large as telemetry keeps whole. */
async function rejectMany(service, subjectId, count) {
  const operations = Array(2).fill(add('iron', 0, { attributes: { lore: 'x'.repeat(3900) } }));
  const keys = Array.from({ length: count }, (_, at) => `large-${at}`);
  for (let at = 0; at < count; at += 250) {
    const commands = keys
      .slice(at, at + 250)
      .map((commandId) => ({ kind: 'inventory', inventoryId: subjectId, commandId, operations }));
    await accepted(service.send('POST', '/game/batch', { body: { commands } }));
  }
  return keys;
}

it('ends a page or a part of large rejections early, and loses none', async () => {
  const subjectId = await stocked(api);
  const keys = await rejectMany(api, subjectId, 700);
  const first = await ask(api, '/audit/rejections', { subjectId, limit: 1000 });
  const rest = await ask(api, '/audit/rejections', { subjectId, limit: 1000, cursor: first.next });
  expect([...first.items, ...rest.items].map(({ commandId }) => commandId)).toEqual(keys.toReversed());
  const { rows } = await opened('rejections', 'csv');
  expect(rows.filter((row) => row.subjectId === subjectId).map(({ commandId }) => commandId)).toEqual(keys);
});

it('abridges a huge request, which the history keeps whole', async () => {
  const subjectId = await stocked(api);
  const operations = Array(110).fill(add('iron', 0, { attributes: { lore: 'x'.repeat(4000) } }));
  await api.command(subjectId, operations);
  const [{ request, reasonCode }] = await itemsOf(api, '/audit/rejections', { subjectId });
  expect([reasonCode, request]).toEqual([
    'invalid_quantity',
    { isAbridged: true, beginning: expect.stringMatching(/^\{"operations"/) },
  ]);
  const [{ data }] = await itemsOf(api, `/game/inventories/${subjectId}/events`, { type: 'CommandRejected' });
  expect(data.request).toEqual({ operations });
});

it('keeps only a few unread exports, and frees the disk when their readers leave', async () => {
  const own = await startService();
  const subjectId = await stocked(own);
  // More than a connection can buffer.
  await rejectMany(own, subjectId, 2500);
  const leaving = new AbortController();
  const begin = () =>
    fetch(`${own.url}/telemetry/export/rejections?format=ndjson`, {
      headers: { authorization: `Bearer ${SECRETS.analyst}` },
      signal: leaving.signal,
    });
  const answers = await inParallel(LIMITS.exports + 1, begin);
  expect(answers.map(({ status }) => status).sort()).toEqual([...Array(LIMITS.exports).fill(200), 503]);

  leaving.abort();
  await until(
    () =>
      !readdirSync(join(own.settings.data, 'telemetry.duckdb.tmp')).some((name) => name.startsWith('export')),
  );
  await until(async () => (await own.get('/telemetry/export/moves?format=csv')).status === 200);
});
