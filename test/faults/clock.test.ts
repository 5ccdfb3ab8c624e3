import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, outcomeOf, point } from '../api/helpers';
import { scratchFolder } from '../support/cleanup';
import { postBatch } from '../support/entries';
import { whenCurrent } from '../support/maintenance';
import { serve } from '../support/process';
import { until } from '../support/until';
import { Market } from './market';
import { untilLogged } from './trouble';

/** libfaketime shifts the time of day for one process, and leaves its monotonic clock alone, as setting a clock does. */
function settableClock() {
  const file = join(scratchFolder(), 'offset');
  const set = (offset) => {
    writeFileSync(`${file}.new`, offset);
    renameSync(`${file}.new`, file);
  };
  set('+0');
  const env = { FAKETIME_TIMESTAMP_FILE: file, FAKETIME_NO_CACHE: '1', FAKETIME_DONT_FAKE_MONOTONIC: '1' };
  return { set, env: { LD_PRELOAD: '/usr/$LIB/faketime/libfaketimeMT.so.1', ...env } };
}

it.each(['while it serves', 'between two starts'])(
  'warns, and accuses nobody, when the clock is set back %s',
  async (when) => {
    const clock = settableClock();
    let service = await serve(clock.env);
    const market = await Market.on(service.api);
    await market.tradeSome(service.api, 100);
    await accepted(service.api.teleport('ada', { target: point(0) }));
    await accepted(service.api.move('ada', { target: point(1) }));
    const before = await accepted(service.api.get('/game/inventories/trader0/events?limit=1'));
    expect(service.output.stdout).not.toContain('clock');

    clock.set('-1h');
    if (when === 'between two starts') {
      await service.kill('SIGTERM');
      service = await serve({ STOWAGE_DATA: service.data, ...clock.env });
    }
    const { api } = service;
    await market.tradeSome(api, 100);
    await untilLogged(service, /The clock is 3[56]\d\d s behind the log/);
    const { items } = await accepted(api.get('/game/inventories/trader0/events?limit=1000'));
    const times = items.map(({ at }) => at);
    expect(times).toEqual([before.items[0].at, ...times.slice(1)].sort());

    const sprint = async (...xs) => {
      const commands = Array(100)
        .fill(xs)
        .flat()
        .map((x) => ({ kind: 'move', playerId: 'ada', target: point(x) }));
      return (await accepted(postBatch(api, { commands }))).results;
    };
    const tooFast = await sprint(10, 1);
    expect(new Set(tooFast.map(outcomeOf))).toEqual(new Set([200, 503]));
    expect(tooFast.find(({ status }) => status === 503).body.detail).toContain(
      "The service's clock is behind",
    );

    // Her budget refills, whether the game gives no time, or its clock was set back too, or was not.
    const seenAgo = (ms) => () => new Date(Date.now() - ms).toISOString();
    for (const [x, at] of [
      [10, () => undefined],
      [19, seenAgo(3_600_000)],
      [28, seenAgo(0)],
    ]) {
      await until(async () => (await api.move('ada', { target: point(x), at: at() })).status === 200);
    }
    expect((await whenCurrent(api, '/audit/rejections?kind=move')).items).toEqual([]);

    clock.set('+10m');
    await market.audit(api);
    expect(new Set((await sprint(19, 28)).map(outcomeOf))).toEqual(new Set([200, 'speed_exceeded']));
  },
);
