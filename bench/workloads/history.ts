import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { SECONDS, wrk } from '../contest';
import { CATALOG } from '../game';
import { placeLog } from '../history/engine';
import { DAYS, EVENTS_PER_PLAYER, generate, START, VETERANS, WORLD_SIZE } from '../history/generate';
import { ask, peakMemory, stowage, timeOf } from '../history/measure';
import { GROUP_BYS, loadPostgres } from '../history/postgres';
import { scratchFolder, startStowage, type Server } from '../servers';

const SIZES = (process.env.BENCH_EVENTS ?? '500000,5000000').split(',').map(Number);
const ECONOMY = '/telemetry/economy?currency=gold&interval=day&limit=1000';
const SUMMARY = '/audit/rejections/summary?groupBy=reason,tag:build,zone&interval=day&limit=1000';

const PLAIN_ROUTES = [
  '/catalog',
  '/caller',
  '/health/live',
  '/health/ready',
  '/health/lag',
  '/metrics',
  '/openapi.json',
];

type Note = (name: string, value: number, unit?: string) => void;

const day = (count: number): string => new Date(START + count * 86_400_000).toISOString();
const someDay = (): string => day(2 + Math.random() * (DAYS - 3));

/** Times each route and command for analysts and ops, on logs of two sizes. */
export async function history(): Promise<void> {
  const rows = new Map<string, string[]>();
  const note: Note = (name, value, unit = 'ms') => {
    const shown = `${value.toFixed(value < 20 ? 1 : 0)} ${unit}`;
    rows.set(name, [...(rows.get(name) ?? []), shown]);
    console.error(`${name}: ${shown}`);
  };
  for (const events of SIZES) await measure(events, note);
  console.log(`\nHistory, at ${SIZES.join(' and ')} events`);
  for (const [name, cells] of rows)
    console.log(`  ${name.padEnd(52)} ${cells.map((cell) => cell.padStart(12)).join('')}`);
}

async function measure(events: number, note: Note): Promise<void> {
  const data = scratchFolder();
  await placeLog(String(events), data, (folder) => generate(folder, events));
  note('stowage rebuild, stopped', await timeOf(() => stowage(data, 'rebuild')));
  const server = await startStowage({}, data);
  const players = events / EVENTS_PER_PLAYER;
  await timeRoutes(server, () => `p${Math.floor(Math.random() * players)}`, note);
  await timeCommands(server, data, note);

  const postgres = await loadPostgres(data);
  for (const [name, path] of [
    ['economy', ECONOMY],
    ['summary', SUMMARY],
  ] as const) {
    const [ours, theirs] = [
      await timeOf(() => ask(server, path)),
      await timeOf(() => postgres.query(GROUP_BYS[name])),
    ];
    note(`${name} by day`, ours);
    note(`  ${name} in PostgreSQL`, theirs);
    note(`  ${name} ratio`, theirs / ours, '×');
  }
  await postgres.end();
  await timeCommandsBeside(server, players, note);
  await server.stop();
  rmSync(data, { recursive: true });
}

async function timeRoutes(server: Server, anyone: () => string, note: Note): Promise<void> {
  const pointIn = (id: keyof typeof VETERANS): string =>
    `/game/inventories/${id}?version=${1 + Math.floor(Math.random() * VETERANS[id] * 0.99)}`;
  const place = (): string => `${Math.random() * WORLD_SIZE},0,${Math.random() * WORLD_SIZE}`;
  const { stacks } = await ask<{ stacks: { id: string }[] }>(server, '/game/inventories/p1');
  const { items } = await ask<{ items: { commandId: string }[] }>(server, '/game/inventories/long/events');
  const oldKey = items[50].commandId;
  const routes: Record<string, () => string> = {
    'inventory now, cold': () => `/game/inventories/${anyone()}`,
    'a container': () => `/game/inventories/${anyone()}/containers/pack`,
    'a save': () => `/game/inventories/${anyone()}/save`,
    'an answer, by its key': () => `/game/inventories/long/commands/${oldKey}`,
    'position now': () => `/game/players/${anyone()}/position`,
    'inventory at a time': () => `/game/inventories/${anyone()}?at=${someDay()}`,
    'a version among 1,000 events': () => pointIn('short'),
    'a version among 100,000 events': () => pointIn('long'),
    'a time among 1,000 events': () => `/game/inventories/short?at=${someDay()}`,
    'a time among 100,000 events': () => `/game/inventories/long?at=${someDay()}`,
    diff: () => `/game/inventories/${anyone()}/diff?from=${someDay()}`,
    'events, 100': () => `/game/inventories/${anyone()}/events?from=${day(10)}`,
    'position at a time': () => `/game/players/${anyone()}/position?at=${someDay()}`,
    'history, 100': () => `/game/players/${anyone()}/history?from=${day(10)}`,
    nearby: () => `/game/inventories?near=${place()}&radius=50&zone=forest`,
    rejections: () => '/audit/rejections',
    'rejections of one player': () => `/audit/rejections?subjectId=${anyone()}`,
    'rejections by tag': () => '/audit/rejections?tag=build:1.2&reasonCode=insufficient_quantity',
    'summary by reason': () => '/audit/rejections/summary',
    'summary by subject': () => '/audit/rejections/summary?groupBy=subject',
    commands: () => '/audit/commands',
    'commands by reference': () => '/audit/commands?reference=quest:broken',
    'commands by item': () => '/audit/commands?itemId=item3&cause=trade',
    'commands that repeat': () => '/audit/commands?repeated=true',
    'references that repeat': () => '/audit/commands/references',
    suspects: () => '/audit/suspects',
    'a stack, through one other': () => `/audit/stacks/${stacks[0].id}?depth=1`,
    'a stack, to the default depth': () => `/audit/stacks/${stacks[0].id}`,
    'economy by cause': () => '/telemetry/economy?itemId=item3',
    holders: () => `/telemetry/holders?currency=gold&at=${someDay()}`,
    'search for a player': () => `/audit/search?text=${anyone()}`,
    'search for one letter': () => '/audit/search?text=e',
    ...Object.fromEntries(PLAIN_ROUTES.map((path) => [path, () => path])),
  };
  for (const [name, path] of Object.entries(routes)) note(name, await timeOf(() => ask(server, path())));

  // A new limit each time, since the last answers are kept.
  const whatIf = (period: object) => (run: number) =>
    ask(server, '/audit/what-if', { movement: { maxHorizontalStep: 8 - run / 100 }, ...period });
  note('what-if, one day', await timeOf(whatIf({ from: day(20), to: day(21) })));
  note('what-if, everything', await timeOf(whatIf({})));
  const stricter = { ...CATALOG, items: CATALOG.items.map((item) => ({ ...item, maxOwned: 5010 })) };
  note('catalog dry run', await timeOf(() => ask(server, '/catalog?dryRun=true', stricter, 'PUT')));
}

async function timeCommands(server: Server, data: string, note: Note): Promise<void> {
  const time = (...args: string[]): Promise<number> => timeOf(() => stowage(data, ...args));
  note('stowage replay, 500 events', await time('replay', 'p2'));
  note('stowage replay, 100,000 events', await time('replay', 'long'));
  note('stowage rejections', await time('rejections'));
  note('stowage rejections --group-by', await time('rejections', '--group-by', 'reason,tag:build,zone'));
  const repeats = ['revert', '--reference', 'quest:broken', '--repeated'];
  note('stowage revert, preview of every repeat', await time(...repeats));
  const start = performance.now();
  await stowage(data, ...repeats, '--confirm', '--note', 'bench');
  note('stowage revert, confirmed', performance.now() - start);

  for (const file of ['ledger.parquet', 'ledger.ndjson', 'ledger.csv', 'moves.csv', 'rejections.csv']) {
    const exporting = async (): Promise<void> =>
      note(
        `stowage export ${file}`,
        await time('export', file.split('.')[0], '--output', join(data, file), '--overwrite'),
      );
    const [, peak] = await peakMemory(server, exporting);
    if (file.startsWith('ledger')) note(`  the service's memory during ${file}`, peak, 'MiB');
  }
  note('stowage verify', await time('verify'));

  const backup = join(data, 'backup');
  note('stowage backup', await timeOf((run) => stowage(data, 'backup', backup + run)));
  note(
    'stowage restore',
    await timeOf((run) => stowage(join(data, `restored${run}`), 'restore', `${backup}0`)),
  );
}

/** Last, since it adds to the log. */
async function timeCommandsBeside(server: Server, inventories: number, note: Note): Promise<void> {
  const heavy = {
    alone: undefined,
    'beside heavy queries': () => ask(server, '/audit/commands/references'),
    'beside a rebuild': () =>
      ask(server, '/admin/rebuild', {}).then(() => new Promise((done) => setTimeout(done, 200))),
  };
  await wrk(server, { workload: 'change', prefix: 'p', inventories }, SECONDS);
  for (const [name, work] of Object.entries(heavy)) {
    let isOver = false;
    const beside = (async (): Promise<void> => {
      while (work && !isOver) await work();
    })();
    const { perSecond, p99Ms } = await wrk(server, { workload: 'change', prefix: 'p', inventories }, SECONDS);
    isOver = true;
    await beside;
    note(`commands ${name}`, perSecond, '/s');
    note(`  p99 ${name}`, p99Ms);
  }
}
