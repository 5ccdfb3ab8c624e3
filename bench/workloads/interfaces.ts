import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Stowage, type Entry, type Socket } from '../../dist/client';
import { bareSocket } from '../bare-socket';
import {
  CONNECTIONS,
  contest,
  median,
  percentile,
  SECONDS,
  underLoad,
  wrk,
  type Contender,
  type Measurement,
} from '../contest';
import { ITEMS } from '../game';
import { timeOf } from '../history/measure';
import { SECRET, type Server } from '../servers';
import { INVENTORIES as PLAYERS, startBoth } from './against-postgres';

const IN_FLIGHT_ON_SOCKET = 512;
const MOVES_A_SECOND = 15;
const FEEDS = 16;

const below = (limit: number): number => Math.floor(Math.random() * limit);

function change(): Entry & { kind: 'inventory' } {
  const operation = {
    op: below(2) ? 'add' : 'remove',
    itemId: ITEMS[below(10)],
    quantity: 1 + below(5),
  } as const;
  return { kind: 'inventory', inventoryId: `p${below(PLAYERS)}`, cause: 'bench', operations: [operation] };
}

/** Within a hand's breadth of the spawn, so that none is ever too fast. */
function move(player = below(PLAYERS)): Entry {
  return { kind: 'move', playerId: `p${player}`, target: { x: Math.random() / 100, y: 0, z: 0 } };
}

function spawn(player: number): Entry {
  return { kind: 'teleport', playerId: `p${player}`, target: { x: 0, y: 0, z: 0 } };
}

/** Keeps `loops` calls going, each of which must be accepted. */
function looping(name: string, loops: number, act: () => Promise<{ ok: boolean }>): Contender {
  async function run(seconds: number): Promise<Measurement> {
    const [times, start]: [number[], number] = [[], performance.now()];
    const loop = async (): Promise<void> => {
      for (let sent = performance.now(); sent - start < seconds * 1000; sent = performance.now()) {
        const outcome = await act();
        if (!outcome.ok) throw new Error(`Not accepted: ${JSON.stringify(outcome)}`);
        times.push(performance.now() - sent);
      }
    };
    await Promise.all(Array.from({ length: loops }, loop));
    return { perSecond: (times.length * 1000) / (performance.now() - start), p99Ms: percentile(times, 0.99) };
  }
  return { name, run };
}

/** Batches, the socket, the client and the feed, each against the baseline's single requests. */
export async function interfaces(): Promise<void> {
  const [server, postgres] = await startBoth();
  const stowage = new Stowage({ url: server.url, apiKey: SECRET });
  await stowage.batch(Array.from({ length: PLAYERS }, (_, n) => spawn(n)));
  const socket = await stowage.socket();
  const load = { prefix: 'p', inventories: PLAYERS };

  await contest(
    'Each way in, over 1,000 inventories',
    [
      underLoad('Batches of changes', server, { ...load, workload: 'changes', batch: 100 }),
      underLoad('Batches of moves', server, { ...load, workload: 'moves', batch: 100 }),
      underLoad('Single moves, keyed', server, { ...load, workload: 'move' }),
      bareSocket('Socket, changes', server, IN_FLIGHT_ON_SOCKET, () => ({
        commandId: randomUUID(),
        ...change(),
      })),
      bareSocket('Socket, moves', server, IN_FLIGHT_ON_SOCKET, move),
      looping('Client, socket', IN_FLIGHT_ON_SOCKET, () => socket.send(change())),
      looping('Client, single', CONNECTIONS, () => {
        const { kind, inventoryId, ...body } = change();
        return stowage.command(inventoryId, body);
      }),
      underLoad('Baseline in batches', postgres, { ...load, workload: 'changes', batch: 100 }),
      underLoad('PostgreSQL baseline', postgres, { ...load, workload: 'change' }),
    ],
    'last',
  );
  await postgres.stop();
  await messages(socket);
  socket.close();

  await tradesAmongMoves(stowage);
  await feeds(stowage, server);
  await server.stop();
}

async function messages(socket: Socket): Promise<void> {
  const answered = async (entry: Entry): Promise<void> => {
    const outcome = await socket.send(entry);
    if (!outcome.ok) throw new Error(outcome.body.detail);
  };
  const create = (inventoryId: string): Entry => ({ kind: 'create', inventoryId, type: 'vault' });
  const open = (inventoryId: string): Entry => ({ kind: 'open', inventoryId, container: 'pack' });
  await answered(create('full'));
  await answered({
    kind: 'inventory',
    inventoryId: 'full',
    operations: [{ op: 'add', itemId: 'sword', quantity: 1000 }],
  });
  const kinds: Record<string, () => Entry> = {
    create: () => create(randomUUID()),
    inventory: change,
    teleport: () => spawn(below(PLAYERS)),
    move,
    'open, 10 stacks': () => open(`p${below(PLAYERS)}`),
    'open, 1,000 stacks': () => open('full'),
  };
  console.log('\nOne message at a time over a socket');
  for (const [name, entry] of Object.entries(kinds))
    console.log(`  ${name.padEnd(22)} ${(await timeOf(() => answered(entry()))).toFixed(2)} ms`);
}

async function tradesAmongMoves(stowage: Stowage): Promise<void> {
  const socket = await stowage.socket();
  const [start, times]: [number, number[]] = [performance.now(), []];
  const isOn = (): boolean => performance.now() - start < SECONDS * 1000;
  let moves = 0;
  const walk = async (player: number): Promise<void> => {
    for (let due = start + (player % 66); isOn(); due += 1000 / MOVES_A_SECOND) {
      if (due > performance.now()) await setTimeout(due - performance.now());
      if ((await socket.send(move(player))).ok) moves += 1;
    }
  };
  const trade = async (): Promise<void> => {
    while (isOn()) {
      const [seller, buyer, sent] = [`p${below(500)}`, `p${500 + below(500)}`, performance.now()];
      const outcome = await stowage.command(
        seller,
        {
          operations: [
            { op: 'transfer', itemId: ITEMS[0], quantity: 1, toInventoryId: buyer },
            { op: 'pay', inventoryId: buyer, currency: 'gold', amount: 1, toInventoryId: seller },
          ],
        },
        { maxAttempts: 1 },
      );
      if (!outcome.ok) throw new Error(outcome.body.detail);
      times.push(performance.now() - sent);
      await setTimeout(10);
    }
  };
  await Promise.all([trade(), ...Array.from({ length: PLAYERS }, (_, player) => walk(player))]);
  socket.close();
  console.log(`\nTrades while ${PLAYERS} players try ${MOVES_A_SECOND} moves a second`);
  console.log(
    `  ${Math.round(moves / SECONDS)} moves/s; a trade takes ${median(times).toFixed(0)} ms, p99 ${percentile(times, 0.99).toFixed(0)} ms`,
  );
}

async function feeds(stowage: Stowage, server: Server): Promise<void> {
  console.log('\nThe feed');
  const start = performance.now();
  let count = 0;
  for await (const event of await stowage.feed({ after: 'start' }))
    if (event && (count += 1) === 200_000) break;
  console.log(`  catching up: ${Math.round((count * 1000) / (performance.now() - start))} events/s`);

  const load = { workload: 'change', prefix: 'p', inventories: PLAYERS } as const;
  const audiences = {
    'no reader': [],
    'one reader of all': [{}],
    [`${FEEDS} readers of a player`]: Array.from({ length: FEEDS }, (_, n) => ({ playerId: `p${n}` })),
  };
  for (const [name, filters] of Object.entries(audiences)) {
    await setTimeout(3000);
    const open = await Promise.all(filters.map((each) => stowage.feed(each)));
    const delays: number[] = [];
    const reading = open.map(async (feed) => {
      for await (const { time } of feed) delays.push(Date.now() - Date.parse(time));
    });
    const { perSecond } = await wrk(server, load, SECONDS);
    for (const feed of open) feed.close();
    await Promise.all(reading);
    const delay =
      delays.length > 0
        ? `; an event arrives after ${median(delays)} ms, p99 ${percentile(delays, 0.99)} ms`
        : '';
    console.log(`  ${name}: ${Math.round(perSecond)} commands/s${delay}`);
  }
}
