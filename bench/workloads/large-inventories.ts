import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { contest, median, ROUNDS, underLoad } from '../contest';
import { ITEMS, STACK_MAX, STARTING_KIT } from '../game';
import { call, scratchFolder, seed, startStowage, type Server } from '../servers';

const INVENTORIES = 64;
const BAGS_PER_COMMAND = 100;

/** The worst case: the stacks are full ones of the very items that the load adds, so top-ups must look past them. */
function fill(stacks: number): object[][] {
  const quantity = (stacks / ITEMS.length - 1) * STACK_MAX;
  return [...ITEMS.map((itemId) => [{ op: 'add', itemId, quantity }]), STARTING_KIT];
}

export async function large(): Promise<void> {
  const stowage = await startStowage();
  const contenders = [];
  for (const stacks of [5000, 20]) {
    const prefix = `of${stacks}-`;
    await seed(stowage, prefix, INVENTORIES, fill(stacks), 'vault');
    contenders.push(
      underLoad(`${stacks} stacks`, stowage, { workload: 'change', prefix, inventories: INVENTORIES }),
    );
  }
  await contest(`Adds and removes over ${INVENTORIES} inventories, by their size`, contenders);
  await stowage.stop();
}

const addBag = (to: string, as: string): object => ({
  op: 'add',
  itemId: 'bag',
  quantity: 1,
  to: { container: to },
  as,
});
const moveTo = (stackId: string, container: string): object => ({ op: 'move', stackId, to: { container } });

type Lengthen = (end: string, name: string) => object[];

/** Each adds one bag at the chain's growing end, under the given name. */
const WAYS: Record<string, Lengthen> = {
  'Build outside in': (end, name) => [addBag(end, name)],
  'Build inside out': (end, name) => [addBag('pack', name), moveTo(end, `@${name}`)],
  'Build by moving in': (end, name) => [addBag('pack', name), moveTo(`@${name}`, end)],
};

async function buildChain(server: Server, id: string, depth: number, lengthen: Lengthen): Promise<void> {
  type Answer = { events: { type: string; data: { stackId: string } }[] };
  const send = async (operations: object[]): Promise<string> => {
    const { events } = await call<Answer>(server, 'POST', `${id}/commands`, { operations });
    return events.findLast(({ type }) => type === 'ItemAdded')?.data.stackId ?? '';
  };
  await call(server, 'PUT', id, { type: 'vault' });
  let end = await send([addBag('pack', 'end')]);
  for (let built = 1; built < depth; built += BAGS_PER_COMMAND) {
    const count = Math.min(BAGS_PER_COMMAND, depth - built);
    end = await send(
      Array.from({ length: count }, (_, n) => lengthen(n > 0 ? `@${n - 1}` : end, `${n}`)).flat(),
    );
  }
}

export async function chains(): Promise<void> {
  const depths = [1000, 5000, 10_000];
  const times = new Map<string, number[]>();
  async function timeEach(
    step: string,
    work: (id: string, depth: number) => Promise<unknown>,
  ): Promise<void> {
    for (let round = 0; round <= ROUNDS; round++) {
      for (const depth of depths) {
        const start = performance.now();
        await work(`chain${depth}-${round}`, depth);
        if (round > 0)
          times.set(step + depth, [...(times.get(step + depth) ?? []), performance.now() - start]);
      }
    }
    const cells = depths.map(
      (depth) => `${depth} deep ${median(times.get(step + depth) ?? []).toFixed(0)} ms`,
    );
    console.log(`  ${step.padEnd(22)} ${cells.join(', ')}`);
  }

  console.log('\nA chain of nested bags, each with its own limits');
  const data = scratchFolder();
  let stowage = await startStowage({}, data);
  for (const [way, lengthen] of Object.entries(WAYS)) {
    await timeEach(way, (id, depth) => buildChain(stowage, way.replaceAll(' ', '') + id, depth, lengthen));
  }
  const read = (id: string): Promise<unknown> => call(stowage, 'GET', `Buildbymovingin${id}`);
  await timeEach('Read', read);
  await stowage.stop();
  for (const file of readdirSync(data)) if (file.startsWith('snapshots')) rmSync(join(data, file));
  stowage = await startStowage({}, data);
  await timeEach('Replay and read', read);
  await stowage.stop();
}
