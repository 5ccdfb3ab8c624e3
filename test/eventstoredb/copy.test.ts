import { copyLog } from '../../src/cli/copy/copy-log';
import { LogUnavailable } from '../../src/log/event-log';
import { scratchFolder } from '../support/cleanup';
import { dyingProtocol, openEsdbLog, openRaw } from '../support/eventstoredb/crash';
import { stowage } from '../support/process';
import { startService } from '../support/service';
import { commitsIn, newStore, openTestLog } from '../support/store';

const PLAYERS = ['ada', 'bob', 'cy'];
const EMBEDDED = { store: 'embedded', namespace: 'stowage' };
const pay = (toInventoryId) => ({ op: 'pay', currency: 'gold', amount: 7, toInventoryId });
const GIFT = [pay('bob'), pay('cy')];
const silently = () => undefined;

let data;
let original;

async function observe(api) {
  const paths = ['/catalog', '/game/players/ada/position', ...PLAYERS.map((id) => `/game/inventories/${id}`)];
  const reads = await Promise.all(paths.map((path) => api.get(path)));
  const repeat = await api.command('ada', GIFT, { key: 'gift' });
  return [...reads, repeat].map(({ status, body, headers }) => [
    status,
    body,
    headers['idempotent-replayed'],
  ]);
}

beforeAll(async () => {
  const api = await startService(EMBEDDED);
  for (const id of PLAYERS) {
    await api.create(id);
    await api.command(id, [{ op: 'credit', currency: 'gold', amount: 100 }]);
  }
  await api.command('ada', GIFT, { key: 'gift' });
  await api.command('bob', [pay('ada'), { op: 'add', itemId: 'iron', quantity: 70 }]);
  await api.command('cy', [{ op: 'add', itemId: 'nothing', quantity: 1 }]);
  await api.publish({ items: [{ id: 'ruby' }], currencies: [{ id: 'gold' }] });
  await api.teleport('ada', { target: { x: 1, y: 2, z: 3 } });
  original = await observe(api);
  await api.stop();
  data = api.settings.data;
});

const byId = (commits) => Object.fromEntries(commits.map(({ id, records }) => [id, records]));

it('moves a history to EventStoreDB and back, with its keys, ids and times', async () => {
  const { store, namespace } = await newStore();
  const there = await stowage(['copy', '--from', 'embedded', '--data', data, '--to-namespace', namespace], {
    STOWAGE_TO: store,
  });
  expect(there).toMatchObject({ code: 0, stdout: expect.stringContaining('Copied 12 of 12 commits') });
  expect(await observe(await startService({ store, namespace }))).toEqual(original);

  const home = scratchFolder();
  const args = [
    '--from',
    store,
    '--namespace',
    namespace,
    '--to',
    'embedded',
    '--to-namespace',
    'stowage',
    '--data',
    home,
  ];
  expect(JSON.parse((await stowage(['copy', ...args, '--json'])).stdout)).toMatchObject({
    commits: 12,
    copied: 12,
    streams: 5,
  });
  const commitsOf = async (folder) => byId(await commitsIn(await openTestLog(EMBEDDED, folder)));
  expect(await commitsOf(home)).toEqual(await commitsOf(data));
});

it.each([0, 1, 2, 3, 4])('goes on after dying %i appends into a commit across streams', async (appends) => {
  const store = await newStore();
  const [source, target] = [await openTestLog(EMBEDDED, data), openEsdbLog(store)];
  const dying = Object.create(target);
  dying.append = async (commit) => {
    if (commit.expected.length < 3) return target.append(commit);
    await dyingProtocol(openRaw(store), appends).commit(commit);
    throw new LogUnavailable('dead');
  };
  await expect(copyLog(source, dying, silently)).rejects.toThrow(LogUnavailable);
  const before = (await commitsIn(target)).length;

  expect(await copyLog(source, target, silently)).toMatchObject({ commits: 12, copied: 12 - before });
  expect(byId(await commitsIn(target))).toEqual(byId(await commitsIn(source)));
  expect((await copyLog(source, target, silently)).copied).toBe(0);
});

it('notices a copy that came out different', async () => {
  const target = openEsdbLog(await newStore());
  const careless = Object.create(target);
  careless.append = (commit) => {
    const isMove = commit.expected[0].stream === 'player-ada';
    return target.append(
      isMove ? { ...commit, records: [{ ...commit.records[0], caller: 'nobody' }] } : commit,
    );
  };
  await expect(copyLog(await openTestLog(EMBEDDED, data), careless, silently)).rejects.toThrow(
    'differs in stream player-ada',
  );
});

it('writes nothing to a target with a history of its own', async () => {
  const store = await newStore();
  await (await startService(store)).stop();
  const target = openEsdbLog(store);
  await expect(copyLog(await openTestLog(EMBEDDED, data), target, silently)).rejects.toThrow(
    'history of its own',
  );
  expect(await commitsIn(target)).toHaveLength(1);
});

it('refuses a source that is missing, or in use', async () => {
  const { store } = await newStore();
  const copyFrom = (folder) => stowage(['copy', '--from', 'embedded', '--to', store, '--data', folder]);
  const running = await startService(EMBEDDED);
  expect(await Promise.all([scratchFolder(), running.settings.data].map(copyFrom))).toMatchObject([
    { code: 1, stderr: expect.stringContaining('There is no embedded log') },
    { code: 1, stderr: expect.stringContaining('in use') },
  ]);
});
