import { contest, median, ROUNDS, underLoad } from '../contest';
import { STARTING_KIT } from '../game';
import { inTurns, openEngine, placeLog, signUp } from '../history/engine';
import { stowage, timeOf } from '../history/measure';
import { scratchFolder, seed, startStowage } from '../servers';
import { INVENTORIES } from './against-postgres';
import { endure } from './sustained';

const CROWD = Number(process.env.BENCH_INVENTORIES ?? 1_000_000);
const MINUTES = Number(process.env.BENCH_MINUTES ?? 10);

async function generate(folder: string): Promise<void> {
  const { log, send } = await openEngine(folder, Date.now, 2 ** 20);
  await inTurns(Array(CROWD).keys(), async (n) => void (await send(`p${n}`, signUp(`p${n}`))));
  await log.close();
}

async function timeStarts(data: string): Promise<void> {
  const [large, empty]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [times, folder] of [
      [large, data],
      [empty, scratchFolder()],
    ] as const) {
      const start = performance.now();
      const server = await startStowage({}, folder);
      times.push(performance.now() - start);
      await server.stop();
    }
  }
  const [ours, base] = [median(large), median(empty)];
  console.log(
    `  Start to ready: ${ours.toFixed(0)} ms, and ${base.toFixed(0)} ms on an empty log  ratio ${(ours / base).toFixed(2)}`,
  );
}

/** Far more inventories than the cache holds, so that nearly every command must first load one. */
export async function crowd(): Promise<void> {
  const data = scratchFolder();
  await placeLog(`crowd-${CROWD}`, data, generate);
  console.log(`\n${CROWD} inventories, with ${CROWD * (STARTING_KIT.length + 1)} events`);
  console.log(
    `  Rebuilding every projection: ${((await timeOf(() => stowage(data, 'rebuild'))) / 1000).toFixed(0)} s`,
  );
  await timeStarts(data);

  const [many, few] = [await startStowage({}, data), await startStowage()];
  await seed(few, 'p', INVENTORIES, [STARTING_KIT]);
  const load = { workload: 'change', prefix: 'p', inventories: CROWD } as const;
  await contest('Adds and removes, by the number of inventories', [
    underLoad(`Over ${CROWD}`, many, load),
    underLoad(`Over ${INVENTORIES}`, few, { ...load, inventories: INVENTORIES }),
  ]);
  await few.stop();
  console.log(`\n${MINUTES} minutes of adds and removes over ${CROWD} inventories`);
  await endure(many, load, MINUTES * 60);
  await many.stop();
}
