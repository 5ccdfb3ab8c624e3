import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, credit, debit, inParallel, pay } from '../api/helpers';
import { scratchFolder } from '../support/cleanup';
import { command } from '../support/entries';
import { serve } from '../support/process';
import { note } from './figures';
import { WAYS } from './market';
import { traced } from './trouble';

// A killed process leaves its writes with the kernel, so only the order of system calls shows what a power cut would do.

const INVENTORIES = 8;
const KEY = /flush-[a-z]+-\d+-\d+-key/g;
const WAL = /^\d+<[^>]*log\.sqlite-wal>/;

/** Accepted, rejected and across inventories, by every way at once. Each is sent twice, so that repeats count too. */
async function traceOfCommands(rounds, env = {}) {
  const file = join(scratchFolder(), 'trace');
  // A slow flush gives an early answer time to show.
  const options = ['-y', '-s', '1000000', '-e', 'inject=fsync,fdatasync:delay_enter=3000'];
  const calls = 'write,writev,pwrite64,sendto,sendmsg,fsync,fdatasync';
  const { api, kill } = await serve(env, [], traced(calls, options, file));
  const sending = Object.entries(WAYS).map(async ([way, open]) => {
    const ids = await inParallel(INVENTORIES, (n) => `${way}${n}`);
    for (const id of ids) await accepted(api.create(id));
    const lines = [await open(api), await open(api)];
    for (let round = 0; round < rounds; round++) {
      const entries = ids.map((id, n) => {
        const operations = [[credit(1)], [debit(1e6)], [credit(1), pay(1, ids.at(n - 1))]][(round + n) % 3];
        return command(id, operations, { commandId: `flush-${way}-${round}-${n}-key` });
      });
      await Promise.all(lines.map((send) => send(entries)));
    }
  });
  await Promise.all(sending);
  await kill();
  return readFileSync(file, 'latin1');
}

/** The keys written to a socket, by whether a flush that began after their write to the log had ended by then. */
function answersIn(trace) {
  const answers = { flushed: [], early: [] };
  const [written, durable, flushing] = [new Set(), new Set(), new Map()];
  for (const line of trace.split('\n')) {
    const [, thread, name, rest] = /^(\d+) +(?:<\.\.\. )?(\w+)(?:\(| resumed>)(.*)$/.exec(line) ?? [];
    if (name === 'fsync' || name === 'fdatasync') {
      if (WAL.test(rest)) flushing.set(thread, [...written]);
      if (/= 0( \(DELAYED\))?$/.test(rest)) for (const key of flushing.get(thread) ?? []) durable.add(key);
      if (!rest.endsWith('<unfinished ...>')) flushing.delete(thread);
    } else if (name) {
      for (const key of rest.match(KEY) ?? []) {
        if (WAL.test(rest)) written.add(key);
        else if (/^\d+<socket:/.test(rest)) answers[durable.has(key) ? 'flushed' : 'early'].push(key);
      }
    }
  }
  return answers;
}

const countByWay = (keys) => Object.keys(WAYS).map((way) => keys.filter((key) => key.includes(way)).length);

it('sends no answer before its flush has ended, over HTTP, batch or socket', async () => {
  const rounds = 25;
  const { flushed, early } = answersIn(await traceOfCommands(rounds));
  note(`${flushed.length} answers traced after their flush, ${early.length} before it`);
  expect(early).toEqual([]);
  expect(countByWay(flushed)).toEqual(Array(3).fill(2 * rounds * INVENTORIES));
});

it('would notice if the flush were switched off', async () => {
  const preload = `--require ${JSON.stringify(join(__dirname, 'without-flush.cjs'))}`;
  const { flushed, early } = answersIn(await traceOfCommands(2, { NODE_OPTIONS: preload }));
  note(`With synchronous=OFF: ${flushed.length} answers after their flush, ${early.length} before it`);
  expect(countByWay(early)).toEqual(Array(3).fill(2 * 2 * INVENTORIES));
});
