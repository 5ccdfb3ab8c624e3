import Fastify from 'fastify';
import type { Pool, PoolClient } from 'pg';
import { SLOTS, STACK_MAX } from '../game.ts';
import { emptyPool } from './pool.ts';

// What a studio would write by hand: current state only, with no history, keys, authentication or validation.

interface Operation {
  op: 'add' | 'remove' | 'transfer' | 'credit' | 'pay';
  inventoryId?: string;
  toInventoryId?: string;
  itemId: string;
  quantity: number;
  amount: number;
}

interface Command {
  inventoryId: string;
  operations: Operation[];
}

interface Slot {
  player: string;
  slot: number;
  item: string;
  quantity: number;
}

const SCHEMA = `
  CREATE TABLE players (id text PRIMARY KEY, gold bigint NOT NULL DEFAULT 0 CHECK (gold >= 0)) WITH (fillfactor = 70);
  CREATE TABLE slots (player text, slot int, item text NOT NULL, quantity int NOT NULL, PRIMARY KEY (player, slot))
    WITH (fillfactor = 70);`;

const OR_UPDATE =
  'ON CONFLICT (player, slot) DO UPDATE SET item = excluded.item, quantity = excluded.quantity';

const STATEMENTS = {
  lockOne: 'SELECT id FROM players WHERE id = $1 FOR UPDATE',
  lockTwo: 'SELECT id FROM players WHERE id IN ($1, $2) ORDER BY id FOR UPDATE',
  lockMany: 'SELECT id FROM players WHERE id = ANY ($1) ORDER BY id FOR UPDATE',
  slotsOfOne: 'SELECT * FROM slots WHERE player = $1 ORDER BY slot',
  slotsOfTwo: 'SELECT * FROM slots WHERE player IN ($1, $2) ORDER BY slot',
  slotsOfMany: 'SELECT * FROM slots WHERE player = ANY ($1) ORDER BY slot',
  upsertOne: `INSERT INTO slots VALUES ($1, $2, $3, $4) ${OR_UPDATE}`,
  upsertMany: `INSERT INTO slots SELECT * FROM unnest($1::text[], $2::int[], $3::text[], $4::int[]) ${OR_UPDATE}`,
  clear: 'DELETE FROM slots WHERE player = $1 AND slot = $2',
  credit: 'UPDATE players SET gold = gold + $2 WHERE id = $1',
  pay: 'UPDATE players SET gold = gold + CASE id WHEN $1 THEN -$3::bigint ELSE $3::bigint END WHERE id IN ($1, $2)',
};

const pool = await emptyPool('stowage_bench');
await pool.query(SCHEMA);

async function run<Row>(
  client: Pool | PoolClient,
  name: keyof typeof STATEMENTS,
  ...values: unknown[]
): Promise<Row[]> {
  return (await client.query({ name, text: STATEMENTS[name], values })).rows as Row[];
}

/** Returns the slots that it changed. */
function add(slots: Slot[], player: string, item: string, quantity: number): Slot[] {
  const stacks = slots.filter((slot) => slot.item === item && slot.quantity < STACK_MAX);
  const changed: Slot[] = [];
  for (let slot = 0; quantity > 0;) {
    let stack = stacks.shift();
    if (!stack) {
      while (slots.some((taken) => taken.slot === slot)) slot++;
      if (slot >= SLOTS) throw new Error('inventory_full');
      slots.push((stack = { player, slot, item, quantity: 0 }));
    }
    const added = Math.min(quantity, STACK_MAX - stack.quantity);
    quantity -= added;
    stack.quantity += added;
    changed.push(stack);
  }
  return changed;
}

function remove(slots: Slot[], item: string, quantity: number): Slot[] {
  const changed: Slot[] = [];
  for (const stack of slots.filter((slot) => slot.item === item)) {
    const taken = Math.min(quantity, stack.quantity);
    stack.quantity -= taken;
    changed.push(stack);
    if ((quantity -= taken) === 0) return changed;
  }
  throw new Error('insufficient_quantity');
}

async function lockAndRead(client: PoolClient, players: string[]): Promise<Record<string, Slot[]>> {
  const [count, values] =
    players.length > 2 ? (['Many', [players]] as const) : ([players[1] ? 'Two' : 'One', players] as const);
  await run(client, `lock${count}`, ...values);
  const slots = Object.fromEntries(players.map((player): [string, Slot[]] => [player, []]));
  for (const slot of await run<Slot>(client, `slotsOf${count}`, ...values)) slots[slot.player].push(slot);
  return slots;
}

async function write(client: PoolClient, changed: Slot[]): Promise<void> {
  const held = changed.filter(({ quantity }) => quantity > 0);
  const columns = (['player', 'slot', 'item', 'quantity'] as const).map((name) =>
    held.map((row) => row[name]),
  );
  if (held.length === 1) await run(client, 'upsertOne', ...columns.flat());
  if (held.length > 1) await run(client, 'upsertMany', ...columns);
  for (const { player, slot, quantity } of changed)
    if (quantity === 0) await run(client, 'clear', player, slot);
}

/** One transaction, for one command or a whole batch. */
async function apply(commands: Command[]): Promise<void> {
  const players = commands.flatMap(({ inventoryId, operations }) => [
    inventoryId,
    ...operations.flatMap(({ toInventoryId }) => toInventoryId ?? []),
  ]);
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    const slots = await lockAndRead(client, [...new Set(players)]);
    const changed: Slot[] = [];
    for (const { inventoryId: id, operations } of commands) {
      for (const { op, inventoryId = id, toInventoryId = id, itemId, quantity, amount } of operations) {
        if (op === 'remove' || op === 'transfer')
          changed.push(...remove(slots[inventoryId], itemId, quantity));
        if (op === 'add' || op === 'transfer')
          changed.push(...add(slots[toInventoryId], toInventoryId, itemId, quantity));
        if (op === 'credit') await run(client, 'credit', inventoryId, amount);
        if (op === 'pay') await run(client, 'pay', inventoryId, toInventoryId, amount);
      }
    }
    await write(client, [...new Set(changed)]);
    await client.query('COMMIT');
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  } finally {
    client.release();
  }
}

const app = Fastify();
app.put<{ Params: { id: string } }>('/game/inventories/:id', async ({ params }) => {
  await pool.query('INSERT INTO players (id) VALUES ($1)', [params.id]);
  return {};
});
app.post('/game/inventories/analyze', async () => (await pool.query('ANALYZE players, slots')) && {});
app.get<{ Params: { id: string } }>('/game/inventories/:id', async ({ params }) => {
  return { stacks: await run(pool, 'slotsOfOne', params.id) };
});
app.post<{ Params: { id: string }; Body: Command }>(
  '/game/inventories/:id/commands',
  async ({ params, body }) => {
    await apply([{ inventoryId: params.id, operations: body.operations }]);
    return { ok: true };
  },
);
app.post<{ Body: { commands: Command[] } }>('/game/batch', async ({ body }) => {
  await apply(body.commands);
  return { ok: true };
});
console.log(`Listening on ${await app.listen({ host: '127.0.0.1', port: 0 })}\nReady`);
