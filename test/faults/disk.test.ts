import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectProblem, gold } from '../api/helpers';
import { onCleanup, scratchFolder } from '../support/cleanup';
import { Api } from '../support/http';
import { caughtUp, runJob } from '../support/maintenance';
import { serve, spawnService } from '../support/process';
import { until } from '../support/until';
import { Market, TRADERS } from './market';
import { expectRefusedStart, smallDisk, traced, UNPRIVILEGED, untilLogged, untilReady } from './trouble';

/** Trades until every trader has been refused. */
async function expectWritesRefused(market, api) {
  const failures = await market.trade(api);
  expect(new Set(failures.map(({ status }) => status))).toEqual(new Set([503]));
  expectProblem(await api.get('/health/ready'), 503, 'unavailable');
  expect(await gold(api, TRADERS[0])).toBeGreaterThanOrEqual(0);
}

describe('a full disk', () => {
  async function serveOnSmallDisk() {
    const disk = await smallDisk(96);
    const start = () => serve({ STOWAGE_DATA: disk.path }, [], disk.under);
    const service = await start();
    const market = await Market.on(service.api);
    await market.tradeSome(service.api, 100);
    return { disk, start, service, market };
  }

  it('gives 503 and says why, and everything goes on by itself once there is space', async () => {
    const { disk, service, market } = await serveOnSmallDisk();
    await caughtUp(service.api);
    disk.fill();
    await expectWritesRefused(market, service.api);
    await untilLogged(service, /The log could not be written: database or disk is full/);
    disk.free();
    await market.tradeSome(service.api, 100);
    await untilReady(service.api);
    await market.audit(service.api);
  });

  it.each(['SIGKILL', 'SIGTERM'])(
    'loses nothing to %s, and stops a start until there is space',
    async (signal) => {
      const { disk, start, service, market } = await serveOnSmallDisk();
      disk.fill();
      await expectWritesRefused(market, service.api);
      const { code, stderr } = await service.kill(signal);
      expect([code, stderr]).toEqual([signal === 'SIGTERM' ? 0 : null, '']);
      disk.fill();
      await expectRefusedStart(disk.path, /^Cannot .*(disk is full|no space left)/, disk.under);
      disk.free();
      await market.audit((await start()).api);
    },
  );

  it('leaves nothing of a first start that hinders the next', async () => {
    const disk = await smallDisk(8);
    disk.fill();
    await expectRefusedStart(disk.path, /^Cannot .*(disk is full|no space left)/, disk.under);
    disk.free();
    await serve({ STOWAGE_DATA: disk.path }, [], disk.under);
  });

  it('does not end a service whose own output goes there', async () => {
    const data = scratchFolder();
    const { kill } = spawnService({ STOWAGE_DATA: data }, [], ['sh', '-c', 'exec "$@" > /dev/full', 'sh']);
    const contact = join(data, 'service.json');
    await until(() => existsSync(contact));
    const api = new Api(JSON.parse(readFileSync(contact, 'utf8')).url);
    await untilReady(api);
    await (await Market.on(api)).tradeSome(api, 20);
    expect(await kill('SIGTERM')).toMatchObject({ code: 0, stderr: '' });
  });
});

it('refuses writes at a limit on the size of files, and takes them again when that is lifted', async () => {
  const service = await serve();
  const limitFiles = (size) => execFileSync('prlimit', [`--pid=${service.child.pid}`, `--fsize=${size}:`]);
  const market = await Market.on(service.api);
  limitFiles(2 ** 20);
  await expectWritesRefused(market, service.api);
  await untilLogged(service, /The log could not be written: disk I\/O error/);
  limitFiles('unlimited');
  await market.tradeSome(service.api, 100);
  await market.audit(service.api);
});

it('acknowledges nothing whose flush has failed', async () => {
  // Counted for each thread, and only the log's writer flushes so often.
  const failing = traced('fsync,fdatasync', ['-e', 'inject=fsync,fdatasync:error=EIO:when=40+']);
  const service = await serve({}, [], failing);
  const market = await Market.on(service.api);
  await expectWritesRefused(market, service.api);
  await untilLogged(service, /The log could not be written: disk I\/O error/);
  await service.kill();
  await market.audit((await serve({ STOWAGE_DATA: service.data })).api);
});

describe('a read-only folder', () => {
  const chmod = (...args) => execFileSync('chmod', args);

  it('stops a start, whichever part of it is read-only', async () => {
    const { data, kill } = await serve();
    await kill('SIGTERM');
    onCleanup(() => chmod('-R', 'u+w', data));
    const cause = /^Cannot .*(readonly|read-only|permission denied)/;
    for (const part of [['-R', data], [data], [join(data, 'log.sqlite')], [join(data, 'snapshots.sqlite')]]) {
      chmod('a-w', ...part);
      await expectRefusedStart(data, cause, UNPRIVILEGED);
      chmod('-R', 'u+w', data);
    }
    const remount = ['sh', '-c', 'mount --bind -o ro "$0" "$0" && exec "$@"', data];
    await expectRefusedStart(data, cause, ['unshare', '--map-root-user', '--mount', ...remount]);
  });

  it('does not stop the writes to files that are open, and fails a rebuild with the reason', async () => {
    const { api, data, kill, output } = await serve({}, [], UNPRIVILEGED);
    const market = await Market.on(api);
    await caughtUp(api);
    onCleanup(() => chmod('-R', 'u+w', data));
    chmod('-R', 'a-w', data);
    await expect(runJob(api, 'rebuild')).rejects.toThrow(/cannot start/);
    await untilLogged({ output }, /unable to open database file|Permission denied/);
    await market.tradeSome(api, 100);
    expect(await kill('SIGTERM')).toMatchObject({ code: 0, stderr: '' });
    chmod('-R', 'u+w', data);
    await market.audit((await serve({ STOWAGE_DATA: data })).api);
  });
});
