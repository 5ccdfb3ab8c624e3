import { setTimeout } from 'node:timers/promises';
import { accepted, credit, debit, gold, inParallel, pay, stocked, tally } from '../api/helpers';
import { command, openSocket, postBatch } from '../support/entries';
import { scrape } from '../support/metrics';
import { serve } from '../support/process';
import { until } from '../support/until';
import { note } from './figures';
import { peakMemoryOf, withSlowFlush } from './trouble';

const MEMORY_CAP_MIB = 1024;
/** Each takes a connection, and with many more it is the sender that falls behind. */
const MOST_REQUESTS = 2500;
const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=384' };
const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

/** Calls a second, when each of `callers` waits for its answer. */
async function sustainableRate(send, callers) {
  const start = performance.now();
  let count = 0;
  await inParallel(callers, async (caller) => {
    for (; performance.now() - start < 2000; count++) await accepted(send(caller));
  });
  return (count * 1000) / (performance.now() - start);
}

/** Sends at a steady rate, without waiting for answers. Each answer says how many `ms` it took. */
async function offer(send, perSecond, count) {
  const [start, answers] = [performance.now(), []];
  const timed = async (n, sentAt = performance.now()) => ({
    status: (await send(n)).status,
    ms: performance.now() - sentAt,
  });
  while (answers.length < count) {
    const due = Math.min(count, ((performance.now() - start) / 1000) * perSecond);
    while (answers.length < due) answers.push(timed(answers.length));
    await setTimeout(5);
  }
  const offered = (count * 1000) / (performance.now() - start);
  return { offered, answers: await Promise.all(answers) };
}

async function overload(what, { api, child }, send, { callers, seconds, atLeast }) {
  await sustainableRate(send, callers);
  const rate = await sustainableRate(send, callers);
  const { offered, answers } = await offer(
    send,
    10 * rate,
    Math.min(MOST_REQUESTS, Math.ceil(Math.max(10 * rate * seconds, atLeast))),
  );
  const [served, refused] = [200, 503].map((code) =>
    answers.filter(({ status }) => status === code).map(({ ms }) => ms),
  );
  const recovered = await sustainableRate(send, callers);
  note(
    `${what}: ${rate.toFixed(0)}/s sustained, ${offered.toFixed(0)}/s offered, ${recovered.toFixed(0)}/s after; ` +
      `${served.length} served in a median ${median(served)} ms, ${refused.length} refused in ${median(refused)} ms; ` +
      `at most ${peakMemoryOf(child)} MiB`,
  );
  expect(served.length + refused.length).toBe(answers.length);
  expect(refused.length).toBeGreaterThan(0);
  expect(peakMemoryOf(child)).toBeLessThan(MEMORY_CAP_MIB);
  expect(await scrape(api)).toMatchObject({ waiting_commands: 0, ready: 1 });
  return { served, refused };
}

describe('at ten times the load that it can sustain', () => {
  it('refuses the excess at once when the disk is what is short, and applies none of it', async () => {
    const service = await serve(SMALL_HEAP, [], withSlowFlush(20));
    const { api } = service;
    const [buyer, seller] = [await stocked(api, [credit(1e6)]), await stocked(api)];
    let paid = 0;
    const trade = async () => {
      const answer = await api.command(buyer, [pay(1, seller)]);
      paid += Number(answer.status === 200);
      return answer;
    };
    const { served, refused } = await overload('Trades, 20 ms a flush', service, trade, {
      callers: 4,
      seconds: 4,
      atLeast: 1000,
    });
    expect(median(refused)).toBeLessThan(median(served));
    expect([await gold(api, buyer), await gold(api, seller)]).toEqual([1e6 - paid, paid]);
  });

  it('refuses the excess when the processor is what is short, and applies none of it', async () => {
    const service = await serve(SMALL_HEAP);
    const { api } = service;
    const ids = await inParallel(8, () => stocked(api));
    const operations = Array(200).fill(credit(1));
    let credited = 0;
    const batch = async () => {
      const answer = await postBatch(api, { commands: ids.map((id) => command(id, operations)) });
      credited += 200 * (answer.body.results ?? []).filter(({ status }) => status === 200).length;
      return answer;
    };
    await overload('Batches of 1,600 operations', service, batch, { callers: 4, seconds: 10, atLeast: 1000 });
    const held = await Promise.all(ids.map((id) => gold(api, id)));
    expect(held.reduce((a, b) => a + b)).toBe(credited);
  });
});

describe("a flood of one player's rejections", () => {
  /** `flood` gives the entries of one socket. Resolves to all their answers, and those that came before the honest one. */
  async function floodBeside(honest, api, sockets, flood) {
    const peers = await inParallel(sockets, () => openSocket(api));
    const sent = peers.map(({ send }) => {
      const entries = flood();
      send(entries);
      return entries.length;
    });
    const answered = () => peers.flatMap(({ answers }) => answers);
    await until(() => answered().some(({ status }) => status === 503));
    await accepted(honest());
    const before = answered();
    await until(() => peers.every(({ answers }, at) => answers.length === sent[at]));
    return { before: tally(before), all: tally(answered()) };
  }

  it('does not fill the queue for the others', async () => {
    const { api } = await serve({}, [], withSlowFlush(150));
    const [cheat, other] = await inParallel(2, () => stocked(api));
    const overdraw = () => Array.from({ length: 256 }, () => command(cheat, [debit(1)]));
    const { before, all } = await floodBeside(() => api.command(other, [credit(1)]), api, 48, overdraw);
    expect(Object.keys(all).sort()).toEqual(['503', 'insufficient_funds']);
    expect(before.insufficient_funds ?? 0).toBeLessThan(all.insufficient_funds);
  });

  it('does not make the others wait for it at a chest that it names', async () => {
    const { api } = await serve({}, [], withSlowFlush(15));
    const [cheat, other] = await inParallel(2, () => stocked(api, [credit(1)]));
    const chest = await stocked(api, [], { type: 'chest' });
    const plunder = () => [command(cheat, [pay(9, cheat, { inventoryId: chest })])];
    const { before, all } = await floodBeside(() => api.command(other, [pay(1, chest)]), api, 400, plunder);
    expect(before.insufficient_funds ?? 0).toBeLessThan(all.insufficient_funds - 64);
  });
});
