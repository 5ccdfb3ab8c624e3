import Fastify from 'fastify';
import { Pool, type PoolClient } from 'pg';
import { SLOTS, STACK_MAX } from '../game';

// What a studio would write by hand: current state only, with no history, keys, authentication or validation.

interface Operation {
  op: 'add' | 'remove' | 'transfer' | 'credit' | 'pay';
  inventoryId?: string;
  toInventoryId: string;
  itemId: string;
  quantity: number;
  amount: number;
}

interface Slot {
  player: string;
  slot: number;
  item: string;
  quantity: number;
}

const SCHEMA = `
  DROP SCHEMA IF EXISTS stowage_bench CASCADE;
  CREATE SCHEMA stowage_bench;
  CREATE TABLE players (id text PRIMARY KEY, gold bigint NOT NULL DEFAULT 0 CHECK (gold >= 0)) WITH (fillfactor = 70);
  CREATE TABLE slots (player text, slot int, item text NOT NULL, quantity int NOT NULL, PRIMARY KEY (player, slot))
    WITH (fillfactor = 70);`;

const STATEMENTS = {
  lockOne: 'SELECT id FROM players WHERE id = $1 FOR UPDATE',
  lockTwo: 'SELECT id FROM players WHERE id IN ($1, $2) ORDER BY id FOR UPDATE',
  slotsOfOne: 'SELECT * FROM slots WHERE player = $1 ORDER BY slot',
  slotsOfTwo: 'SELECT * FROM slots WHERE player IN ($1, $2) ORDER BY slot',
  upsert:
    'INSERT INTO slots VALUES ($1, $2, $3, $4) ON CONFLICT (player, slot) DO UPDATE SET item = $3, quantity = $4',
  clear: 'DELETE FROM slots WHERE player = $1 AND slot = $2',
  credit: 'UPDATE players SET gold = gold + $2 WHERE id = $1',
  pay: 'UPDATE players SET gold = gold + CASE id WHEN $1 THEN -$3::bigint ELSE $3::bigint END WHERE id IN ($1, $2)',
};

const pool = new Pool({ max: Number(process.env.BENCH_POOL ?? 16), options: '-c search_path=stowage_bench' });

async function run<Row>(
  client: PoolClient,
  name: keyof typeof STATEMENTS,
  ...values: unknown[]
): Promise<Row[]> {
  return (await client.query({ name, text: STATEMENTS[name], values })).rows as Row[];
}

async function add(
  client: PoolClient,
  slots: Slot[],
  player: string,
  item: string,
  quantity: number,
): Promise<void> {
  const own = slots.filter((slot) => slot.player === player);
  const stacks = own.filter((slot) => slot.item === item && slot.quantity < STACK_MAX);
  for (let slot = 0; quantity > 0;) {
    let stack = stacks.shift();
    if (!stack) {
      while (own.some((taken) => taken.slot === slot)) slot++;
      if (slot >= SLOTS) throw new Error('inventory_full');
      slots.push((stack = { player, slot: slot++, item, quantity: 0 }));
    }
    const added = Math.min(quantity, STACK_MAX - stack.quantity);
    quantity -= added;
    await run(client, 'upsert', player, stack.slot, item, (stack.quantity += added));
  }
}

async function remove(
  client: PoolClient,
  slots: Slot[],
  player: string,
  item: string,
  quantity: number,
): Promise<void> {
  for (const stack of slots.filter((slot) => slot.player === player && slot.item === item)) {
    const taken = Math.min(quantity, stack.quantity);
    stack.quantity -= taken;
    if (stack.quantity > 0) await run(client, 'upsert', player, stack.slot, item, stack.quantity);
    else await run(client, 'clear', player, stack.slot);
    if ((quantity -= taken) === 0) return;
  }
  throw new Error('insufficient_quantity');
}

async function apply(client: PoolClient, id: string, operations: Operation[]): Promise<void> {
  const other = operations.find(({ op }) => op === 'transfer')?.toInventoryId;
  const players = other === undefined ? [id] : [id, other];
  await run(client, other === undefined ? 'lockOne' : 'lockTwo', ...players);
  const slots = await run<Slot>(client, other === undefined ? 'slotsOfOne' : 'slotsOfTwo', ...players);
  for (const { op, inventoryId = id, toInventoryId, itemId, quantity, amount } of operations) {
    if (op === 'remove' || op === 'transfer') await remove(client, slots, inventoryId, itemId, quantity);
    if (op === 'add' || op === 'transfer')
      await add(client, slots, op === 'add' ? id : toInventoryId, itemId, quantity);
    if (op === 'credit') await run(client, 'credit', inventoryId, amount);
    if (op === 'pay') await run(client, 'pay', inventoryId, toInventoryId, amount);
  }
}

async function main(): Promise<void> {
  const durability = await pool.query(
    "SELECT current_setting('fsync') || current_setting('synchronous_commit') AS both",
  );
  if (durability.rows[0].both !== 'onon')
    throw new Error('PostgreSQL must have fsync and synchronous_commit on');
  await pool.query(SCHEMA);

  const app = Fastify();
  app.put<{ Params: { id: string } }>('/game/inventories/:id', async ({ params }) => {
    await pool.query('INSERT INTO players (id) VALUES ($1)', [params.id]);
    return {};
  });
  app.post('/game/inventories/analyze', async () => (await pool.query('ANALYZE players, slots')) && {});
  app.post<{ Params: { id: string }; Body: { operations: Operation[] } }>(
    '/game/inventories/:id/commands',
    async ({ params, body }) => {
      const client = await pool.connect();
      try {
        await client.query('BEGIN');
        await apply(client, params.id, body.operations);
        await client.query('COMMIT');
        return { ok: true };
      } catch (error) {
        await client.query('ROLLBACK');
        throw error;
      } finally {
        client.release();
      }
    },
  );
  console.log(`Listening on ${await app.listen({ host: '127.0.0.1', port: 0 })}\nReady`);
}

void main();
