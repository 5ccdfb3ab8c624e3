// The simulation's command line: `npm run simulate -- --help`.
import { Command, InvalidArgumentError, Option } from 'commander';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';
import { BUGS } from './bugs.mjs';

const COMMANDS_PER_SEED = 2000;

function wholeNumber(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

const options = new Command('simulate')
  .description(`Plays seeded histories of ${COMMANDS_PER_SEED} commands each, and checks every promise.`)
  .option('--seed <number>', 'the first seed', wholeNumber, 1)
  .option('--commands <count>', 'how many to play in all', wholeNumber, COMMANDS_PER_SEED)
  .option('--jobs <count>', 'how many processes play', wholeNumber, availableParallelism())
  .addOption(new Option('--plant <bugs...>', 'play until each is caught').choices(Object.keys(BUGS)))
  .option('--json', 'print a line of JSON for each seed')
  .parse()
  .opts();

const print = (line) => process.stdout.write(`${line}\n`);
const totals = {};
let hasFailed = false;

function report(result) {
  const { seed, bug, digest, counts, failure } = result;
  for (const [group, names] of Object.entries(counts)) {
    const sums = (totals[group] ??= {});
    for (const [name, count] of Object.entries(names)) sums[name] = (sums[name] ?? 0) + count;
  }
  hasFailed ||= failure !== undefined;
  if (options.json) print(JSON.stringify(result));
  else print(`seed ${seed}${bug ? ` with ${bug}` : ''}: ${failure ?? digest}`);
}

/** Each bug, or the source as it is, gets the seeds in order until one fails. */
const seeds = Array.from(
  { length: Math.ceil(options.commands / COMMANDS_PER_SEED) },
  (_, at) => options.seed + at,
);
const tasks = options.plant?.map((bug) => ({ bug, seeds })) ?? seeds.map((seed) => ({ seeds: [seed] }));

async function work() {
  const worker = fork(fileURLToPath(new URL('worker.mjs', import.meta.url)), {
    execArgv: ['--enable-source-maps', '--max-semi-space-size=64'],
  });
  worker.on('exit', (code) => code === 0 || process.exit(2));
  for (let task = tasks.shift(); task; task = tasks.shift()) {
    for (const seed of task.seeds) {
      worker.send({ seed, bug: task.bug, commands: COMMANDS_PER_SEED });
      const [result] = await once(worker, 'message');
      report(result);
      if (result.failure) break;
    }
  }
  worker.disconnect();
}

await Promise.all(Array.from({ length: Math.min(options.jobs, tasks.length) }, work));
for (const [group, sums] of options.json ? [] : Object.entries(totals)) {
  const entries = Object.entries(sums).sort();
  const total = entries.reduce((sum, [, count]) => sum + count, 0);
  print(`\n${total} ${group}: ${entries.map(([name, count]) => `${name} ${count}`).join(', ')}`);
}
process.exitCode = Number(hasFailed);
