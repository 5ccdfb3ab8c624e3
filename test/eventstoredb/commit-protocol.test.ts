import { Conflict, LogUnavailable } from '../../src/log/event-log';
import { commitOf, credit, recordOf } from '../support/commits';
import { dyingProtocol, interceptedProtocol, openEsdbLog, openRaw } from '../support/eventstoredb/crash';
import { commitsIn, newStore } from '../support/store';

let store;
let log;
let raw;

beforeEach(async () => {
  store = await newStore();
  log = openEsdbLog(store);
  raw = openRaw(store);
});

const trade = (revisions = { ada: 0, bob: 0, cy: 0 }) =>
  commitOf(revisions, recordOf(Object.keys(revisions).map((id) => credit(id, 1))));
const deposit = (id, revision) => commitOf({ [id]: revision }, recordOf([credit(id, 7)]));
const read = (id) => log.read(`inventory-${id}`, 0);
const commitCounts = async (...ids) =>
  (await Promise.all(ids.map(read))).map(({ commits }) => commits.length);
const rawTypes = async (id) => (await raw.read(`inventory-${id}`, 0, 100)).map(({ type }) => type);

it("writes events under their own names and ids, for the server's own tools", async () => {
  const commit = trade({ ada: 0, bob: 0 });
  await log.append(commit);
  expect(await rawTypes('ada')).toEqual(['CurrencyCredited', 'Committed']);
  const [held, credited] = await raw.read('inventory-bob', 0, 100);
  expect(held).toMatchObject({
    type: 'Held',
    data: { commitId: commit.id, home: 'inventory-ada', homeRevision: 0 },
  });
  expect(credited).toMatchObject({
    type: 'CurrencyCredited',
    data: { currency: 'gold', amount: 1 },
    metadata: {
      commitId: commit.id,
      command: { caller: 'test', tags: { build: '1' } },
      event: { inventoryId: 'bob' },
    },
  });
});

// Two holds, the commit, and two finishes.
describe.each([0, 1, 2, 3, 4, 5])('a crash after %i of the five appends', (appends) => {
  const times = appends >= 3 ? 1 : 0;

  it.each([true, false])('leaves all of it or none (last reply heard: %s)', async (hearsLast) => {
    const outcome = await dyingProtocol(raw, appends, hearsLast)
      .commit(trade())
      .then(
        () => 'acknowledged',
        (error) => error.constructor,
      );
    expect(outcome).toBe(appends > 3 || (appends === 3 && hearsLast) ? 'acknowledged' : LogUnavailable);
    expect(await commitsIn(log)).toHaveLength(times);
    expect(await commitCounts('cy', 'bob', 'ada')).toEqual([times, times, times]);

    const [ada, bob, cy] = (await Promise.all(['ada', 'bob', 'cy'].map(read))).map(
      ({ revision }) => revision,
    );
    await log.append(trade({ ada, bob, cy }));
    expect(await commitCounts('ada', 'bob', 'cy')).toEqual([times + 1, times + 1, times + 1]);
  });

  it('is settled once by many readers at a time', async () => {
    await dyingProtocol(raw, appends)
      .commit(trade())
      .catch(() => undefined);
    const readers = [log, openEsdbLog(store), openEsdbLog(store)];
    const pages = await Promise.all(
      readers.flatMap((each) => ['bob', 'cy'].map((id) => each.read(`inventory-${id}`, 0))),
    );
    expect(pages.map(({ commits }) => commits.length)).toEqual(Array(6).fill(times));
    expect(await rawTypes('bob')).toEqual(
      appends === 0 ? [] : ['Held', times ? 'CurrencyCredited' : 'Released'],
    );
  });
});

it('fences off a commit that is late, so that it can never land', async () => {
  const slow = interceptedProtocol(raw, async (type, send) => {
    if (type === 'Committed') await read('bob');
    return send();
  });
  await expect(slow.commit(trade())).rejects.toThrow(Conflict);
  expect(await rawTypes('ada')).toEqual(['Fenced']);
  expect(await commitCounts('ada', 'bob', 'cy')).toEqual([0, 0, 0]);
});

it('finishes a commit that lands just before the fence', async () => {
  let land;
  const unsure = interceptedProtocol(raw, (type, send) => {
    if (type !== 'Committed') return send();
    land = send;
    throw new LogUnavailable('no reply');
  });
  await expect(unsure.commit(trade())).rejects.toThrow(LogUnavailable);
  expect([await rawTypes('bob'), await rawTypes('cy')]).toEqual([['Held'], ['Held']]);

  const reader = interceptedProtocol(raw, async (type, send) => {
    if (type === 'Fenced') await land();
    return send();
  });
  await reader.settle(await raw.readLast('inventory-bob'));
  expect(await commitCounts('ada', 'bob', 'cy')).toEqual([1, 1, 1]);
});

it('releases only the holds that were acknowledged', async () => {
  const released = [];
  const protocol = interceptedProtocol(raw, (type, send, stream) => {
    if (type === 'Released') released.push(stream);
    if (stream === 'inventory-cy') throw new LogUnavailable('lost');
    return send();
  });
  await expect(protocol.commit(trade())).rejects.toThrow(LogUnavailable);
  expect(released).toEqual(['inventory-bob']);
  expect([await rawTypes('ada'), await rawTypes('cy')]).toEqual([[], []]);
});

it('releases two commits that hold each other, without going round in a circle', async () => {
  await dyingProtocol(raw, 1)
    .commit(trade({ ada: 0, bob: 0 }))
    .catch(() => undefined);
  await dyingProtocol(raw, 1)
    .commit(trade({ bob: 0, ada: 0 }))
    .catch(() => undefined);
  expect(await commitCounts('ada', 'bob')).toEqual([0, 0]);
  expect([await rawTypes('ada'), await rawTypes('bob')]).toEqual(Array(2).fill(['Held', 'Released']));
});

it('does not take another commit in the home stream for the one held', async () => {
  await dyingProtocol(raw, 1)
    .commit(trade({ ada: 0, bob: 0 }))
    .catch(() => undefined);
  await log.append(trade({ ada: 0, cy: 0 }));
  expect(await commitCounts('ada', 'bob', 'cy')).toEqual([1, 0, 1]);
});

it('releases a stream that was only read, and counts its markers', async () => {
  const revisions = await log.append(commitOf({ ada: 0, bob: 0 }, recordOf([credit('ada', 1)])));
  expect(await rawTypes('bob')).toEqual(['Held', 'Released']);
  expect(revisions).toEqual([2, 2]);
});

describe('a revision learnt by following, ahead of an unfinished hold', () => {
  let bob;

  beforeEach(async () => {
    await dyingProtocol(raw, 2).commit(trade({ ada: 0, bob: 0 }));
    bob = (await commitsIn(log))[0].streams[1].revision;
    expect(await rawTypes('bob')).toEqual(['Held']);
  });

  it('is no conflict for an append', async () => {
    await log.append(deposit('bob', bob));
    expect(await commitCounts('bob')).toEqual([2]);
  });

  it('is no conflict for a hold', async () => {
    await log.append(trade({ cy: 0, bob }));
    expect(await commitCounts('bob', 'cy')).toEqual([2, 1]);
  });

  it('is no obstacle to a fence', async () => {
    await dyingProtocol(raw, 1)
      .commit(trade({ bob, cy: 0 }))
      .catch(() => undefined);
    expect(await commitCounts('cy')).toEqual([0]);
    expect(await rawTypes('bob')).toEqual(['Held', 'CurrencyCredited', 'Fenced']);
  });
});

describe('a resend', () => {
  it('after a lost reply writes nothing twice, even behind later appends', async () => {
    let sends = 0;
    const protocol = interceptedProtocol(raw, async (_, send) => {
      const result = await send();
      if (++sends > 1) return result;
      await log.append(deposit('ada', 1));
      throw new LogUnavailable('no reply');
    });
    await protocol.commit(deposit('ada', 0));
    expect([sends, await commitCounts('ada')]).toEqual([2, [2]]);
  });

  it('is told from a new decision by its ids', async () => {
    const { records } = deposit('ada', 0);
    await log.append(commitOf({ ada: 0 }, ...records));
    await expect(log.append(commitOf({ ada: 0 }, ...records))).rejects.toThrow(Conflict);
  });
});

it('never shows a catalog whose parts were written but not its event', async () => {
  const data = { version: 1, catalog: { items: [{ id: 'x'.repeat(2_000_000) }] } };
  const commit = {
    ...commitOf({}, recordOf([{ type: 'CatalogPublished', data }])),
    expected: [{ stream: 'catalog', revision: 0 }],
  };
  await expect(dyingProtocol(raw, 3).commit(commit)).rejects.toThrow(LogUnavailable);
  expect(await log.read('catalog', 0)).toEqual({ commits: [], revision: 0, isEnd: true });
  expect(await commitsIn(log)).toEqual([]);
});

it('refuses to serve a stream that something else has written to', async () => {
  await raw.append('inventory-ada', 0, [
    { id: crypto.randomUUID(), type: 'ItemAdded', data: {}, metadata: {} },
  ]);
  await expect(read('ada')).rejects.toThrow('Event 0 of inventory-ada was not written by Stowage');
});

it('keeps namespaces apart on one server', async () => {
  const other = openEsdbLog({ ...store, namespace: `${store.namespace}2` });
  await other.append(deposit('ada', 0));
  expect([await commitCounts('ada'), await commitsIn(log)]).toEqual([[0], []]);
});
