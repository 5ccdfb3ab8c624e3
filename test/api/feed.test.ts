import { Chance } from '../../src/cli/demo/chance';
import { CARRIERS, command } from '../support/entries';
import { openFeed } from '../support/feed';
import { scrape } from '../support/metrics';
import { startService } from '../support/service';
import { newStore } from '../support/store';
import { until } from '../support/until';
import { accepted, credit, debit, expectMalformed, expectProblem, pay, point, stocked } from './helpers';

const SEED = Number(process.env.STOWAGE_TEST_SEED ?? 1);

let api;
beforeAll(async () => {
  api = await startService();
});

const told = (events) => events.map(({ type, subject }) => `${type} ${subject}`);
const balances = (events) => events.map(({ data }) => data.data.balance);

it('begins now, and sends CloudEvents with the labels of their commands', async () => {
  const id = await stocked(api, [credit(1)]);
  const feed = await openFeed(api);
  expect(feed.response.headers['content-type']).toBe('text/event-stream');
  const { events } = await accepted(
    api.command(id, { operations: [credit(2)], cause: 'loot' }, { key: 'k' }),
  );
  expect(await feed.take(1)).toEqual([
    {
      specversion: '1.0',
      id: feed.lastId,
      source: `/stowage/${api.settings.namespace}`,
      type: 'CurrencyCredited',
      subject: id,
      time: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
      datacontenttype: 'application/json',
      data: expect.objectContaining({ ...events[0], commandId: 'k', cause: 'loot', caller: 'backend-key' }),
    },
  ]);
});

it('gives a reader who has seen no event a place to resume from', async () => {
  const id = await stocked(api);
  const feed = await openFeed(api);
  await feed.nextMessage();
  feed.close();
  await api.command(id, [credit(7)]);
  const resumed = await openFeed(api, { after: 'start' }, { 'last-event-id': feed.lastId });
  expect(balances(await resumed.take(1))).toEqual([7]);
});

it('filters by inventory, player and type, all of which must match', async () => {
  const [a, b] = [await stocked(api), await stocked(api, [], { type: 'chest' })];
  const filters = [
    { inventoryId: b },
    { playerId: a },
    { type: 'PlayerTeleported,CommandRejected' },
    { inventoryId: a, type: 'CurrencyDebited' },
  ];
  const feeds = await Promise.all(filters.map((filter) => openFeed(api, filter)));
  await api.command(a, [credit(5)]);
  await api.command(b, [credit(5)]);
  await api.teleport(a, { target: point(0) });
  await api.command(b, { actor: a, operations: [debit(99)] });
  await api.command(a, [debit(1)]);
  const [credited, teleported, rejected, debited] = [
    `CurrencyCredited ${a}`,
    `PlayerTeleported ${a}`,
    `CommandRejected ${b}`,
    `CurrencyDebited ${a}`,
  ];
  const expected = [
    [`CurrencyCredited ${b}`, rejected],
    [credited, teleported, rejected, debited],
    [teleported, rejected],
    [debited],
  ];
  expect(
    await Promise.all(feeds.map(async (feed, at) => told(await feed.take(expected[at].length)))),
  ).toEqual(expected);
});

it('resumes with no gap or repeat, wherever it is cut while commands flow', async () => {
  const chance = new Chance(SEED);
  const [a, b] = [await stocked(api), await stocked(api)];
  const commands = Array.from({ length: 32 }, () =>
    command(a, [...Array(chance.between(1, 4)).fill(credit(2)), ...(chance.happens(0.4) ? [pay(1, b)] : [])]),
  );
  const seen = [];
  const isLast = () => seen.at(-1)?.data.commandId === 'last';
  let feed = await openFeed(api, { after: 'start' });
  const writing = (async () => {
    // Those of one batch share commits.
    for (let at = 0; at < commands.length; at += 4) await CARRIERS.batch(api, commands.slice(at, at + 4));
    await api.command(a, [credit(1)], { key: 'last' });
  })();
  while (!isLast()) {
    for (let left = chance.between(0, 12); left > 0 && !isLast(); left--) seen.push(...(await feed.take(1)));
    if (chance.happens(0.5) && feed.lastId === undefined) await feed.nextMessage();
    const { lastId = seen.at(-1)?.id ?? 'start' } = feed;
    feed.close();
    feed = await (chance.happens(0.5)
      ? openFeed(api, { after: lastId })
      : openFeed(api, {}, { 'last-event-id': lastId }));
  }
  await writing;
  const stored = (await api.records()).flatMap(({ commandId, events }) =>
    events.map(({ type, version }) => [commandId, type, version]),
  );
  expect(seen.map(({ data }) => [data.commandId, data.type, data.version])).toEqual(stored);
  expect(new Set(seen.map(({ id }) => id)).size).toBe(seen.length);
  expect(await (await openFeed(api, { after: 'start' })).take(seen.length)).toEqual(seen);
});

it("answers 410 to another log's ids, and 400 to what is no id", async () => {
  const other = await startService(await newStore('embedded'));
  await stocked(other, [credit(1), credit(1)]);
  const events = await (await openFeed(other, { after: 'start' })).take(4);
  for (const { id } of events) expectProblem(await api.get(`/events?after=${id}`), 410, 'foreign_cursor');
  for (const id of ['garbage', '...', events[2].id.slice(1), events[2].id.slice(0, -1)])
    expectMalformed(await api.get('/events', { headers: { 'last-event-id': id } }), 'Last-Event-ID');
  expectMalformed(await api.get('/events?type=Nonsense'), 'type');
});

it('flows also when its request offers a WebSocket', async () => {
  const id = await stocked(api);
  const feed = await openFeed(api, {}, { connection: 'Upgrade', upgrade: 'websocket' });
  // Each is more than a connection takes without asking the writer to wait.
  for (const total of [200, 400]) {
    await api.command(id, Array(200).fill(credit(1)));
    expect(balances(await feed.take(200)).at(-1)).toBe(total);
  }
});

it('forgets readers who leave', async () => {
  const feed = await openFeed(api);
  await until(async () => (await scrape(api)).feeds === 1);
  feed.close();
  await until(async () => (await scrape(api)).feeds === 0);
});

if (globalThis.STORE === 'eventstoredb') {
  it("carries a second instance's events, under ids that both take", async () => {
    const { store, namespace } = api.settings;
    const second = await startService({ store, namespace });
    const id = await stocked(second, [credit(1)]);
    const feed = await openFeed(api);
    await second.command(id, [credit(1), credit(1)]);
    await api.command(id, [credit(1)]);
    const events = await feed.take(3);
    expect(balances(events)).toEqual([2, 3, 4]);
    expect(await (await openFeed(second, { after: events[0].id })).take(2)).toEqual(events.slice(1));
  });
}

it('stops with feeds open, one of them unread, and resumes after the restart', async () => {
  const id = await stocked(api);
  await openFeed(api, { after: 'start' });
  const feed = await openFeed(api);
  await feed.nextMessage();
  await api.restart();
  expect(await feed.nextMessage()).toBeUndefined();
  await api.command(id, [credit(3)]);
  expect(balances(await (await openFeed(api, { after: feed.lastId })).take(1))).toEqual([3]);
});
