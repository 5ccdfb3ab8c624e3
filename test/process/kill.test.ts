import { scratchFolder } from '../support/cleanup';
import { serve } from '../support/process';
import { commitsIn, openTestLog } from '../support/store';
import { until } from '../support/until';

const TRADERS = Array.from({ length: 16 }, (_, n) => `trader${n}`);
const ANSWERS_PER_LIFE = 300;

/** Makes two gold, and passes one on. */
const commandFor = (n) => [
  { op: 'credit', currency: 'gold', amount: 2 },
  ...(n % 2
    ? [{ op: 'pay', currency: 'gold', amount: 1, toInventoryId: TRADERS[(n + 1) % TRADERS.length] }]
    : []),
];

it('has every acknowledged command once, after being killed and stopped under load', async () => {
  const env = { STOWAGE_DATA: scratchFolder() };
  const acknowledged = new Map();
  const nextOf = TRADERS.map(() => 0);

  for (const [life, signal] of ['SIGKILL', 'SIGKILL', 'SIGTERM', 'SIGKILL'].entries()) {
    const { api, kill } = await serve(env);
    if (life === 0) await Promise.all(TRADERS.map((id) => api.create(id)));
    const goal = acknowledged.size + ANSWERS_PER_LIFE;
    const trading = TRADERS.map(async (id, n) => {
      // A key whose answer never came is sent again in the next life.
      for (;;) {
        const key = `${id}-${nextOf[n]}`;
        const answer = await api.command(id, commandFor(n), { key }).catch(() => undefined);
        if (!answer || answer.status === 503) return;
        expect(answer.status).toBe(200);
        acknowledged.set(key, answer.body.events);
        nextOf[n] += 1;
      }
    });
    await until(() => acknowledged.size >= goal);
    const [{ code }] = await Promise.all([kill(signal), ...trading]);
    if (signal === 'SIGTERM') expect(code).toBe(0);
  }

  const { api, kill } = await serve(env);
  const balances = await Promise.all(TRADERS.map(async (id) => (await api.inventory(id)).currencies.gold));
  await kill('SIGTERM');
  const log = await openTestLog({ store: 'embedded', namespace: 'stowage' }, env.STOWAGE_DATA);
  const keyed = (await commitsIn(log)).flatMap(({ records }) => records).filter(({ commandId }) => commandId);
  const stored = new Map(keyed.map(({ commandId, events }) => [commandId, events]));

  expect(stored.size).toBe(keyed.length);
  expect([...acknowledged.keys()].map((key) => stored.get(key))).toEqual([...acknowledged.values()]);
  expect(balances.reduce((a, b) => a + b)).toBe(2 * keyed.length);
});
