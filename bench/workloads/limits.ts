import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { median, percentile, ROUNDS } from '../contest';
import { CATALOG } from '../game';
import { OPS_SECRET, seed, startStowage, type Server } from '../servers';

const FLOOD_CONNECTIONS = 200;
const FLOOD_SECONDS = 3;
const agent = new Agent({ keepAlive: true });

interface Call {
  readonly path: string;
  readonly body?: unknown;
  readonly method?: string;
  readonly status?: number;
}

/** Resolves to the milliseconds from the first byte sent to the last received. */
function timed({ url }: Server, { path, body, method = 'POST', status = 200 }: Call): Promise<number> {
  const isYaml = typeof body === 'string';
  const payload = isYaml ? body : JSON.stringify(body);
  const headers = {
    authorization: `Bearer ${OPS_SECRET}`,
    'content-type': `application/${isYaml ? 'yaml' : 'json'}`,
    'idempotency-key': randomUUID(),
  };
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const sent = request(url + path, { method, headers, agent }, (response) => {
      response.toArray().then((chunks) => {
        if (response.statusCode === status) resolve(performance.now() - start);
        else reject(new Error(`${path} answered ${response.statusCode}: ${chunks.join('').slice(0, 500)}`));
      }, reject);
    });
    sent.on('error', reject).end(payload);
  });
}

const times = <Each>(length: number, make: (n: number) => Each): Each[] =>
  Array.from({ length }, (_, n) => make(n));
const CREDIT = { op: 'credit', currency: 'gold', amount: 1 };
const pay = (toInventoryId: string, amount = 1): object => ({
  op: 'pay',
  currency: 'gold',
  amount,
  toInventoryId,
});
const add = (itemId: string, quantity: number, more = {}): object => ({
  op: 'add',
  itemId,
  quantity,
  ...more,
});
const run = (id: string, operations: object[], more: Partial<Call> = {}): Call => ({
  path: `/game/inventories/${id}/commands`,
  body: { operations },
  ...more,
});
const create = (id: string): Call => ({
  path: `/game/inventories/${id}`,
  method: 'PUT',
  body: { type: 'vault' },
  status: 201,
});
const swords = (id: string, count: number): Call[] =>
  times(Math.ceil(count / 1000), () => run(id, [add('sword', Math.min(count, 1000))]));
const itemsUpTo = (count: number): object[] =>
  times(count, (n) => ({ id: `extra${n}`, stackMax: 20, weight: 0.5 }));
const propose = (body: unknown, status = 409): Call => ({ path: '/catalog', method: 'PUT', body, status });
const batchOf = (entries: object[]): Call => ({
  path: '/game/batch',
  body: { commands: entries.map((entry) => ({ kind: 'inventory', commandId: randomUUID(), ...entry })) },
});

/** The usual size, and the calls for a size on a new inventory. Only the last call is timed. */
const SIZES: Record<string, [usual: number, calls: (size: number, id: string) => Call[]]> = {
  'Operations in a command': [
    20,
    (size, id) => [
      run(
        id,
        times(size, () => add('sword', 1)),
      ),
    ],
  ],
  'Entries in a batch': [
    100,
    (size) => [batchOf(times(size, (n) => ({ inventoryId: `p${n % 100}`, operations: [CREDIT] })))],
  ],
  'Entries for one inventory': [
    100,
    (size, id) => [batchOf(times(size, () => ({ inventoryId: id, operations: [CREDIT] })))],
  ],
  'Trades in a batch': [
    100,
    (size) => [batchOf(times(size, (n) => ({ inventoryId: `p${1 + (n % 99)}`, operations: [pay('p0')] })))],
  ],
  'Attributes on 100 stacks': [
    25,
    (size, id) => [
      run(
        id,
        times(100, (stack) =>
          add('sword', 1, { attributes: Object.fromEntries(times(size, (n) => [`a${n}`, stack])) }),
        ),
      ),
    ],
  ],
  'Stacks made': [150, (size, id) => [run(id, [add('sword', size)])]],
  'Stacks removed': [
    100,
    (size, id) => [...swords(id, size), run(id, [{ op: 'remove', itemId: 'sword', quantity: size }])],
  ],
  'Stacks transferred': [
    60,
    (size, id) => [
      create(`${id}-to`),
      ...swords(id, size),
      run(id, [{ op: 'transfer', itemId: 'sword', quantity: size, toInventoryId: `${id}-to` }]),
    ],
  ],
  'Stacks loaded': [150, (size, id) => [run(id, [{ op: 'load', save: { items: { sword: size } } }])]],
  'Stacks read': [
    1000,
    (size, id) => [...swords(id, size), { path: `/game/inventories/${id}`, method: 'GET' }],
  ],
  'Unknown fields refused': [
    3000,
    (size, id) => [
      run(id, [{ ...CREDIT, ...Object.fromEntries(times(size, (n) => [`a${n}`, 1])) }], { status: 400 }),
    ],
  ],
  'Catalog items, JSON': [5000, (size) => [propose({ items: itemsUpTo(size) })]],
  'Catalog items, YAML': [
    2000,
    (size) => [propose(`items:\n${times(size, (n) => `- id: extra${n}\n  weight: 0.5\n`).join('')}`)],
  ],
  'Catalog items published': [
    2000,
    (size, id) => [
      {
        path: '/catalog?retire=true',
        method: 'PUT',
        body: { ...CATALOG, items: [...CATALOG.items, ...itemsUpTo(size), { id }] },
      },
    ],
  ],
};

async function costBySize(stowage: Server): Promise<void> {
  console.log('\nOne request of the usual size, and of ten times that');
  for (const [name, [usual, callsFor]] of Object.entries(SIZES)) {
    const rounds: number[][] = [[], []];
    for (let round = 0; round <= ROUNDS; round++) {
      for (const [at, size] of [usual, 10 * usual].entries()) {
        const id = randomUUID();
        let ms = 0;
        for (const call of [create(id), ...callsFor(size, id)]) ms = await timed(stowage, call);
        if (round > 0) rounds[at].push(ms);
      }
    }
    const [small, large] = rounds.map(median);
    const cells = `${usual}: ${small.toFixed(1)} ms, ${10 * usual}: ${large.toFixed(1)} ms`;
    console.log(`  ${name.padEnd(26)} ${cells.padEnd(36)} ratio ${(large / small).toFixed(1)}`);
  }
}

/** What the player `p1` keeps trying. */
const FLOODS: Record<string, object | undefined> = {
  'No flood': undefined,
  'At its own inventory': { ...CREDIT, op: 'debit', amount: 1e9 },
  'At the same chest': { ...pay('p1', 1e9), inventoryId: 'p0' },
};

/** From another process, or the honest player would wait behind it in this one. */
async function flood({ url }: Server, operation: object): Promise<string> {
  const options = [
    '-t1',
    `-c${FLOOD_CONNECTIONS}`,
    `-d${FLOOD_SECONDS + 1}s`,
    '-s',
    join(__dirname, '../flood.lua'),
  ];
  const args = [OPS_SECRET, randomUUID(), JSON.stringify({ operations: [operation] })];
  const { stdout } = await promisify(execFile)('wrk', [
    ...options,
    `${url}/game/inventories/p1/commands`,
    '--',
    ...args,
  ]);
  return `; the flood ${stdout.trim().split('\n').at(-1)}`;
}

async function besideFloods(stowage: Server): Promise<void> {
  console.log(
    `\nOne player pays into a chest, while another is rejected on ${FLOOD_CONNECTIONS} connections`,
  );
  for (const [name, operation] of Object.entries(FLOODS)) {
    const flooding = operation ? flood(stowage, operation) : '';
    await setTimeout(800);
    const waits = [];
    for (const end = performance.now() + 1000 * FLOOD_SECONDS; performance.now() < end; await setTimeout(2))
      waits.push(await timed(stowage, run('p2', [pay('p0')])));
    const p99 = percentile(waits, 0.99);
    console.log(
      `  ${name.padEnd(26)} median ${median(waits).toFixed(1)} ms, p99 ${p99.toFixed(1)} ms${await flooding}`,
    );
  }
}

export async function limits(): Promise<void> {
  const stowage = await startStowage();
  await seed(stowage, 'p', 100, [[{ ...CREDIT, amount: 1_000_000 }]]);
  await besideFloods(stowage);
  await costBySize(stowage);
  agent.destroy();
  await stowage.stop();
}
