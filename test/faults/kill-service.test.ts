import { randomInt } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { whenCurrent } from '../support/maintenance';
import { serve, spawnService } from '../support/process';
import { until } from '../support/until';
import { note } from './figures';
import { Market } from './market';

const KILLS = Number(process.env.STOWAGE_TEST_KILLS ?? 4);

it(
  `keeps every promise through ${KILLS} rounds of kill -9 under retrying traders`,
  async () => {
    let service = await serve();
    const env = { STOWAGE_DATA: service.data };
    const market = await Market.on(service.api);

    async function endUnderLoad(signal) {
      const goal = market.answered.size + randomInt(1, 500);
      const trading = market.trade(service.api);
      await Promise.race([until(() => market.answered.size >= goal), trading]);
      const [ending, failures] = await Promise.all([service.kill(signal), trading]);
      expect(market.answered.size).toBeGreaterThanOrEqual(goal);
      expect(failures.filter(({ status }) => status !== 503)).toEqual([]);
      return ending;
    }

    for (let round = 1; round <= KILLS; round++) {
      // Telemetry would otherwise start only after three seconds.
      if (round % 4 === 2) await whenCurrent(service.api, '/audit/commands?limit=1');
      expect(await endUnderLoad('SIGKILL')).toMatchObject({ signal: 'SIGKILL' });
      if (round % 4 === 0) {
        const recovering = spawnService(env);
        await setTimeout(randomInt(200, 1200));
        expect(await recovering.kill()).toMatchObject({ signal: 'SIGKILL' });
      }
      service = await serve(env);
      // A crash alone is no reason to distrust a file.
      expect(service.output.stdout).not.toMatch(/rebuilt|damaged/);
    }
    expect(await endUnderLoad('SIGTERM')).toMatchObject({ code: 0 });

    const figures = await market.audit((await serve(env)).api);
    note(`${KILLS} kills under load and ${KILLS >> 2} during a start: ${figures}`);
    expect(market.doubts.all).toBeGreaterThan(0);
  },
  120_000 + KILLS * 15_000,
);
