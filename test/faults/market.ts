import { hash, randomInt } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { canonicalJson } from '../../src/domain/json';
import { accepted, add, credit, debit, give, pay, remove } from '../api/helpers';
import { CARRIERS, command, openSocket } from '../support/entries';
import { runJob, whenCurrent } from '../support/maintenance';
import { until } from '../support/until';

export const TRADERS = Array.from({ length: 12 }, (_, n) => `trader${n}`);
const GOODS = { gold: 'currency=gold', arrow: 'itemId=arrow' };

/** Each opens a way to send entries. One that gets no answer is undefined, or makes the whole call fail. */
export const WAYS = {
  http: (api) => (entries) =>
    Promise.all(
      entries.map(async ({ inventoryId, operations, commandId: key }) => {
        const answer = await api.command(inventoryId, operations, { key }).catch(() => undefined);
        return answer && { replayed: 'idempotent-replayed' in answer.headers, ...answer };
      }),
    ),
  batch: (api) => (entries) => CARRIERS.batch(api, entries),
  socket: async (api) => {
    const { socket, answers, send } = await openSocket(api);
    return async (entries) => {
      send(entries);
      await until(() => answers.length === entries.length || socket.readyState !== socket.OPEN);
      const received = answers.splice(0);
      return entries.map((_, at) => received.find(({ ref }) => ref === at));
    };
  },
};

/** A command, and what it changes if it is accepted, as `[inventory, good, change]`. */
function dealOf(self) {
  const others = TRADERS.filter((id) => id !== self);
  const [seller, broker] = [0, 1].map(() => others.splice(randomInt(others.length), 1)[0]);
  const [gold, arrows] = [randomInt(1, 9), randomInt(1, 9)];
  const both = (id, sign) => [
    [id, 'gold', sign * gold],
    [id, 'arrow', sign * arrows],
  ];
  const purchase = (count) => ({
    operations: [pay(gold, seller), pay(1, broker), give('arrow', count, self, { inventoryId: seller })],
    changes: [
      [self, 'gold', -gold - 1],
      [seller, 'gold', gold],
      [broker, 'gold', 1],
      [seller, 'arrow', -count],
      [self, 'arrow', count],
    ],
  });
  const made = { operations: [credit(gold), add('arrow', arrows)], changes: both(self, 1) };
  const spent = { operations: [debit(gold), remove('arrow', arrows)], changes: both(self, -1) };
  // The last fails once its payments have been made, which must then leave no trace.
  const deals = [made, made, spent, purchase(arrows), purchase(arrows), purchase(1e9)];
  return deals[randomInt(deals.length)];
}

const digestOf = ({ status, body }) => `${status} ${hash('sha1', canonicalJson(body))}`;

/** Traders who send each command until it is answered, and keep their own books from the answers. */
export class Market {
  /** By key. */
  answered = new Map();
  /** Commands that got a 5xx or nothing, and those of them that proved to have been stored. */
  doubts = { all: 0, stored: 0 };
  isOpen = true;
  private unanswered = new Map(TRADERS.map((id) => [id, []]));
  private books = Object.fromEntries(TRADERS.map((id) => [id, { gold: 0, arrow: 0 }]));
  private made = { gold: 0, arrow: 0 };
  private destroyed = { gold: 0, arrow: 0 };

  static async on(api) {
    for (const id of TRADERS) await accepted(api.create(id, 'chest'));
    return new Market();
  }

  /** Each trader goes on until the market closes or a command gets no outcome. Resolves to the 5xx answers. */
  async trade(api, pauseMs = 0) {
    const ways = Object.values(WAYS);
    const trading = TRADERS.map(async (id, n) => {
      const send = await Promise.resolve(ways[n % ways.length](api)).catch(() => undefined);
      while (send && this.isOpen) {
        const deals = this.unanswered.get(id);
        while (deals.length < 4) {
          const { operations, changes } = dealOf(id);
          deals.push({ entry: command(id, operations), changes });
        }
        const failures = await this.send(id, send);
        if (failures.length > 0) return failures;
        await setTimeout(pauseMs);
      }
      return [];
    });
    return (await Promise.all(trading)).flat().filter(Boolean);
  }

  /** Trades until `count` more commands have been answered, none of which may fail. */
  async tradeSome(api, count) {
    const goal = this.answered.size + count;
    const trading = this.trade(api).finally(() => (this.isOpen = false));
    await until(() => this.answered.size >= goal || !this.isOpen);
    this.isOpen = false;
    expect(await trading).toEqual([]);
    expect(this.answered.size).toBeGreaterThanOrEqual(goal);
    this.isOpen = true;
  }

  /** Gets an outcome for every command, and checks each promise. Resolves to a line of figures. */
  async audit(api) {
    for (const id of TRADERS)
      if (this.unanswered.get(id).length > 0) expect(await this.send(id, WAYS.batch(api))).toEqual([]);
    await this.expectSameAnswers(api);
    await this.expectSameHoldings(api);
    const rejected = [...this.answered].filter(([, { isRejected }]) => isRejected).map(([key]) => key);
    expect((await keysListed(api, '/audit/rejections')).sort()).toEqual(rejected.sort());
    expect(await runJob(api, 'verify')).toMatchObject({ faults: [], skipped: [] });
    const { all, stored } = this.doubts;
    return `${this.answered.size} commands answered, ${rejected.length} of them rejected; ${all} sent again, of which ${stored} had been stored`;
  }

  private async send(id, send) {
    const deals = this.unanswered.get(id).splice(0);
    const answers = await send(deals.map(({ entry }) => entry)).catch(() => []);
    return deals.flatMap((deal, at) => {
      const answer = answers[at];
      if (answer && answer.status < 500) return this.enter(deal, answer) ?? [];
      if (!deal.isInDoubt) this.doubts.all += 1;
      this.unanswered.get(id).push({ ...deal, isInDoubt: true });
      return [answer];
    });
  }

  private enter({ entry, changes, isInDoubt }, answer) {
    const isRejected = answer.status !== 200;
    if (isRejected) expect(answer.body.reasonCode).toMatch(/^insufficient/);
    if (isInDoubt && answer.replayed) this.doubts.stored += 1;
    this.answered.set(entry.commandId, { entry, isRejected, digest: digestOf(answer) });
    if (isRejected) return;
    for (const [id, good, change] of changes) {
      this.books[id][good] += change;
      if (changes.every(([other]) => other === id))
        (change > 0 ? this.made : this.destroyed)[good] += Math.abs(change);
    }
  }

  private async expectSameAnswers(api) {
    const all = [...this.answered.values()];
    for (let some = all.splice(0, 1000); some.length > 0; some = all.splice(0, 1000)) {
      const repeats = await CARRIERS.batch(
        api,
        some.map(({ entry }) => entry),
      );
      expect(
        repeats.filter((repeat, at) => !repeat.replayed || digestOf(repeat) !== some[at].digest),
      ).toEqual([]);
    }
  }

  private async expectSameHoldings(api) {
    const held = {};
    for (const id of TRADERS)
      held[id] = {
        gold: (await api.inventory(id)).currencies.gold ?? 0,
        arrow: await api.quantity(id, 'arrow'),
      };
    expect(held).toEqual(this.books);
    for (const [good, filter] of Object.entries(GOODS)) {
      expect(await whenCurrent(api, `/telemetry/economy?${filter}`)).toMatchObject({
        sources: `${this.made[good]}`,
        sinks: `${this.destroyed[good]}`,
        closing: `${TRADERS.reduce((sum, id) => sum + held[id][good], 0)}`,
      });
    }
  }
}

async function keysListed(api, path) {
  const keys = [];
  for (let cursor = ''; cursor !== undefined;) {
    const { items, next } = await whenCurrent(api, `${path}?limit=1000${cursor}`);
    keys.push(...items.map(({ commandId }) => commandId));
    cursor = next === null ? undefined : `&cursor=${next}`;
  }
  return keys;
}
