import { statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, credit, gold, point } from '../api/helpers';
import { copyOf } from '../support/damage';
import { caughtUp, runJob, whenCurrent } from '../support/maintenance';
import { serve } from '../support/process';
import { overwrite, replaceInFile, untilLogged } from './trouble';

const WAGES = { actor: 'employer', operations: Array(120).fill(credit(1)) };
const QUESTIONS = [
  '/game/inventories/ada?version=2',
  '/game/inventories?near=0,0,0&radius=5',
  '/game/players/employer/history',
  '/telemetry/holders?currency=gold',
];
let sound, answers;

async function answersOf(api) {
  const all = [];
  for (const path of QUESTIONS) all.push((({ asOf, ...rest }) => rest)(await whenCurrent(api, path)));
  return all;
}

beforeAll(async () => {
  const { api, data, kill } = await serve();
  await accepted(api.create('bob'));
  await accepted(api.create('ada', 'chest', { owner: 'employer', position: point(1), zone: 'default' }));
  await accepted(api.teleport('employer', { target: point(0) }));
  await accepted(api.command('ada', WAGES, { key: 'wages' }));
  answers = await answersOf(api);
  await kill('SIGTERM');
  sound = data;
});

const sizeOf = (file) => statSync(file).size;
const cutShort = (file) => truncateSync(file, 3 * 4096);
const garble = (file) => overwrite(file, 3 * 4096, Buffer.alloc(sizeOf(file) - 3 * 4096, 0x5a));

async function expectHealed(service, name) {
  const { api } = service;
  const repeat = await api.command('ada', WAGES, { key: 'wages' });
  expect([repeat.status, repeat.headers['idempotent-replayed'], await gold(api, 'ada')]).toEqual([
    200,
    'true',
    120,
  ]);
  expect(await answersOf(api)).toEqual(answers);
  await untilLogged(service, new RegExp(`${name} is rebuilt: `));
  await caughtUp(api);
  expect(await runJob(api, 'verify')).toMatchObject({ faults: [], skipped: [] });
}

describe('the snapshot projection heals itself, and no command fails', () => {
  const fileIn = (data) => join(data, 'snapshots.sqlite');

  it.each([
    ['a balance in a snapshot', '["gold",120]', '["gold",920]'],
    ['a key in the index', 'k:wages', 'k:wagez'],
    ['the name of a stream', 'inventory-ada', 'inventory-adb'],
    ['the type in the index of places', 'chestemployer', 'chessemployer'],
  ])('when one byte changes %s', async (_, text, other) => {
    const data = copyOf(sound);
    replaceInFile(fileIn(data), text, other);
    await expectHealed(await serve({ STOWAGE_DATA: data }), 'The snapshot projection');
  });

  it.each([
    ['cut short', cutShort],
    ['overwritten', garble],
  ])('when it is %s while the service runs', async (_, damage) => {
    const service = await serve({ STOWAGE_DATA: copyOf(sound) });
    damage(fileIn(service.data));
    await accepted(service.api.create('cy'));
    await expectHealed(service, 'The snapshot projection');
  });
});

describe('telemetry heals itself', () => {
  const fileIn = (data) => join(data, 'telemetry.duckdb');

  it('when one byte of a row changes', async () => {
    const data = copyOf(sound);
    replaceInFile(fileIn(data), 'gold', 'golf');
    await expectHealed(await serve({ STOWAGE_DATA: data }), 'Telemetry');
  });

  it.each([
    ['cut short', cutShort],
    ['overwritten', garble],
  ])('when it is %s while its process runs', async (_, damage) => {
    const service = await serve({ STOWAGE_DATA: copyOf(sound) });
    // Starts the process, and reads none of the tables.
    await whenCurrent(service.api, '/audit/rejections');
    damage(fileIn(service.data));
    await expectHealed(service, 'Telemetry');
  });
});
