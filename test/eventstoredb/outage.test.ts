import { readConfig } from '../../src/config';
import { Service } from '../../src/service';
import { onCleanup, scratchFolder } from '../support/cleanup';
import { commitOf, credit, recordOf } from '../support/commits';
import { openEsdbLog } from '../support/eventstoredb/crash';
import { linkTo } from '../support/eventstoredb/link';
import { startTestServer } from '../support/eventstoredb/test-server';
import { Api, API_KEYS } from '../support/http';
import { startService } from '../support/service';
import { newStore } from '../support/store';
import { until } from '../support/until';

let direct;
let link;
let linked;

beforeEach(async () => {
  direct = await newStore();
  // With a cluster the client would find the leader, and so a way round the link.
  if (/,|\+discover/.test(direct.store)) direct.store = (await startTestServer()).connectionString;
  link = await linkTo(direct.store);
  linked = { ...direct, store: link.store };
});

const readiness = async (api) => (await api.get('/health/ready')).status;
const grant = (api, key) => api.command('ada', [{ op: 'credit', currency: 'gold', amount: 1 }], { key });

it.each(['cut', 'silence'])('answers 503 through a %s link, and recovers with no restart', async (fault) => {
  const api = await startService(linked);
  await api.create('ada');
  link[fault]();
  const keys = Array.from({ length: 20 }, (_, n) => `key-${n}`);
  const during = await Promise.all([...keys.map((key) => grant(api, key)), api.get('/game/inventories/ada')]);
  expect(new Set(during.map(({ status }) => status))).toEqual(new Set([503]));
  await until(async () => (await readiness(api)) === 503);
  expect((await api.get('/health/live')).status).toBe(200);

  link.mend();
  await until(async () => (await readiness(api)) === 200);
  for (const key of keys) expect((await grant(api, key)).status).toBe(200);
  expect((await api.inventory('ada')).currencies).toEqual({ gold: 20 });
});

describe('a start while the server is away', () => {
  let service;

  beforeEach(async () => {
    link.cut();
    const settings = { host: '127.0.0.1', port: '0', data: scratchFolder(), cacheMb: '1', apiKeys: API_KEYS };
    service = await Service.start(readConfig({ ...settings, ...linked }));
    onCleanup(() => service.stop());
  });

  it('is alive but not ready, until the server comes', async () => {
    const api = new Api(service.url);
    const answers = [await api.get('/health/live'), await api.get('/health/ready'), await api.create('ada')];
    expect(answers.map(({ status }) => status)).toEqual([200, 503, 503]);
    link.mend();
    await service.ready;
    expect((await api.create('ada')).status).toBe(201);
  });

  it('can be stopped', async () => {
    await service.stop();
    await expect(new Api(service.url).get('/health/live')).rejects.toThrow();
  });
});

it('follows through disconnects with no gap or repeat', async () => {
  const writer = openEsdbLog(direct);
  const abort = new AbortController();
  const [written, followed] = [[], []];
  const pages = openEsdbLog(linked).follow(null, abort.signal);
  await pages.next();
  const following = (async () => {
    for await (const { commits } of pages) followed.push(...commits.map(({ id }) => id));
  })();

  for (let n = 0; n < 60; n++) {
    if (n % 20 === 5) link.cut();
    if (n % 20 === 10) link.mend();
    if (n % 20 === 19) await until(() => followed.length >= n);
    const [a, b] = [`a${n}`, `b${n}`];
    const commit = commitOf({ [a]: 0, [b]: 0 }, recordOf([credit(a, 1), credit(b, 1), credit(a, 2)]));
    await writer.append(commit);
    written.push(commit.id);
  }
  await until(() => followed.length >= written.length);
  abort.abort();
  await following;
  expect(followed).toEqual(written);
});
