import { hash } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, credit, expectProblem, gold } from '../api/helpers';
import { scratchFolder } from '../support/cleanup';
import { copyOf, plant } from '../support/damage';
import { CARRIERS, command } from '../support/entries';
import { caughtUp, runJob, whenCurrent } from '../support/maintenance';
import { serve, stowage } from '../support/process';
import { expectRefusedStart, overwrite, replaceInFile, untilLogged } from './trouble';

/** One game: killed with its commands in the write-ahead file, and then stopped in good order. */
let crashed, stopped;
const logIn = (data) => join(data, 'log.sqlite');
const walIn = (data) => `${logIn(data)}-wal`;

beforeAll(async () => {
  const { api, data, kill } = await serve();
  for (const id of ['ada', 'bob']) await accepted(api.create(id));
  await accepted(api.command('ada', [credit(7001)], { key: 'loot' }));
  for (let n = 0; n < 40; n++) await accepted(api.command('bob', [credit(1)]));
  await kill();
  crashed = copyOf(data);
  const again = await serve({ STOWAGE_DATA: data });
  await caughtUp(again.api);
  await again.kill('SIGTERM');
  stopped = data;
});

const invert = (file, at) => overwrite(file, at, Buffer.from([~readFileSync(file)[at]]));
const middleOf = (file) => statSync(file).size >> 1;
const logFilesOf = (data) =>
  readdirSync(data)
    .filter((name) => /^log\.sqlite(-wal)?$/.test(name) && statSync(join(data, name)).size > 0)
    .map((name) => [name, hash('sha1', readFileSync(join(data, name)))]);

it.each([
  ['cut in half', () => stopped, (data) => truncateSync(logIn(data), middleOf(logIn(data))), /it is damaged/],
  ['emptied', () => crashed, (data) => truncateSync(logIn(data)), /it is empty/],
  ['deleted', () => stopped, (data) => rmSync(logIn(data)), /There is no log .* Restore a backup/],
  ['wrong in its header', () => stopped, (data) => invert(logIn(data), 3), /it is damaged/],
  [
    'wrong in the header of its -wal file',
    () => crashed,
    (data) => invert(walIn(data), 17),
    /damaged: the header/,
  ],
  [
    'wrong in the middle of its -wal file',
    () => crashed,
    (data) => invert(walIn(data), middleOf(walIn(data))),
    /damaged: frame \d+/,
  ],
])('does not start on a log that is %s, and nothing writes to it', async (_, source, damage, message) => {
  const data = copyOf(source());
  damage(data);
  const before = logFilesOf(data);
  await expectRefusedStart(data, message);
  const others = [['verify'], ['backup', join(scratchFolder(), 'backup')]];
  for (const args of others) expect(await stowage([...args, '--data', data])).toMatchObject({ code: 1 });
  expect(logFilesOf(data)).toEqual(before);
});

it('starts on a log whose last write a crash has torn', async () => {
  const data = copyOf(crashed);
  invert(walIn(data), statSync(walIn(data)).size - 100);
  expect(await gold((await serve({ STOWAGE_DATA: data })).api, 'bob')).toBe(39);
});

it('starts after a crash that left a -wal file of gigabytes, as a long backup under load can', async () => {
  const data = copyOf(crashed);
  truncateSync(walIn(data), 2 ** 31 + 2 ** 20);
  expect(await gold((await serve({ STOWAGE_DATA: data })).api, 'bob')).toBe(40);
});

describe('a commit that has changed', () => {
  const enrich = (data) => replaceInFile(logIn(data), '":7001', '":9001');

  async function expectNamed(service, fault) {
    const { api } = service;
    const answers = [
      await api.get('/game/inventories/ada'),
      await api.get('/game/inventories/ada/events'),
      await api.command('ada', [credit(7001)], { key: 'loot' }),
    ];
    for (const answer of answers) {
      expectProblem(answer, 500, 'internal');
      expect(answer.body.detail).toMatch(fault);
    }
    await untilLogged(service, fault);
    expect((await runJob(api, 'verify')).faults).not.toEqual([]);
  }

  it('fails what needs it, and nothing else', async () => {
    const data = copyOf(stopped);
    enrich(data);
    const service = await serve({ STOWAGE_DATA: data });
    await expectNamed(service, /The log is damaged: commit 4 does not match its checksum/);
    await accepted(service.api.command('bob', [credit(1)]));
  });

  it('fails no other load that is made together with it', async () => {
    const data = copyOf(stopped);
    enrich(data);
    const { api } = await serve({ STOWAGE_DATA: data });
    const commands = ['bob', 'cy', 'ada', 'dee', 'eve', 'fay'].map((id) => command(id, [credit(1)]));
    const results = await CARRIERS.batch(api, commands);
    expect(results.map(({ status }) => status)).toEqual([200, 404, 500, 404, 404, 404]);
    expect(results[2].body.detail).toMatch(/commit 4 does not match its checksum/);
    expect(await gold(api, 'bob')).toBe(41);
  });

  it('is noticed though it changes while the service runs, and reaches no projection', async () => {
    const service = await serve({ STOWAGE_DATA: copyOf(stopped) });
    enrich(service.data);
    // After a write SQLite no longer trusts the pages that it has cached.
    await accepted(service.api.command('bob', [credit(1)]));
    await expectNamed(service, /commit 4 does not match its checksum/);
    await expect(runJob(service.api, 'rebuild')).rejects.toThrow('The log is damaged');
    expect(await whenCurrent(service.api, '/telemetry/economy?currency=gold')).toMatchObject({
      closing: '7042',
    });
  });

  it.each([
    ['has lost its stream', "stream = 'inventory-adb'", /a row of heads does not match its checksum/],
    ['has been set back', 'revision = 1, position = 2', /a row of heads does not match its checksum/],
    [
      'leads to another stream',
      'position = 5, checksum = row_checksum(stream, revision, 5)',
      /its index is wrong near revision 2 of inventory-ada/,
    ],
  ])('is not passed over when the index %s', async (_, change, fault) => {
    const data = copyOf(stopped);
    plant(data, 'log.sqlite', `UPDATE heads SET ${change} WHERE stream = 'inventory-ada'`);
    await expectNamed(await serve({ STOWAGE_DATA: data }), fault);
  });

  it('is neither taken for absent nor begun again when its head is hidden', async () => {
    const data = copyOf(stopped);
    plant(data, 'log.sqlite', "DELETE FROM heads WHERE stream = 'inventory-ada'");
    const service = await serve({ STOWAGE_DATA: data });
    await expectNamed(service, /its index lacks the head of inventory-ada/);
    expectProblem(await service.api.create('ada'), 500, 'internal');
  });

  it('is not passed over when the index has lost a milestone', async () => {
    const data = copyOf(stopped);
    plant(data, 'log.sqlite', 'DELETE FROM milestones WHERE revision = 32');
    const { api } = await serve({ STOWAGE_DATA: data });
    expect((await api.get('/game/inventories/bob')).body.detail).toMatch(
      'lacks revision 32 of inventory-bob',
    );
    expect((await runJob(api, 'verify')).faults).not.toEqual([]);
  });
});

it.each([
  ['is deleted', (data) => rmSync(walIn(data)), /was moved, deleted or replaced while in use/],
  [
    'is moved away',
    (data) => renameSync(logIn(data), join(data, 'old')),
    /was moved, deleted or replaced while in use/,
  ],
])('acknowledges nothing more once a file of the log %s', async (_, damage, message) => {
  const service = await serve({ STOWAGE_DATA: copyOf(stopped) });
  damage(service.data);
  for (let n = 0; n < 2; n++)
    expectProblem(await service.api.command('bob', [credit(1)]), 503, 'unavailable');
  await untilLogged(service, message);
  expectProblem(await service.api.get('/health/ready'), 503, 'unavailable');
});

it('writes nothing more to a log whose pages its writer finds broken', async () => {
  const service = await serve({ STOWAGE_DATA: copyOf(stopped) });
  const file = logIn(service.data);
  expect(await gold(service.api, 'bob')).toBe(40);
  overwrite(file, 4096, Buffer.alloc(statSync(file).size - 4096, 0x5a));
  const before = logFilesOf(service.data);
  expectProblem(await service.api.command('bob', [credit(1)]), 503, 'unavailable');
  await untilLogged(service, /The log could not be written: The log is damaged/);
  await service.kill('SIGTERM');
  expect(logFilesOf(service.data)).toEqual(before);
});

it('goes back to a restored backup, says so, and forgets all that came after', async () => {
  const { api, data, kill } = await serve({ STOWAGE_DATA: copyOf(stopped) });
  const backup = join(scratchFolder(), 'backup');
  const restore = () => stowage(['restore', backup, '--data', data]);
  expect(await stowage(['backup', backup, '--data', data])).toMatchObject({ code: 0 });
  const bonus = Array(120).fill(credit(1));
  await accepted(api.command('ada', bonus, { key: 'bonus' }));
  await caughtUp(api);
  const { next } = await whenCurrent(api, '/audit/commands?limit=1');
  expect(await restore()).toMatchObject({ code: 1, stderr: expect.stringContaining('in use') });
  await kill();
  expect(await restore()).toMatchObject({ code: 1, stderr: expect.stringContaining('Move log.sqlite*') });
  for (const suffix of ['', '-wal', '-shm']) rmSync(logIn(data) + suffix);
  expect(await restore()).toMatchObject({ code: 0 });

  const restored = await serve({ STOWAGE_DATA: data });
  expect(await gold(restored.api, 'ada')).toBe(7001);
  expect(await whenCurrent(restored.api, '/telemetry/economy?currency=gold')).toMatchObject({
    closing: '7041',
  });
  for (const name of ['The snapshot projection', 'Telemetry'])
    await untilLogged(restored, new RegExp(`${name} is rebuilt: it is ahead of the log`));
  expectProblem(await restored.api.get(`/audit/commands?limit=1&cursor=${next}`), 410, 'foreign_cursor');
  await accepted(restored.api.command('ada', bonus, { key: 'bonus' }));
  await accepted(restored.api.command('ada', [credit(7001)], { key: 'loot' }));
  expect(await gold(restored.api, 'ada')).toBe(7121);
  expect(await runJob(restored.api, 'verify')).toMatchObject({ faults: [] });
});
