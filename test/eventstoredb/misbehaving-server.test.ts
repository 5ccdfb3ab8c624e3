import { join } from 'node:path';
import { AccessRefused, LogUnavailable } from '../../src/log/event-log';
import { SnapshotStore } from '../../src/projections/snapshots/snapshot-store';
import { onCleanup } from '../support/cleanup';
import { commitOf, credit, recordOf } from '../support/commits';
import { openEsdbLog } from '../support/eventstoredb/crash';
import { startTestServer } from '../support/eventstoredb/test-server';
import { startService } from '../support/service';
import { commitsIn } from '../support/store';
import { until } from '../support/until';

// Always on the test double: a real server cannot be asked to do these things.

let server;
let store;
let log;

beforeEach(async () => {
  server = await startTestServer();
  store = { store: server.connectionString, namespace: 'game' };
  log = openEsdbLog(store);
});

const deposit = (id, revision = 0) => commitOf({ [id]: revision }, recordOf([credit(id, 1)]));
const stored = (id) => server.storage.eventsOf(`game.inventory-${id}`).length;

function firstAppendOnly(fault) {
  const usual = server.onAppend;
  server.onAppend = (append) => {
    server.onAppend = usual;
    fault(append);
  };
}

it.each([
  ['drops the request', () => undefined],
  ['drops the reply', ({ land }) => land()],
  ['writes, but reports a timeout', ({ land, reply }) => land() && reply({ timedOut: true })],
  ['replies twice', ({ land, reply }) => Array(2).fill(land()).forEach(reply)],
])('writes once when the server %s', async (_, fault) => {
  const impatient = openEsdbLog(store, { deadlineMs: 1500 });
  firstAppendOnly(fault);
  expect(await impatient.append(deposit('ada'))).toEqual([1]);
  expect(await impatient.append(deposit('ada', 1))).toEqual([2]);
  expect(stored('ada')).toBe(2);
});

it('does not wait out its deadline when the server drops a step that another instance also took', async () => {
  const patient = openEsdbLog(store, { deadlineMs: 600_000 });
  const usual = server.onAppend;
  server.onAppend = (append) => {
    if (append.stream !== 'game.inventory-bob' || append.events[0].type === 'Held') return usual(append);
    server.onAppend = usual;
    append.land();
    append.reply(append.land());
  };
  await patient.append(commitOf({ ada: 0, bob: 0 }, recordOf([credit('ada', 1), credit('bob', 1)])));
  expect(stored('bob')).toBe(2);
});

it('answers 503 for an append that lands late, and gives its answer to the resend', async () => {
  const api = await startService(store);
  await api.create('ada');
  const usual = server.onAppend;
  const late = [];
  server.onAppend = ({ land, reply }) => late.push(land) && reply({ timedOut: true });
  const send = () => api.command('ada', [{ op: 'credit', currency: 'gold', amount: 500 }], { key: 'grant' });
  expect(await send()).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
  expect((await api.inventory('ada')).currencies).toEqual({});

  server.onAppend = usual;
  for (const land of late) land();
  expect(await send()).toMatchObject({ status: 200, headers: { 'idempotent-replayed': 'true' } });
  expect((await api.inventory('ada')).currencies).toEqual({ gold: 500 });
});

it("does not fail one connection's appends when another breaks", async () => {
  const otherServer = await startTestServer();
  otherServer.onAppend = () => otherServer.stop();
  let answer;
  firstAppendOnly(({ land, reply }) => (answer = () => reply(land())));
  const pending = log.append(deposit('ada'));
  await until(() => answer);

  const other = openEsdbLog({ ...store, store: otherServer.connectionString });
  await expect(other.append(deposit('ada'))).rejects.toThrow(LogUnavailable);
  answer();
  expect(await pending).toEqual([1]);
});

it('follows on when the server ends the subscription with no error', async () => {
  const abort = new AbortController();
  const pages = log.follow(null, abort.signal)[Symbol.asyncIterator]();
  await pages.next();
  server.endSubscriptions();
  const commit = deposit('ada');
  await log.append(commit);
  expect((await pages.next()).value.commits).toMatchObject([{ id: commit.id }]);
  await pages.return();
});

it('finds the leader by gossip', async () => {
  const discovered = openEsdbLog({ ...store, store: store.store.replace('esdb:', 'esdb+discover:') });
  await discovered.append(deposit('ada'));
  expect(stored('ada')).toBe(1);
});

it('says so when its credentials are refused, and does not wait for that to pass', async () => {
  server.refusesAccess = true;
  await expect(log.read('catalog', 0)).rejects.toThrow(AccessRefused);
  await expect(startService(store)).rejects.toThrow('refused access');
});

it('takes commands from a user who may not read $all', async () => {
  server.hidesAll = true;
  expect((await (await startService(store)).create('ada')).status).toBe(201);
});

it('takes a server that answers reads but no writes to be away, and keeps nothing waiting', async () => {
  const impatient = openEsdbLog(store, { deadlineMs: 1500 });
  server.stallsWrites = true;
  const first = impatient.append(deposit('ada')).catch((error) => error);
  await until(() => !impatient.isAvailable);
  expect(await first).toBeInstanceOf(LogUnavailable);
  await expect(impatient.read('inventory-ada', 0)).rejects.toThrow(LogUnavailable);

  server.stallsWrites = false;
  await until(() => impatient.isAvailable);
  expect(await impatient.append(deposit('ada'))).toEqual([1]);
  expect(server.storage.all).toHaveLength(1);
});

it('fails a catch-up while the server is away, and a live follower once the log is closed', async () => {
  const pages = log.follow(null, new AbortController().signal)[Symbol.asyncIterator]();
  await pages.next();
  server.stop();
  await expect(commitsIn(log)).rejects.toThrow(LogUnavailable);
  await log.close();
  await expect(pages.next()).rejects.toThrow(LogUnavailable);
});

it('forgets what a restore took away, in its cache and its snapshots', async () => {
  const api = await startService(store);
  const credited = (amount, key) => api.command('ada', [{ op: 'credit', currency: 'gold', amount }], { key });
  const readiness = async () => (await api.get('/health/ready')).status;
  await api.create('ada');
  await credited(5, 'kept');
  const backup = server.storage.all.length;
  await api.command('ada', Array(150).fill({ op: 'credit', currency: 'gold', amount: 10 }), { key: 'lost' });
  const snapshots = SnapshotStore.open(join(api.settings.data, 'snapshots.sqlite'), () => undefined);
  onCleanup(() => snapshots.close());
  await until(() => snapshots.latest('inventory-ada'));

  server.stop();
  await until(async () => (await readiness()) === 503);
  server.storage.restoreTo(backup);
  await server.start();
  await until(async () => (await readiness()) === 200);
  expect((await api.inventory('ada')).currencies).toEqual({ gold: 5 });
  expect((await credited(5, 'kept')).headers).toMatchObject({ 'idempotent-replayed': 'true' });
  expect((await credited(1, 'lost')).status).toBe(200);
  expect((await api.inventory('ada')).currencies).toEqual({ gold: 6 });
});
