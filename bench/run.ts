import { cpus } from 'node:os';
import { CONNECTIONS, ROUNDS, SECONDS } from './contest';
import { chest, commands, reads, trades } from './workloads/against-postgres';
import { emmett, eventstoredb } from './workloads/against-emmett';
import { copy } from './workloads/copy';
import { crowd } from './workloads/crowd';
import { errands } from './workloads/errands';
import { files } from './workloads/files';
import { history } from './workloads/history';
import { interfaces } from './workloads/interfaces';
import { chains, large } from './workloads/large-inventories';
import { limits } from './workloads/limits';
import { long } from './workloads/long-history';
import { sustained } from './workloads/sustained';

const WORKLOADS = new Map(
  Object.entries({
    commands,
    trades,
    chest,
    reads,
    emmett,
    sustained,
    long,
    crowd,
    large,
    chains,
    limits,
    interfaces,
    files,
    errands,
    history,
    eventstoredb,
    copy,
  }),
);

async function main(names: string[]): Promise<void> {
  const unknown = names.filter((name) => !WORKLOADS.has(name));
  if (unknown.length > 0)
    throw new Error(`No workload ${unknown.join(', ')}. Choose from ${[...WORKLOADS.keys()].join(', ')}.`);
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
  console.log(`${CONNECTIONS} connections; medians of ${ROUNDS} alternating rounds of ${SECONDS} s`);
  for (const name of names) await WORKLOADS.get(name)?.();
}

const asked = process.argv.slice(2);
main(asked.length > 0 ? asked : ['commands', 'trades', 'chest', 'reads']).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
