import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import { marker } from '../../src/log/eventstoredb/encoding';
import { accepted, credit, debit, pay } from '../api/helpers';
import { scratchFolder } from './cleanup';
import { playRichHistory } from './damage';
import { openRaw } from './eventstoredb/crash';
import { caughtUp, whenCurrent } from './maintenance';
import { newStore } from './store';

// What each release has stored, on each store, with what it answered. docs/stored-format.md says how to add one.

const FOLDER = join(__dirname, '../fixtures/releases');
export const PROJECTIONS = ['snapshots.sqlite', 'telemetry.duckdb'];
export const releases = () => readdirSync(FOLDER);

const folderOf = (release) => join(FOLDER, release, globalThis.STORE);
const unpack = (release, name) => brotliDecompressSync(readFileSync(join(folderOf(release), `${name}.br`)));

const READS = [
  ...['ada', 'bob', 'cy', 'dee'].flatMap((id) =>
    ['', '?version=1', '/save', '/events?limit=20', '/diff?from=1'].map(
      (rest) => `/game/inventories/${id}${rest}`,
    ),
  ),
  ...['loot', 'gift'].map((key) => `/game/inventories/ada/commands/${key}`),
  '/game/inventories?near=0,0,0&radius=5',
  '/game/players/ada/position',
  '/game/players/ada/history',
  '/catalog?version=1',
  '/audit/rejections',
  '/audit/commands',
  '/telemetry/economy?itemId=iron',
  '/telemetry/holders?currency=gold',
];

/** They show that keys with their request hashes, `once` tokens and reverts are all still known. */
const COMMANDS = [
  ['dee', [credit(7)], { key: 'slip' }],
  ['dee', [credit(8)], { key: 'slip' }],
  ['ada', [debit(999)], { key: 'greed', as: 'ops' }],
  ['ada', { once: 'first-kill', operations: [credit(1)] }, { key: 'again', query: '?dryRun=true' }],
  [
    'dee',
    [{ op: 'revert', commandId: 'slip', note: 'twice' }],
    { key: 'again', query: '?dryRun=true', as: 'ops' },
  ],
];

/** Without cursors and wording, which a later release may change. */
export async function ask(api, question) {
  const body =
    typeof question === 'string' ? await whenCurrent(api, question) : (await api.command(...question)).body;
  const { next, resume, title, detail, ...facts } = body;
  return facts;
}

export function answersOf(release) {
  return JSON.parse(readFileSync(join(folderOf(release), 'answers.json'), 'utf8'));
}

export function eventsOf(release) {
  return JSON.parse(unpack(release, 'events.json').toString());
}

/** Resolves to the settings of a store and a data folder that hold what the release left. */
export async function thaw(release, projections = []) {
  const settings = { ...(await newStore()), data: scratchFolder() };
  const isEmbedded = globalThis.STORE === 'embedded';
  for (const name of isEmbedded ? ['log.sqlite', ...projections] : [])
    writeFileSync(join(settings.data, name), unpack(release, name));
  if (isEmbedded) return settings;
  const raw = openRaw(settings);
  for (const { stream, revision, base64, ...event } of eventsOf(release))
    await raw.append(stream, revision - 1, [
      base64 ? { ...event, data: Buffer.from(base64, 'base64') } : event,
    ]);
  return settings;
}

/** Plays a game and keeps what it stored. It never replaces what is already kept. */
export async function freeze(release) {
  const folder = folderOf(release);
  mkdirSync(join(FOLDER, release), { recursive: true });
  mkdirSync(folder);
  const pack = (name, bytes) => writeFileSync(join(folder, `${name}.br`), brotliCompressSync(bytes));

  const api = await playRichHistory();
  const raw = globalThis.STORE === 'embedded' ? undefined : openRaw(api.settings);
  if (raw) await playEveryMarker(api, raw);
  await accepted(api.command('ada', [pay(2, 'bob')], { key: 'tip' }));
  await caughtUp(api);
  const lines = [];
  for (const question of [...READS, ...COMMANDS])
    lines.push(JSON.stringify({ question, answer: await ask(api, question) }));
  writeFileSync(join(folder, 'answers.json'), `[\n${lines.join(',\n')}\n]\n`);
  await api.stop();

  if (raw) return pack('events.json', JSON.stringify(await eventsAfterCrash(raw)));
  for (const name of ['log.sqlite', ...PROJECTIONS]) pack(name, readFileSync(join(api.settings.data, name)));
}

async function playEveryMarker(api, raw) {
  await abandonHold(raw, 'inventory-cy', 'inventory-dee');
  await api.inventory('cy');
  const { catalog } = await accepted(api.get('/catalog'));
  const relics = Array.from({ length: 4500 }, (_, at) => ({ id: `relic${at}`, name: 'old '.repeat(50) }));
  await accepted(api.publish({ ...catalog, items: [...catalog.items, ...relics] }));
}

async function abandonHold(raw, stream, home) {
  const [held, atHome] = [await raw.readLast(stream), await raw.readLast(home)];
  const hold = { commitId: randomUUID(), home, homeRevision: atHome.revision };
  await raw.append(stream, held.revision, [marker('Held', stream, hold)]);
}

/** As two crashes leave them: the last payment is committed but not finished, and another hold is undecided. */
async function eventsAfterCrash(raw) {
  await abandonHold(raw, 'inventory-cy', 'inventory-dee');
  const events = [];
  await raw.findLatest(({ place, data, ...event }) => {
    const bytes = data instanceof Uint8Array ? { base64: Buffer.from(data).toString('base64') } : { data };
    events.unshift({ ...event, ...bytes });
    return false;
  });
  return events.toSpliced(
    events.findLastIndex(({ type }) => type === 'CurrencyReceived'),
    1,
  );
}
