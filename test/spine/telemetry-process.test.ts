import { accepted, credit, stocked } from '../api/helpers';
import { whenCurrent } from '../support/maintenance';
import { processes, serve } from '../support/process';
import { until } from '../support/until';

it('takes commands while telemetry is dead, brings it back, and takes it along when killed', async () => {
  const { api, child, kill } = await serve();
  const id = await stocked(api, [credit(1)]);
  const telemetryHolding = async (amount) => {
    const { items } = await whenCurrent(api, '/telemetry/holders?currency=gold');
    expect(items.map(({ quantity }) => Number(quantity))).toEqual([amount]);
    const children = processes().filter(([, parent]) => parent === child.pid);
    expect(children).toHaveLength(1);
    return children[0][0];
  };

  const first = await telemetryHolding(1);
  process.kill(first, 'SIGKILL');
  for (let n = 0; n < 10; n++) await accepted(api.command(id, [credit(1)]));
  // Unasked: a question would start it too.
  await until(() => processes().some(([pid, parent]) => parent === child.pid && pid !== first));
  const second = await telemetryHolding(11);

  await kill('SIGKILL');
  await until(() => !processes().some(([pid]) => pid === second));
});
