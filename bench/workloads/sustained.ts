import { median, wrk, type Load } from '../contest';
import { STARTING_KIT } from '../game';
import { peakMemory, stowage, timeOf } from '../history/measure';
import { OPS_SECRET, scratchFolder, seed, startStowage, type Server } from '../servers';
import { INVENTORIES } from './against-postgres';

const STEPS = 10;

/** The larger of the two projections' lags, in seconds. One that catches up within a second has none. */
async function lagOf({ url }: Server): Promise<number> {
  const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${OPS_SECRET}` } });
  const lags = [...(await response.text()).matchAll(/^stowage_projection_lag_seconds\S* (\S+)$/gm)];
  if (lags.length === 0) throw new Error('The metrics give no lag');
  return Math.max(...lags.map(([, seconds]) => Number(seconds)));
}

/** Loads it without a pause, and prints each tenth of the time. Returns the rates. */
export async function endure(server: Server, load: Load, seconds: number): Promise<number[]> {
  const rates: number[] = [];
  const lines: Promise<string>[] = [];
  for (let step = 1; step <= STEPS; step++) {
    const [{ perSecond, p99Ms }, mib] = await peakMemory(server, () => wrk(server, load, seconds / STEPS));
    rates.push(perSecond);
    const figures = `${perSecond.toFixed(0).padStart(6)}/s  p99 ${p99Ms.toFixed(0).padStart(4)} ms  memory ${mib} MiB`;
    // Not awaited, so that the projections get no rest in which to catch up.
    lines.push(
      lagOf(server).then(
        (lag) => `  until ${(seconds * step) / STEPS} s: ${figures}  lag ${lag.toFixed(1)} s`,
      ),
    );
  }
  console.log((await Promise.all(lines)).join('\n'));
  return rates;
}

/** A minute of load, and then a rebuild of the log that it wrote. */
export async function sustained(): Promise<void> {
  const seconds = 60;
  const data = scratchFolder();
  const server = await startStowage({}, data);
  await seed(server, 'p', INVENTORIES, [STARTING_KIT]);
  console.log('\nA minute of adds and removes over 1,000 inventories');
  const rates = await endure(server, { workload: 'change', prefix: 'p', inventories: INVENTORIES }, seconds);
  await server.stop();
  const commands = (rates.reduce((sum, rate) => sum + rate) * seconds) / STEPS;
  const perSecond = (commands * 1000) / (await timeOf(() => stowage(data, 'rebuild')));
  console.log(
    `  Rebuilding every projection: ${perSecond.toFixed(0)} commands/s  ratio ${(perSecond / median(rates)).toFixed(2)}`,
  );
}
