import { inventoryPath, playerPath } from '../support/http';
import { ask, askAll, download, itemsOf, linesOf } from '../support/lists';
import * as naive from './naive-answers';
import { CAUSES, dice, ITEMS, PLAYERS, playRandomGame, REFERENCES, TAGS, ZONES } from './random-game';
import { matching, scan, sorted } from './scan';

const SEED = Number(process.env.STOWAGE_TEST_SEED ?? 1);
const RUNS = Number(process.env.STOWAGE_TEST_RUNS ?? 12);

let api, commands, int, pick, maybe, chance;
beforeAll(async () => {
  api = await playRandomGame(SEED, 240);
  commands = scan(await api.records());
});
// So that a test asks the same when it is run alone.
beforeEach(() => {
  ({ int, pick, maybe, chance } = dice(SEED + expect.getState().currentTestName.length));
});

/** On a command's own millisecond or beside it, where the mistakes are. */
const near = ({ at }) => new Date(Date.parse(at) + pick([-1, 0, 0, 1])).toISOString();
const moment = () => near(pick(commands).about);
function period() {
  const [from, to] = [moment(), moment()].sort();
  return { from: maybe([from], 0.4), to: from < to ? maybe([to], 0.4) : undefined };
}
const goods = () => (chance(0.6) ? { itemId: pick(ITEMS) } : { currency: pick(['gold', 'gold', 'xp']) });
const someRejection = () => pick(commands.filter(({ rejection }) => rejection)).rejection;
const common = () => ({
  ...period(),
  subjectId: maybe(PLAYERS, 0.15),
  zone: maybe(ZONES, 0.15),
  tag: maybe(TAGS, 0.25),
});
const labels = () => ({
  ...common(),
  actor: maybe(PLAYERS, 0.15),
  cause: maybe(CAUSES, 0.15),
  reference: maybe(REFERENCES, 0.1),
});
const verdicts = () => ({
  ...labels(),
  kind: maybe(['move', 'inventory'], 0.2),
  op: maybe([someRejection().op ?? 'move'], 0.15),
  reasonCode: maybe([someRejection().reasonCode], 0.15),
  enforced: maybe([true, false], 0.15),
});
const entries = () => ({ ...labels(), ...(chance(0.3) && goods()), inventoryId: maybe(PLAYERS, 0.15) });
const intervals = () => ({
  interval: maybe(['minute', 'hour', 'day', 'week', 'month'], 0.7),
  timeZone: maybe(['Europe/Berlin', 'Asia/Kathmandu', 'America/St_Johns'], 0.7),
});
const order = () => maybe(['newest', 'oldest']);

/** Any size, but no more than a few pages. */
const pageSize = ({ length }) => Math.max(1, Math.min(1000, int(Math.ceil(length / 4), length + 1)));

/** `check` resolves to the rows that it expected, so that agreeing on nothing is no pass. */
async function forRandom(filtersOf, check) {
  for (let [run, filled] = [0, 0]; filled < RUNS; run++) {
    expect(run).toBeLessThan(20 * RUNS);
    const filters = filtersOf();
    try {
      if ((await check(filters)).length > 0) filled += 1;
    } catch (error) {
      error.message = `With seed ${SEED} and ${JSON.stringify(filters)}: ${error.message}`;
      throw error;
    }
  }
}

function agrees(path, answerOf) {
  return async (filters) => {
    const expected = answerOf(commands, filters);
    expect(await itemsOf(api, path, { ...filters, limit: pageSize(expected) })).toMatchObject(expected);
    return expected;
  };
}

/** For lists whose order among equals is not promised. `keysOf` is what is. */
function expectRanked(items, expected, keysOf, identityOf) {
  expect(items).toEqual(sorted(items, keysOf));
  expect(sorted(items, identityOf)).toMatchObject(sorted(expected, identityOf));
}

it('lists rejections', () =>
  forRandom(() => ({ ...verdicts(), order: order() }), agrees('/audit/rejections', naive.rejections)));

it('finds a tag, and nothing that only looks like it', async () => {
  for (const tag of TAGS) await agrees('/audit/rejections', naive.rejections)({ tag });
});

it('sums up rejections', () => {
  const groups = () => [
    'reason',
    'subject',
    'zone',
    'catalogVersion',
    pick(['tag', 'tag:build', 'tag:region']),
  ];
  const groupBy = () =>
    groups()
      .filter(() => chance(0.4))
      .join(',') || undefined;
  return forRandom(
    () => ({ ...verdicts(), ...intervals(), groupBy: groupBy() }),
    async (filters) => {
      const expected = naive.summary(commands, filters);
      const items = await itemsOf(api, '/audit/rejections/summary', {
        ...filters,
        limit: pageSize(expected),
      });
      const identityOf = (row) => [
        row.start,
        row.reasonCode,
        row.subjectId,
        row.zone,
        row.catalogVersion,
        row.tag,
      ];
      expectRanked(items, expected, (row) => [row.start, -row.rejections], identityOf);
      return expected;
    },
  );
});

it('lists accepted commands', () =>
  forRandom(
    () => ({ ...entries(), repeated: maybe([true, true, false]), order: order() }),
    agrees('/audit/commands', naive.commands),
  ));

it('ranks repeated references', () =>
  forRandom(entries, agrees('/audit/commands/references', naive.references)));

it('ranks suspects', () =>
  forRandom(
    () => ({ ...common(), reasonCode: maybe(['speed_exceeded', 'horizontal_step_exceeded'], 0.2) }),
    agrees('/audit/suspects', naive.suspects),
  ));

it('changes no outcome under unchanged rules', () =>
  forRandom(
    () => {
      // A period that begins here depends on the budget that was spent before it.
      const speeding = naive.rejections(commands, { reasonCode: 'speed_exceeded' });
      return { ...(chance(0.5) ? { from: near(pick(speeding)) } : period()), subjectId: maybe(PLAYERS, 0.3) };
    },
    async (filters) => {
      const moves = matching(commands, { ...filters, kind: 'move' });
      const answer = await ask(api, '/audit/what-if', {}, { movement: {}, ...filters });
      expect(answer).toMatchObject({ items: [], attempts: moves.length, newlyRefused: 0, newlyCleared: 0 });
      return moves;
    },
  ));

it('balances the economy', () =>
  forRandom(
    () => ({ ...goods(), ...period(), ...intervals() }),
    async (filters) => {
      const expected = naive.economy(commands, filters);
      const limit = pageSize(expected.items);
      expect(await askAll(api, '/telemetry/economy', { ...filters, limit })).toMatchObject(expected);
      return expected.items;
    },
  ));

it('ranks holders', () =>
  forRandom(
    () => {
      const entry = pick(naive.ledger(commands, {}));
      return {
        itemId: entry.itemId ?? undefined,
        currency: entry.currency ?? undefined,
        at: maybe([near(entry)], 0.8),
      };
    },
    agrees('/telemetry/holders', naive.holders),
  ));

it('exports each table', () => {
  const moves = (filters) =>
    matching(commands, { ...filters, kind: 'move' }).map(({ about, move, isAccepted, rejection }) => {
      const { actor, cause, reference, ...header } = about;
      const { op, seenAt, from, to } = move;
      const way = { fromX: from?.x ?? null, fromZ: from?.z ?? null, toX: to.x, toY: to.y, toZ: to.z };
      return {
        ...header,
        op,
        seenAt,
        ...way,
        accepted: isAccepted,
        reasonCode: rejection?.reasonCode ?? null,
      };
    });
  const rowsOf = {
    moves,
    ledger: (filters) => naive.ledger(commands, filters),
    rejections: (filters) =>
      naive.rejections(commands, { ...filters, order: 'oldest' }).map(({ position, ...row }) => row),
  };
  const tables = ['ledger', 'moves', 'rejections'];
  let turn = 0;
  return forRandom(
    () => ({ table: tables[turn % 3], ...period(), ...(turn++ % 6 === 0 && goods()) }),
    async ({ table, ...filters }) => {
      const rows = linesOf(await download(api, table, { format: 'ndjson', ...filters })).map((row) => {
        const [tags, details, request] = [row.tags, row.details, row.request].map((json) =>
          JSON.parse(json ?? '{}'),
        );
        return { ...row, at: row.time, tags, details, request };
      });
      expect(rows).toMatchObject(rowsOf[table](filters));
      return rows;
    },
  );
});

it('finds what lies nearby', () =>
  forRandom(
    () => ({
      near: [int(-6, 6), int(-50, 50), int(-6, 6)].join(),
      radius: int(0, 14),
      zone: maybe(ZONES, 0.3),
    }),
    async (filters) => {
      const expected = naive.nearby(commands, filters);
      const items = await itemsOf(api, '/game/inventories', { ...filters, limit: pageSize(expected) });
      expectRanked(
        items,
        expected,
        (row) => [row.distance],
        (row) => [row.inventoryId],
      );
      return expected;
    },
  ));

function timelineFilters() {
  const type = () => pick(pick(commands).events).type;
  const types = maybe([[type(), type(), type()].join()], 0.25);
  return { id: pick(PLAYERS), ...period(), ...(chance(0.3) && goods()), type: types };
}

it("lists an inventory's events", () =>
  forRandom(timelineFilters, ({ id, ...filters }) =>
    agrees(`${inventoryPath(id)}/events`, () => naive.events(commands, id, filters))(filters),
  ));

it("tells a player's history", () =>
  forRandom(timelineFilters, async ({ id, ...filters }) => {
    const expected = naive.history(commands, id, filters);
    const items = await itemsOf(api, `${playerPath(id)}/history`, { ...filters, limit: pageSize(expected) });
    // Within a millisecond, only the order in the player's streams, and in each command, is known.
    expectRanked(
      items,
      expected,
      (row) => [row.at],
      (row) =>
        [row.at, (row.playerId ?? row.inventoryId) === id ? Boolean(row.playerId) : row.commandId].map(
          String,
        ),
    );
    return expected;
  }));

it('shows what a player held, and where they stood, at any time', () =>
  forRandom(
    () => ({ id: pick(PLAYERS), at: [moment(), commands[12].about.at].sort()[1] }),
    async ({ id, at }) => {
      const { stacks, currencies } = await ask(api, inventoryPath(id), { at });
      const held = (asked) =>
        naive.holders(commands, { at, ...asked }).find(({ inventoryId }) => inventoryId === id)?.quantity ??
        0;
      const count = (itemId) =>
        stacks.reduce((sum, each) => sum + (each.itemId === itemId ? each.quantity : 0), 0);
      expect(ITEMS.map(count)).toEqual(ITEMS.map((itemId) => held({ itemId })));
      expect(currencies.gold ?? 0).toBe(held({ currency: 'gold' }));

      const { move, about } = matching(commands, { kind: 'move', subjectId: id }).findLast(
        (each) => each.isAccepted && each.about.at <= at,
      );
      const stood = await ask(api, `${playerPath(id)}/position`, { at });
      expect(stood).toMatchObject({ position: move.to, zone: about.zone });
      return stacks;
    },
  ));
