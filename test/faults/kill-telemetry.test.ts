import { randomInt } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { whenCurrent } from '../support/maintenance';
import { processes, serve } from '../support/process';
import { until } from '../support/until';
import { note } from './figures';
import { Market } from './market';

const KILLS = Number(process.env.STOWAGE_TEST_KILLS ?? 4);
const QUESTION = '/audit/commands?limit=1';
/** Leaves processor time for telemetry, which has a lower priority. */
const PAUSE_MS = 100;

it(
  `fails no command, and counts each once, through ${KILLS} rounds of kill -9 of telemetry`,
  async () => {
    const { api, child, output } = await serve();
    const market = await Market.on(api);
    const trading = market.trade(api, PAUSE_MS);
    // Each question starts the process if it is down, and makes it write what it lacks.
    const statuses = new Set();
    const asking = until(async () => statuses.add((await api.get(QUESTION)).status) && !market.isOpen);

    let killed;
    for (let round = 1; round <= KILLS; round++) {
      let pid;
      await until(
        () => ([pid] = processes().find(([own, parent]) => parent === child.pid && own !== killed) ?? [])[0],
      );
      // Every fourth dies while it starts and recovers.
      if (round % 4 !== 0) await whenCurrent(api, QUESTION);
      await setTimeout(randomInt(400));
      process.kill((killed = pid), 'SIGKILL');
    }
    market.isOpen = false;
    await Promise.all([trading, asking]);

    note(`${KILLS} kills of telemetry: ${await market.audit(api)}`);
    expect(market.doubts.all).toBe(0);
    expect([...statuses].sort()).toEqual([200, 503]);
    expect(output.stdout).toContain('Telemetry stopped, and is started again');
    expect(output.stdout).not.toContain('rebuilt');
  },
  120_000 + KILLS * 15_000,
);
