import { randomUUID } from 'node:crypto';
import { CALLER, inTurns, openEngine, signUp } from './engine';
import * as movement from '../../dist/commands/movement/move-player';
import { ITEMS } from '../game';

// Writes a month of play, with a clock of its own.

export const START = Date.parse('2026-03-01T00:00:00Z');
export const DAYS = 30;
export const EVENTS_PER_PLAYER = 500;
/** Inventories with a history of a fixed length, whatever the size of the log. */
export const VETERANS = { short: 1000, long: 100_000 };
export const WORLD_SIZE = 2000;

const SOURCES = ['loot', 'quest', 'daily', 'shop', 'salvage'];
const SINKS = ['repair', 'shop', 'consume', 'tax'];
const ZONES = ['harbour', 'forest', 'mines', 'arena', 'keep'];

const below = (limit: number): number => Math.floor(Math.random() * limit);
const oneOf = <T>(choices: readonly T[]): T => choices[below(choices.length)];

export async function generate(folder: string, events: number): Promise<void> {
  let stored = 0;
  const now = (): number => START + Math.floor((stored / events) * DAYS * 86_400_000);
  const { log, transactor, send } = await openEngine(folder, now, 2 ** 31);
  const tags = (): object => ({
    build: `1.${Math.floor((stored / events) * 6)}`,
    platform: oneOf(['pc', 'console']),
  });
  async function run(subjectId: string, request: object): Promise<void> {
    const { body } = await send(subjectId, { tags: tags(), ...request });
    stored += body.events?.length ?? 1;
  }

  const players = Array.from({ length: events / EVENTS_PER_PLAYER }, (_, n) => {
    return { id: `p${n}`, position: { x: below(WORLD_SIZE), y: 0, z: below(WORLD_SIZE) } };
  });
  type Player = (typeof players)[number];
  const [teleports, moves] = [
    new movement.TeleportPlayerHandler(transactor),
    new movement.MovePlayerHandler(transactor),
  ];
  async function step(player: Player): Promise<void> {
    const reach = below(30) === 0 ? 40 : 6;
    const { x, z } = player.position;
    const target = { x: x + (Math.random() * 2 - 1) * reach, y: 0, z: z + (Math.random() * 2 - 1) * reach };
    const command = new movement.MovePlayer(
      { subjectId: player.id, caller: CALLER },
      { target, tags: tags() },
    );
    player.position = (await moves.execute(command)).body.position;
    stored += 1;
  }

  const open = (id: string): Promise<void> => run(id, signUp(id));
  await Promise.all(Object.keys(VETERANS).map(open));
  await inTurns(players.values(), async ({ id, position }) => {
    await open(id);
    const request = { target: position, zone: oneOf(ZONES) };
    await teleports.execute(new movement.TeleportPlayer({ subjectId: id, caller: CALLER }, request));
    stored += 1;
  });

  const written = { short: 0, long: 0 };
  function* turns(): Generator<() => Promise<void>> {
    while (stored < events) {
      for (const id of ['short', 'long'] as const) {
        if (written[id] >= (VETERANS[id] * stored) / events) continue;
        written[id] += 1;
        yield () => run(id, change());
      }
      const player = oneOf(players);
      yield below(100) < 40 ? () => step(player) : () => run(player.id, commandOf(player, oneOf(players).id));
    }
  }
  await inTurns(turns(), (turn) => turn());
  await log.close();
}

function change(): object {
  const isGain = below(2) === 0;
  const operation =
    below(2) === 0
      ? { op: isGain ? 'add' : 'remove', itemId: oneOf(ITEMS), quantity: 1 + below(5) }
      : { op: isGain ? 'credit' : 'debit', currency: 'gold', amount: 1 + below(50) };
  return {
    cause: oneOf(isGain ? SOURCES : SINKS),
    reference: `event:${randomUUID().slice(0, 13)}`,
    operations: [operation],
  };
}

function commandOf({ id, position }: { id: string; position: object }, other: string): object {
  const roll = below(1000);
  const goods = { op: 'transfer', itemId: oneOf(ITEMS), quantity: 1 + below(5) };
  if (roll < 2)
    return {
      cause: 'quest',
      reference: 'quest:broken',
      operations: [{ op: 'credit', currency: 'gold', amount: 500 }],
    };
  if (roll < 40)
    return { cause: 'shop', actor: id, operations: [{ op: 'remove', itemId: 'sword', quantity: 1 }] };
  if (roll < 60) {
    const inventoryId = `pile-${randomUUID()}`;
    const create = { op: 'create', inventoryId, type: 'ground', position };
    return { cause: 'drop', actor: id, operations: [create, { ...goods, toInventoryId: inventoryId }] };
  }
  if (roll >= 160) return change();
  const payment = {
    op: 'pay',
    inventoryId: other,
    currency: 'gold',
    amount: 1 + below(20),
    toInventoryId: id,
  };
  return { cause: 'trade', operations: [{ ...goods, toInventoryId: other }, payment] };
}
