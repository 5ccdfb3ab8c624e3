import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { accepted, credit, gold, inParallel, pay, stocked } from '../api/helpers';
import { scratchFolder } from '../support/cleanup';
import { openFeed } from '../support/feed';
import { caughtUp, runJob } from '../support/maintenance';
import { stowage } from '../support/process';
import { startService } from '../support/service';
import { until } from '../support/until';
import { fileWith } from './helpers';

let api;
let file;
let backup;
let ids;
let acknowledged;

beforeAll(async () => {
  api = await startService();
  file = join(scratchFolder(), 'backup.sqlite');
  ids = [await stocked(api), await stocked(api)];
  const keys = [];
  const load = inParallel(3, async () => {
    while (!backup) keys.push((await accepted(api.command(ids[0], [credit(2), pay(1, ids[1])]))).commandId);
  });
  await until(() => keys.length >= 30);
  acknowledged = [...keys];
  backup = await stowage(['backup', file, '--data', api.settings.data, '--json']);
  await load;
});

function expectRefusal({ code, stderr }, message) {
  expect(stderr).toMatch(message);
  expect(code).toBe(1);
}

it('writes one private file while commands flow', () => {
  expect(backup).toMatchObject({ code: 0, stderr: '' });
  expect(JSON.parse(backup.stdout)).toEqual({
    file,
    commits: expect.any(Number),
    bytes: statSync(file).size,
  });
  expect(readdirSync(dirname(file))).toEqual(['backup.sqlite']);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

it('never replaces a file, and backs up only an embedded log that is there', async () => {
  const [taken, free] = [fileWith('precious'), join(scratchFolder(), 'new')];
  const { data } = api.settings;
  expectRefusal(await stowage(['backup', taken, '--data', data]), /exists/);
  expect(readFileSync(taken, 'utf8')).toBe('precious');
  expectRefusal(await stowage(['backup', free, '--data', scratchFolder()]), /no log/);
  expectRefusal(
    await stowage(['backup', free, '--data', data, '--store', 'esdb://127.0.0.1:1']),
    /EventStoreDB/,
  );
  expect(existsSync(free)).toBe(false);
});

it.each([
  ['text', () => 'not a database, though long enough to have the header of one'.repeat(9), /not a database/],
  ['empty', () => '', /not a Stowage log/],
  ['cut short', () => readFileSync(file).subarray(0, statSync(file).size / 2), /malformed|damaged/],
])('does not restore a file that is %s', async (_, content, message) => {
  const data = scratchFolder();
  expectRefusal(await stowage(['restore', fileWith(content()), '--data', data]), message);
  expect(readdirSync(data).filter((name) => name.startsWith('log'))).toEqual([]);
});

it('does not restore into a folder that is in use, or over what is left of a log', async () => {
  expectRefusal(await stowage(['restore', file, '--data', api.settings.data]), /in use/);
  expect(existsSync(join(api.settings.data, 'service.json'))).toBe(true);
  for (const name of ['log.sqlite', 'log.sqlite-wal']) {
    const data = scratchFolder();
    writeFileSync(join(data, name), 'precious');
    expectRefusal(await stowage(['restore', file, '--data', data]), /exists/);
    expect(readFileSync(join(data, name), 'utf8')).toBe('precious');
  }
});

it('restores all that was acknowledged before the backup, even beside projections that are ahead of it', async () => {
  const feed = await openFeed(api);
  await api.command(ids[0], [credit(1000)], { key: 'too-late' });
  const [lost] = await feed.take(1);
  await caughtUp(api);
  await api.stop();
  const { data } = api.settings;
  for (const name of readdirSync(data)) if (name.startsWith('log.sqlite')) rmSync(join(data, name));
  expect(await stowage(['restore', file, '--data', data])).toMatchObject({ code: 0, stderr: '' });

  await api.start();
  const keys = (await api.records()).map(({ commandId }) => commandId);
  expect(keys).toEqual(expect.arrayContaining(acknowledged));
  expect(keys).not.toContain('too-late');
  expect(await gold(api, ids[0])).toBe(await gold(api, ids[1]));
  const repeat = await api.command(ids[0], [credit(2), pay(1, ids[1])], { key: acknowledged[0] });
  expect(repeat.headers['idempotent-replayed']).toBe('true');
  expect((await api.get(`/events?after=${lost.id}`)).status).toBe(410);
  await caughtUp(api);
  expect(await runJob(api, 'verify')).toMatchObject({ faults: [] });
});
