import { ITEMS } from '../game';
import { inTurns, openEngine, signUp } from '../history/engine';
import { stowage } from '../history/measure';
import { eventStoreUrl, scratchFolder, unique } from '../servers';

const PLAYERS = [200, 2000];
const COMMANDS_EACH = 25;

/** Every fifth command is a trade, which costs EventStoreDB three appends. */
async function generate(folder: string, players: number): Promise<void> {
  const { log, send } = await openEngine(folder, Date.now, 2 ** 28);
  const forAll = (request: (player: number) => object): Promise<void> =>
    inTurns(Array(players).keys(), async (n) => void (await send(`p${n}`, request(n))));
  await forAll((n) => signUp(`p${n}`));
  for (let turn = 1; turn < COMMANDS_EACH; turn++) {
    const goods = { itemId: ITEMS[turn % ITEMS.length], quantity: 1 };
    const transfer = (n: number): object => ({ op: 'transfer', toInventoryId: `p${(n + turn) % players}` });
    await forAll((n) => ({ operations: [{ ...goods, ...(turn % 5 === 1 ? transfer(n) : { op: 'add' }) }] }));
  }
  await log.close();
}

async function secondsToCopy(data: string, from: string, to: string, ...more: string[]): Promise<string> {
  const start = performance.now();
  await stowage(data, 'copy', '--from', from, '--to', to, ...more);
  return ((performance.now() - start) / 1000).toFixed(1);
}

export async function copy(): Promise<void> {
  const store = eventStoreUrl();
  console.log('\nCopying a history, with its comparison');
  for (const players of PLAYERS) {
    const [data, namespace] = [scratchFolder(), `bench_${unique()}`];
    await generate(data, players);
    const there = await secondsToCopy(data, 'embedded', store, '--to-namespace', namespace);
    const back = await secondsToCopy(scratchFolder(), store, 'embedded', '--namespace', namespace);
    console.log(`  ${players * COMMANDS_EACH} commands: ${there} s to EventStoreDB, and ${back} s back`);
  }
}
