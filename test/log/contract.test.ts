import { randomUUID } from 'node:crypto';
import { commitsAfter, Conflict, EventsLost } from '../../src/log/event-log';
import { scratchFolder } from '../support/cleanup';
import { commitOf, credit, recordOf } from '../support/commits';
import { commitsIn, newStore, openTestLog } from '../support/store';

let store;
let folder;
let log;

beforeEach(async () => {
  store = await newStore();
  folder = scratchFolder();
  log = await openTestLog(store, folder);
});

async function recordsOf(id, after = 0) {
  const records = [];
  for await (const commit of commitsAfter(log, `inventory-${id}`, after)) records.push(...commit.records);
  return records;
}

const revisionOf = async (id) => (await log.read(`inventory-${id}`, 0)).revision;

describe('append and read', () => {
  it('reads a stream that was never written as empty, at revision 0', async () => {
    expect(await log.read('inventory-ada', 0)).toEqual({ commits: [], revision: 0, isEnd: true });
  });

  it('gives back what was appended, at the revision that append reported', async () => {
    const records = [recordOf([credit('ada', 1), credit('ada', 2)]), recordOf([credit('ada', 3)])];
    const [revision] = await log.append(commitOf({ ada: 0 }, ...records));
    expect(await log.read('inventory-ada', 0)).toEqual({
      commits: [{ revision, records }],
      revision,
      isEnd: true,
    });
    expect(await log.read('inventory-ada', revision)).toEqual({ commits: [], revision, isEnd: true });
  });

  it('reads one whole commit after any revision that it reported', async () => {
    const revisions = [0];
    const records = [1, 3, 300, 2].map((count) =>
      recordOf(Array.from({ length: count }, (_, n) => credit('ada', n))),
    );
    for (const record of records)
      revisions.push(...(await log.append(commitOf({ ada: revisions.at(-1) }, record))));
    for (const [at, record] of records.entries()) {
      const { commits } = await log.read('inventory-ada', revisions[at], 1);
      expect(commits).toEqual([{ revision: revisions[at + 1], records: [record] }]);
    }
  });

  it('pages through a long stream with no gap or repeat', async () => {
    const records = Array.from({ length: 520 }, (_, n) => recordOf([credit('ada', n), credit('ada', n)]));
    let revision = 0;
    for (const record of records) [revision] = await log.append(commitOf({ ada: revision }, record));
    expect((await log.read('inventory-ada', 0)).isEnd).toBe(false);
    expect(await recordsOf('ada')).toEqual(records);
  });

  it('reads on from every revision of streams that share some commits', async () => {
    const [revisions, starts] = [{ ada: 0, bob: 0 }, []];
    for (let n = 0; n < 50; n++) {
      const ids = [['ada'], ['bob', 'ada'], ['bob']][n % 3];
      if (ids.includes('ada')) starts.push([revisions.ada, n]);
      const expected = Object.fromEntries(ids.map((id) => [id, revisions[id]]));
      const after = await log.append(commitOf(expected, recordOf(ids.map((id) => credit(id, n)))));
      ids.forEach((id, at) => (revisions[id] = after[at]));
    }
    for (const [at, [after]] of starts.entries()) {
      const amounts = [];
      for await (const { records } of commitsAfter(log, 'inventory-ada', after))
        amounts.push(records[0].events[0].data.amount);
      expect(amounts).toEqual(starts.slice(at).map(([, n]) => n));
    }
  });

  it('gives each of many reads at once its own stream, with all that was appended before it', async () => {
    const ids = Array.from({ length: 50 }, (_, n) => `p${n}`);
    const amountsOf = async (id) => (await recordsOf(id)).map(({ events }) => events[0].data.amount);
    const found = await Promise.all(
      ids.map(async (id, n) => {
        const before = await amountsOf(id);
        const [revision] = await log.append(commitOf({ [id]: 0 }, recordOf([credit(id, n)])));
        const between = await amountsOf(id);
        await log.append(commitOf({ [id]: revision }, recordOf([credit(id, 100 + n)])));
        return [before, between, await amountsOf(id)];
      }),
    );
    expect(found).toEqual(ids.map((_, n) => [[], [n], [n, 100 + n]]));
  });

  it.each(['a/b', 'Zoë', '__proto__', '$all', 'a-b.c', '%41', ' ', '🗡'.repeat(128)])(
    'keeps the id %j apart',
    async (id) => {
      const record = recordOf([credit(id, 1)]);
      await log.append(commitOf({ [id]: 0 }, record));
      expect(await recordsOf(id)).toEqual([record]);
      expect(await recordsOf('A')).toEqual([]);
      expect((await commitsIn(log))[0].records).toEqual([record]);
    },
  );

  it('stores a catalog of several megabytes', async () => {
    const items = Array.from({ length: 9000 }, (_, n) => ({ id: `item${n}`, name: 'ä"🗡'.repeat(30) }));
    const record = recordOf([{ type: 'CatalogPublished', data: { version: 1, catalog: { items } } }]);
    await log.append({ id: randomUUID(), expected: [{ stream: 'catalog', revision: 0 }], records: [record] });
    const stored = JSON.stringify(record.events);
    expect(JSON.stringify((await log.read('catalog', 0)).commits[0].records[0].events)).toBe(stored);
    expect((await commitsIn(log)).map(({ records }) => JSON.stringify(records[0].events) === stored)).toEqual(
      [true],
    );
  });

  it('keeps everything when it is closed and opened again', async () => {
    const record = recordOf([credit('ada', 1)]);
    await log.append(commitOf({ ada: 0 }, record));
    await log.close();
    log = await openTestLog(store, folder);
    expect(await recordsOf('ada')).toEqual([record]);
  });

  it('refuses records of a newer schema by name', async () => {
    await log.append(commitOf({ ada: 0 }, { ...recordOf([credit('ada', 1)]), schemaVersion: 2 }));
    await expect(log.read('inventory-ada', 0)).rejects.toThrow('schema version 2');
  });
});

describe('conflicts', () => {
  it.each([
    ['behind', () => 0, Conflict],
    ['ahead', (revision) => revision + 5, EventsLost],
  ])('writes nothing when the expected revision is %s', async (_, expected, failure) => {
    const first = recordOf([credit('ada', 1)]);
    const [revision] = await log.append(commitOf({ ada: 0 }, first));
    await expect(
      log.append(commitOf({ ada: expected(revision) }, recordOf([credit('ada', 2)]))),
    ).rejects.toThrow(failure);
    expect(await recordsOf('ada')).toEqual([first]);
  });

  it('lets one of many racers win, and does not fail their neighbours', async () => {
    const append = (id) => log.append(commitOf({ [id]: 0 }, recordOf([credit(id, 1)])));
    const results = await Promise.allSettled(
      Array.from({ length: 40 }, (_, n) => append(n % 2 ? 'chest' : `p${n}`)),
    );
    const won = (remainder) =>
      results.filter(({ status }, n) => n % 2 === remainder && status === 'fulfilled').length;
    expect([won(1), won(0)]).toEqual([1, 20]);
    expect(await recordsOf('chest')).toHaveLength(1);
  });
});

describe('a commit across streams', () => {
  const trade = () =>
    recordOf([credit('ada', 1), credit('bob', 2), credit('ada', 3), credit('cy', 4), credit('bob', 5)]);

  it('is whole at home, and elsewhere has only the events of that stream', async () => {
    const record = trade();
    const revisions = await log.append(commitOf({ ada: 0, bob: 0, cy: 0 }, record));
    const { receipt, events, ...header } = record;
    expect(await recordsOf('ada')).toEqual([record]);
    expect(await recordsOf('bob')).toEqual([{ ...header, events: [events[1], events[4]] }]);
    expect(await Promise.all(['ada', 'bob', 'cy'].map(revisionOf))).toEqual(revisions);
  });

  it.each(['ada', 'bob', 'cy'])('is written nowhere if %s has moved on', async (moved) => {
    const first = recordOf([credit(moved, 9)]);
    await log.append(commitOf({ [moved]: 0 }, first));
    await expect(log.append(commitOf({ ada: 0, bob: 0, cy: 0 }, trade()))).rejects.toThrow(Conflict);
    for (const id of ['ada', 'bob', 'cy']) expect(await recordsOf(id)).toEqual(id === moved ? [first] : []);
    expect(await commitsIn(log)).toHaveLength(1);

    const [ada, bob, cy] = await Promise.all(['ada', 'bob', 'cy'].map(revisionOf));
    await log.append(commitOf({ ada, bob, cy }, trade()));
    expect(await commitsIn(log)).toHaveLength(2);
  });

  it('checks a stream that was only read, and leaves no record in it', async () => {
    const [ada, bob] = await log.append(commitOf({ ada: 0, bob: 0 }, recordOf([credit('ada', 1)])));
    expect(await log.read('inventory-bob', 0)).toEqual({ commits: [], revision: bob, isEnd: true });
    await log.append(commitOf({ bob }, recordOf([credit('bob', 1)])));
    await expect(log.append(commitOf({ ada, bob }, recordOf([credit('ada', 2)])))).rejects.toThrow(Conflict);
  });
});

describe('follow', () => {
  it('delivers whole commits in order, with the revisions of the streams that got events', async () => {
    const first = commitOf({ ada: 0 }, recordOf([credit('ada', 1)]), recordOf([credit('ada', 2)]));
    const [ada] = await log.append(first);
    const second = commitOf({ bob: 0, cy: 0, ada }, recordOf([credit('bob', 1), credit('ada', 3)]));
    const [bobAfter, , adaAfter] = await log.append(second);

    const position = expect.any(String);
    expect(await commitsIn(log)).toEqual([
      {
        id: first.id,
        position,
        records: first.records,
        streams: [{ stream: 'inventory-ada', previous: 0, revision: ada }],
      },
      {
        id: second.id,
        position,
        records: second.records,
        streams: [
          { stream: 'inventory-bob', previous: 0, revision: bobAfter },
          { stream: 'inventory-ada', previous: ada, revision: adaAfter },
        ],
      },
    ]);
  });

  it('resumes just after any position', async () => {
    for (const id of ['a', 'b', 'c'])
      await log.append(commitOf({ [id]: 0 }, recordOf([credit(id, 1), credit(id, 2)])));
    const all = await commitsIn(log);
    for (const [at, { position }] of all.entries())
      expect(await commitsIn(log, position)).toEqual(all.slice(at + 1));
  });

  it('says when it is live, goes on with new commits, and ends when aborted', async () => {
    const abort = new AbortController();
    const pages = log.follow(null, abort.signal)[Symbol.asyncIterator]();
    expect((await pages.next()).value).toEqual({ commits: [], isLive: true, hasMore: false });
    const commit = commitOf({ ada: 0 }, recordOf([credit('ada', 1)]));
    await log.append(commit);
    expect((await pages.next()).value).toMatchObject({ commits: [{ id: commit.id }], isLive: true });
    const last = pages.next();
    abort.abort();
    expect((await last).done).toBe(true);
  });

  it('promises more only if a page follows', async () => {
    for (const id of ['ada', 'bob', 'cy', 'dee'])
      await log.append(commitOf({ [id]: 0 }, recordOf([credit(id, 1)])));
    let count = 0;
    for await (const { commits, hasMore } of log.follow(null, new AbortController().signal, 2)) {
      if ((count += commits.length) < 4) continue;
      expect(hasMore).toBe(false);
      break;
    }
    expect(count).toBe(4);
  });

  it("knows its own positions from another log's", async () => {
    const other = await openTestLog(await newStore(), scratchFolder());
    for (const each of [log, other]) await each.append(commitOf({ ada: 0 }, recordOf([credit('ada', 1)])));
    const [[ours], [theirs]] = [await commitsIn(log), await commitsIn(other)];
    const known = await Promise.all(
      [ours.position, theirs.position, 'nonsense'].map((position) => log.contains(position)),
    );
    expect(known).toEqual([true, false, false]);
  });
});
