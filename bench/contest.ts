import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { SECRET, type Server } from './servers';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
export const SECONDS = Number(process.env.BENCH_SECONDS ?? 8);
export const CONNECTIONS = 64;
const BATCH_CONNECTIONS = 8;
const WARM_UP_SECONDS = 4;
/** Lets the last contender's background work end before the next is timed. */
const SETTLE_MS = 1500;

export interface Measurement {
  readonly perSecond: number;
  readonly p99Ms: number;
}

export interface Contender {
  readonly name: string;
  /** Before each round, untimed. */
  prepare?(): Promise<void>;
  run(seconds: number): Promise<Measurement | Pick<Measurement, 'perSecond'>>;
}

export interface Load {
  readonly workload: 'change' | 'trade' | 'read' | 'move' | 'changes' | 'moves';
  /** For those two in the plural: entries in a batch. The rate then counts entries. */
  readonly batch?: number;
  readonly prefix: string;
  readonly inventories: number;
}

export async function wrk(
  server: Server,
  { workload, prefix, inventories, batch }: Load,
  seconds: number,
): Promise<Measurement> {
  const options = [
    '-t1',
    `-c${batch ? BATCH_CONNECTIONS : CONNECTIONS}`,
    `-d${seconds}s`,
    '--timeout',
    '10s',
    '-s',
    join(__dirname, 'load.lua'),
  ];
  const args = [
    workload,
    prefix,
    String(inventories),
    SECRET,
    randomBytes(8).toString('hex'),
    String(batch ?? 1),
  ];
  const { stdout } = await promisify(execFile)('wrk', [...options, server.url, '--', ...args]);
  const result = JSON.parse(stdout.trim().split('\n').at(-1) ?? '') as Measurement & { errors: number };
  if (result.errors > 0) throw new Error(`${result.errors} requests were not accepted:\n${stdout}`);
  return { ...result, perSecond: result.perSecond * (batch ?? 1) };
}

export function underLoad(name: string, server: Server, load: Load): Contender {
  return { name, run: (seconds) => wrk(server, load, seconds) };
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

/** Runs the contenders in alternating rounds, and prints the first's rate against each other's, or each against the last's. */
export async function contest(
  title: string,
  contenders: Contender[],
  pivot: 'first' | 'last' = 'first',
): Promise<void> {
  const rounds: Partial<Measurement>[][] = contenders.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [at, contender] of contenders.entries()) {
      await contender.prepare?.();
      await setTimeout(SETTLE_MS);
      const measurement = await contender.run(round === 0 ? WARM_UP_SECONDS : SECONDS);
      if (round > 0) rounds[at].push(measurement);
    }
  }
  const rates = rounds.map((each) => each.map(({ perSecond = NaN }) => Math.round(perSecond)));
  console.log(`\n${title}`);
  for (const [at, { name }] of contenders.entries()) {
    const p99 = median(rounds[at].flatMap(({ p99Ms }) => p99Ms ?? []));
    const latency = Number.isNaN(p99) ? '' : `  p99 ${p99.toFixed(0).padStart(4)} ms`;
    const [over, under] = pivot === 'first' ? [0, at] : [at, contenders.length - 1];
    const ratio = over === under ? '' : `  ratio ${(median(rates[over]) / median(rates[under])).toFixed(2)}`;
    const rate = String(median(rates[at])).padStart(6);
    console.log(`  ${name.padEnd(22)} ${rate}/s${latency}  rounds ${rates[at].join(' ')}${ratio}`);
  }
}
