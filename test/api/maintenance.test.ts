import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { playRichHistory } from '../support/damage';
import { endOf, runJob, whenCurrent } from '../support/maintenance';
import { startService } from '../support/service';
import { until } from '../support/until';
import { accepted, credit, debit, expectProblem, gold, pay, stocked } from './helpers';

// Jobs run at a low priority, so a busy machine slows them more than other tests.
jest.setTimeout(180_000);

const SOUND = { faultCount: 0, faults: [], skipped: [] };

it('finds no fault in a history with every type of event, and runs one job at a time', async () => {
  const api = await playRichHistory();
  const job = await accepted(api.send('POST', '/admin/verify'));
  expect((await accepted(api.send('POST', '/admin/verify'))).id).toBe(job.id);
  expect((await api.send('POST', '/admin/rebuild')).status).toBe(409);
  expectProblem(await api.get('/admin/jobs/none'), 404, 'not_found');
  const events = (await api.records()).flatMap((record) => record.events).length;
  expect(await endOf(api, job)).toMatchObject({ ...SOUND, events, streams: 6 });
});

it('fails no command and runs no key twice while it rebuilds and verifies', async () => {
  const api = await startService();
  const ids = [await stocked(api), await stocked(api)];
  // Each is enough events for snapshots, behind which only the index knows the keys.
  const commandOf = (n) => [
    credit(3),
    pay(1, ids[1 - n]),
    ...Array(5)
      .fill([credit(1), debit(1)])
      .flat(),
  ];
  let isBusy = true;
  const trading = ids.map(async (id, n) => {
    const answers = [];
    while (isBusy) {
      answers.push(await accepted(api.command(id, commandOf(n), { key: `key-${answers.length}` })));
      const old = Math.floor(answers.length / 3);
      expect(await accepted(api.command(id, commandOf(n), { key: `key-${old}` }))).toEqual(answers[old]);
      // The jobs give way to commands, so a load without pauses would starve them on a small machine.
      if (answers.length > 20) await setTimeout(100);
    }
    return answers.length;
  });
  const maintaining = until(async () => (await gold(api, ids[0])) > 50)
    .then(() => runJob(api, 'rebuild'))
    .then(() => runJob(api, 'verify'))
    .finally(() => (isBusy = false));
  const [report, first, second] = await Promise.all([maintaining, ...trading]);

  expect(report).toMatchObject(SOUND);
  const due = [2 * first + second, 2 * second + first];
  expect([await gold(api, ids[0]), await gold(api, ids[1])]).toEqual(due);
  const { items } = await whenCurrent(api, '/telemetry/holders?currency=gold');
  expect(ids.map((id) => Number(items.find((row) => row.inventoryId === id).quantity))).toEqual(due);
});

it.each(['rebuild', 'verify'])('stops during a %s, and leaves none of its files', async (kind) => {
  const api = await startService();
  const id = await stocked(api, [credit(5)]);
  const files = () => readdirSync(api.settings.data).filter((name) => /\.(new|old|check)/.test(name));
  await accepted(api.send('POST', `/admin/${kind}`));
  await until(() => files().length > 0);
  await api.stop();
  expect(files()).toEqual([]);
  expect(await gold(await api.start(), id)).toBe(5);
});
