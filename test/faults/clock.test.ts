import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, outcomeOf, point } from '../api/helpers';
import { scratchFolder } from '../support/cleanup';
import { whenCurrent } from '../support/maintenance';
import { serve } from '../support/process';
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

    // The budget of 30 is not refilled while the player's time stands still.
    const steps = [];
    for (const x of [10, 19, 28, 37]) steps.push(await api.move('ada', { target: point(x) }));
    expect(steps.map(outcomeOf)).toEqual([200, 200, 200, 503]);
    expect(steps[3].body.detail).toContain("The service's clock is behind");
    expect((await whenCurrent(api, '/audit/rejections?kind=move')).items).toEqual([]);

    clock.set('+1m');
    await accepted(api.move('ada', { target: point(37) }));
    await market.audit(api);
  },
);
