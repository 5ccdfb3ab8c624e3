import { SqliteLog } from '../../src/log/sqlite/sqlite-log';
import { accepted, add, credit, gold, inParallel, pay, point, stocked, tally } from '../api/helpers';
import { CARRIERS, command, move, open, openSocket, teleport } from '../support/entries';
import { openFeed } from '../support/feed';
import { scrape } from '../support/metrics';
import { startService } from '../support/service';
import { until } from '../support/until';

let api;
beforeAll(async () => {
  api = await startService();
});

const upTo = (length) => Array.from({ length }, (_, at) => at + 1);

describe('a peer that does not read', () => {
  /** Several times what the operating system's buffers and the service's own allowance hold. */
  const FLOOD_BYTES = 48 * 2 ** 20;

  /** Resolves once `read` gives the same over many round trips, in each of which the service could have gone on. */
  async function settled(read) {
    let last;
    for (let calm = 0; calm < 8; calm++) {
      await api.get('/health/live');
      const now = await read();
      if (now !== last) [last, calm] = [now, 0];
    }
    return last;
  }

  it('is not served until it does, while others are', async () => {
    const attributes = { text: 'x'.repeat(4000) };
    const id = await stocked(api, [add('iron_sword', 8, { attributes })], { type: 'chest' });
    const reads = Math.ceil(FLOOD_BYTES / 32_000);
    const { socket, send, take } = await openSocket(api);
    socket.pause();
    send([...Array(reads).fill(open(id, 'contents')), command(id, [credit(1)])]);
    await settled(async () => (await scrape(api))['cache_lookups_total{result="hit"}']);
    expect(await gold(api, id)).toBe(0);
    socket.resume();
    expect(tally(await take(reads + 1))).toEqual({ 200: reads + 1 });
  });
});

/** Appends wait, as on a slow disk, until the returned function is called. */
function stallLog() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const stall = jest.spyOn(SqliteLog.prototype, 'append').mockImplementation(function (commit) {
    return released.then(() => this.append(commit));
  });
  return () => (stall.mockRestore(), release());
}

it('sheds a flood of moves, and not the trade behind it', async () => {
  const [a, b] = [await stocked(api, [credit(1)]), await stocked(api)];
  const peers = await inParallel(44, () => openSocket(api));
  const trader = await openSocket(api);
  await CARRIERS.batch(
    api,
    peers.map((_, at) => teleport(`runner-${at}`, point(0))),
  );
  const release = stallLog();
  const total = async (name) => (await scrape(api))[name] ?? 0;
  peers.forEach(({ send }, at) => send(Array(256).fill(move(`runner-${at}`, point(0)))));
  const shed = 'commands_total{kind="move",outcome="failed",reason="unavailable"}';
  await until(async () => (await total(shed)) + (await total('waiting_commands')) >= peers.length * 256);
  const waiting = await total('waiting_commands');
  trader.send([command(a, [pay(1, b)])]);
  await until(async () => (await total('waiting_commands')) > waiting);
  release();
  expect(await trader.take(1)).toMatchObject([{ status: 200 }]);
  const moves = (await Promise.all(peers.map(({ take }) => take(256)))).flat();
  expect(Object.keys(tally(moves))).toEqual(['200', '503']);
});

it('lets a reader of the feed who stalls for longer than the shared tail catch up, and holds nobody else back', async () => {
  const id = await stocked(api, [add('iron_sword')]);
  const [{ id: stackId }] = (await api.inventory(id)).stacks;
  const [stalled, brisk] = [await openFeed(api), await openFeed(api, { type: 'CurrencyCredited' })];
  const change = (at) => ({ op: 'setAttributes', stackId, attributes: { text: `${at}`.padEnd(4000) } });
  // Over 20 MB: more than the connection's buffers and the tail together.
  const rounds = 56;
  for (let round = 0; round < rounds; round++)
    await accepted(api.command(id, [...upTo(90).map(change), credit(1)]));
  expect((await brisk.take(rounds)).map(({ data }) => data.data.balance)).toEqual(upTo(rounds));
  const events = await stalled.take(rounds * 91);
  await api.command(id, [credit(1)]);
  events.push(...(await stalled.take(1)));
  const expected = upTo(rounds).flatMap((round) => upTo(91).map((at) => `${round} ${at - 1}`));
  const places = events.map(({ data }) => `${data.version - 2} ${data.operationIndex}`);
  expect(places).toEqual([...expected, `${rounds + 1} 0`]);
});
