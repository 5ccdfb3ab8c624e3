import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { commitsAfter, LogDamaged } from '../../src/log/event-log';
import { SqliteReader } from '../../src/log/sqlite/sqlite-reader';
import { SnapshotStore } from '../../src/projections/snapshots/snapshot-store';
import { Damage, isDamage, openDatabase, pageFaults } from '../../src/sqlite';
import { accepted, credit } from '../api/helpers';
import { scratchFolder } from '../support/cleanup';
import { caughtUp } from '../support/maintenance';
import { serve } from '../support/process';
import { commitsIn } from '../support/store';
import { note } from './figures';

// One bit at a time is flipped all over files that the service wrote, and everything is read back by its readers.

const FLIPS = Number(process.env.STOWAGE_TEST_FLIPS ?? 600);
const PAGE_BYTES = 4096;
const IDS = ['ada', 'bob', 'cy', 'dee'];
const KEYS = Array.from({ length: 60 }, (_, n) => `k${n}`.padEnd(24, '-'));
const STREAMS = IDS.map((id) => `inventory-${id}`);
let data;

beforeAll(async () => {
  const service = await serve();
  const { api } = service;
  for (const id of IDS) await accepted(api.create(id, 'player', { owner: 'eve' }));
  for (const [n, key] of KEYS.entries()) {
    // The last command brings a snapshot, and with it the keys are indexed.
    const operations = Array(n === KEYS.length - 1 ? 100 : 1).fill(credit(1));
    await Promise.all(IDS.map((id) => accepted(api.command(id, { actor: 'eve', operations }, { key }))));
  }
  await caughtUp(api);
  await service.kill('SIGTERM');
  ({ data } = service);
});

/** The start of a page, which says how many rows it has and where they are. */
function isInPageDirectory(bytes, at) {
  const page = at - (at % PAGE_BYTES);
  return at < page + 12 + 2 * bytes.readUInt16BE(page + 3);
}

function isFoundByVerify(file) {
  const database = openDatabase(file);
  const faults = pageFaults(database);
  database.close();
  return faults.length > 0;
}

/** Copies of a file, each with another bit flipped. A prime stride reaches every part of a page. */
function* flipped(name) {
  const [sound, folder] = [readFileSync(join(data, name)), scratchFolder()];
  for (let n = 1; n <= FLIPS; n++) {
    const [bytes, at] = [Buffer.from(sound), (n * 104_729) % sound.length];
    bytes[at] ^= 1 << (n % 8);
    const file = join(folder, `${n}-${name}`);
    writeFileSync(file, bytes);
    yield { file, place: `byte ${at}`, isInRow: !isInPageDirectory(sound, at) };
    writeFileSync(file, '');
  }
}

/** Each read must give what it gave before, or say that there is damage. Only a row that is lost whole may be left to `verify`. */
async function tryFlips(name, open, reads, isNamed) {
  const sound = open(join(data, name));
  const truths = [];
  for (const { read } of reads) truths.push(await read(sound));
  await sound.close();
  const silent = [];
  let [noticed, leftToVerify] = [0, 0];
  for (const { file, place, isInRow } of flipped(name)) {
    let [reader, isNoticed, isWrong] = [undefined, false, false];
    const attempt = async (step) => {
      try {
        await step();
      } catch (error) {
        if (!isNamed(error, reader)) silent.push(`${place}: ${error.message}`);
        isNoticed = true;
      }
    };
    await attempt(() => (reader = open(file)));
    for (const [at, { read, isAsGood = () => false }] of reader ? reads.entries() : []) {
      await attempt(async () => {
        const found = await read(reader);
        isWrong ||= !isDeepStrictEqual(found, truths[at]) && !isAsGood(found);
      });
    }
    await reader?.close();
    noticed += Number(isNoticed);
    if (isWrong && !isInRow && isFoundByVerify(file)) leftToVerify += 1;
    else if (isWrong) silent.push(`${place}: a read differs`);
  }
  note(`${name}: ${FLIPS} flipped bits, ${noticed} named as damage, ${leftToVerify} left to verify`);
  expect(silent).toEqual([]);
  expect(noticed).toBeGreaterThan(FLIPS / 4);
}

it(
  'never reads a wrong commit from the log, nor a stream that is short of one',
  () =>
    tryFlips(
      'log.sqlite',
      (file) => new SqliteReader(file),
      [
        { read: (log) => commitsIn(log) },
        ...STREAMS.map((stream) => ({
          read: async (log) => {
            const commits = [];
            for await (const commit of commitsAfter(log, stream, 0)) commits.push(commit);
            return commits;
          },
        })),
      ],
      (error, log) => (log ? error instanceof LogDamaged : isDamage(error)),
    ),
  20 * FLIPS + 60_000,
);

it(
  'never reads a wrong snapshot, nor misses a key or an act',
  () =>
    tryFlips(
      'snapshots.sqlite',
      (file) =>
        SnapshotStore.open(file, (fault) => {
          throw new Damage(fault);
        }),
      [
        { read: (store) => store.checkpoint },
        { read: (store) => store.inventoriesAfter('inventory-', 100) },
        { read: (store) => store.actsAfter('eve', { time: '', stream: 'inventory-', after: 0 }, 1000) },
        ...STREAMS.flatMap((stream) => [
          // With no snapshot, or a mark of 0, the log is read.
          { read: (store) => store.latest(stream), isAsGood: (found) => found === undefined },
          { read: (store) => store.filterOf(stream, 1), isAsGood: (found) => found === undefined },
          {
            read: (store) => [...KEYS, 'unused'].map((key) => store.lookUp(stream, `k:${key}`)),
            isAsGood: (found) => found.every(({ mark }) => mark === 0),
          },
        ]),
      ],
      isDamage,
    ),
  20 * FLIPS + 60_000,
);
