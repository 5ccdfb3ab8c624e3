import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { commitsAfter } from '../../src/log/event-log';
import { positionOf } from '../../src/log/eventstoredb/follower';
import { openRaw } from '../support/eventstoredb/crash';
import { startService } from '../support/service';
import { openTestLog } from '../support/store';
import { until } from '../support/until';
import { accepted, credit, expectProblem } from './helpers';

const REFUSAL =
  'The log holds events of schema version 2, and this release reads version 1. Upgrade Stowage.';
const onSharedLog = globalThis.STORE === 'eventstoredb' ? it : it.skip;

let api;
beforeEach(async () => {
  api = await startService();
  await accepted(api.create('ada'));
});

/** To a stream that nothing here reads, so that only a check of the whole log can notice. */
async function writeAsLaterRelease() {
  const log = await openTestLog(api.settings, api.settings.data);
  const events = [{ type: 'GuildFounded', inventoryId: 'guild', data: {} }];
  const records = [{ schemaVersion: 2, home: 'inventory-guild', events }];
  await log.append({ id: randomUUID(), expected: [{ stream: 'inventory-guild', revision: 0 }], records });
  await log.close();
}

it.each([
  ['with its projections', () => undefined],
  ['without them', (data) => rmSync(join(data, 'snapshots.sqlite'))],
])(
  'refuses to start on a log that a later release has written to, %s, and leaves it alone',
  async (_, lose) => {
    await api.stop();
    await writeAsLaterRelease();
    const { data } = api.settings;
    const bytes = () =>
      existsSync(join(data, 'log.sqlite')) && readFileSync(join(data, 'log.sqlite'), 'base64');
    const before = bytes();
    lose(data);
    // With a catalog that a start would publish.
    await expect(api.start({ catalog: 'examples/mobile.yaml' })).rejects.toThrow(REFUSAL);
    expect((await api.get('/game/inventories/ada')).status).toBe(503);
    await api.stop();

    expect(bytes()).toBe(before);
    const catalogs = [];
    for await (const commit of commitsAfter(await openTestLog(api.settings, data), 'catalog', 0))
      catalogs.push(commit);
    expect(catalogs).toHaveLength(1);
  },
);

onSharedLog('stops serving, and says why, once another instance writes a later schema', async () => {
  await writeAsLaterRelease();
  expect((await api.get('/game/inventories/guild')).body).toMatchObject({ status: 503, detail: REFUSAL });
  await until(async () => (await api.get('/health/ready')).status === 503);
  for (const answer of [await api.get('/game/inventories/ada'), await api.command('ada', [credit(1)])]) {
    expectProblem(answer, 503, 'unavailable');
    expect(answer.body.detail).toBe(REFUSAL);
  }
});

onSharedLog("pays no heed to a later schema in another game's namespace", async () => {
  await writeAsLaterRelease();
  const neighbour = await startService({ store: api.settings.store, namespace: `other_${Date.now()}` });
  expect((await neighbour.create('ada')).status).toBe(201);
});

onSharedLog('refuses the checkpoint of a projection that a later release has made', async () => {
  await writeAsLaterRelease();
  const checkpoint = positionOf(await openRaw(api.settings).readLast('inventory-guild'));
  const log = await openTestLog(api.settings, api.settings.data);
  await expect(log.contains(checkpoint)).rejects.toThrow(REFUSAL);
});
