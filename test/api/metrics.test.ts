import { CARRIERS, command, create, move, teleport } from '../support/entries';
import { openFeed } from '../support/feed';
import { inventoryPath, playerPath } from '../support/http';
import { itemsOf } from '../support/lists';
import { caughtUp } from '../support/maintenance';
import { scrape } from '../support/metrics';
import { startService } from '../support/service';
import { until } from '../support/until';
import { accepted, credit, debit, expectProblem, point, recordsOf, stocked } from './helpers';

let api;
beforeAll(async () => {
  api = await startService();
});

describe('metrics', () => {
  it('count commands by outcome and reason, on every route, and name nobody', async () => {
    await api.create('ada-lovelace');
    await api.command('ada-lovelace', [credit(1)], { key: 'k' });
    await CARRIERS.batch(api, [
      command('ada-lovelace', [credit(1)], { commandId: 'k' }),
      command('ada-lovelace', [debit(9)]),
      command('ada-lovelace', [debit(9)], { dryRun: true }),
      command('no-lovelace', [credit(1)]),
    ]);
    await CARRIERS.socket(api, [teleport('ada-lovelace', point(0)), move('ada-lovelace', point(99))]);

    const samples = await scrape(api);
    const counts = Object.entries(samples).flatMap(([name, value]) => {
      const labels = /^commands_total\{kind="(inventory|move)",outcome="(.*)",reason="(.*)"\}$/.exec(name);
      return labels ? [`${labels.slice(1).join(' ').trim()}: ${value}`] : [];
    });
    expect(counts.sort()).toEqual([
      'inventory accepted: 2',
      'inventory dry_run: 1',
      'inventory failed not_found: 1',
      'inventory rejected insufficient_funds: 1',
      'inventory replayed: 1',
      'move accepted: 1',
      'move rejected horizontal_step_exceeded: 1',
    ]);
    expect(samples).toMatchObject({
      'command_duration_seconds_count{kind="inventory"}': 6,
      ready: 1,
      waiting_commands: 0,
    });
    expect(samples['cache_lookups_total{result="miss"}']).toBeGreaterThan(0);
    expect(samples.flush_commits_count > 0).toBe(globalThis.STORE === 'embedded');
    expect(Object.keys(samples).join()).not.toContain('lovelace');
  });

  it('show no lag once the projections have caught up', async () => {
    await caughtUp(api);
    await until(async () => {
      const samples = await scrape(api);
      return ['snapshots', 'telemetry'].every(
        (name) => samples[`projection_lag_seconds{projection="${name}"}`] === 0,
      );
    });
  });

  it('are not for a backend or a stranger', async () => {
    expectProblem(await api.get('/metrics', { as: 'backend' }), 403, 'forbidden');
    expectProblem(await api.get('/metrics', { as: null }), 401, 'unauthorized');
  });
});

describe('a traceparent', () => {
  const trace = (digit) => `00-${String(digit).repeat(32)}-00f067aa0ba902b7-01`;
  const traces = (items) => items.map(({ traceparent }) => traceparent);

  it("is kept from every route, an entry's own before its carrier's, and shown in timelines and the feed", async () => {
    const feed = await openFeed(api);
    const headers = (digit) => ({ traceparent: trace(digit) });
    await api.send('PUT', inventoryPath('t'), { body: { type: 'chest' }, headers: headers(1) });
    await api.send('POST', `${inventoryPath('t')}/commands`, {
      body: { operations: [debit(1)] },
      headers: { ...headers(2), 'idempotency-key': 'k' },
    });
    await CARRIERS.batch(api, [command('t', [credit(1)]), command('t', [credit(1)], headers(4))], {
      headers: headers(3),
    });
    await api.teleport('t', { target: point(0) }, headers(5));
    await CARRIERS.socket(api, [move('t', point(1)), move('t', point(2), headers(7))], {
      headers: headers(6),
    });

    const all = [1, 2, 3, 4, 5, 6, 7].map(trace);
    expect(traces(await feed.take(7))).toEqual(all);
    expect(traces(await itemsOf(api, `${playerPath('t')}/history`)).sort()).toEqual(all);
    expect(traces(await itemsOf(api, `${inventoryPath('t')}/events`)).sort()).toEqual(all.slice(0, 4));
  });

  it('is no part of what a key stands for', async () => {
    const id = await stocked(api);
    const entries = [1, 2].map((digit) =>
      command(id, [credit(1)], { commandId: 'k', traceparent: trace(digit) }),
    );
    expect((await CARRIERS.batch(api, entries))[1]).toMatchObject({ status: 200, replayed: true });
  });

  it.each(['', 'garbage', trace(0), trace('A'), `ff${trace(1).slice(2)}`, `${trace(1)}-more`])(
    'is ignored if it is %j',
    async (traceparent) => {
      const id = `traced-${traceparent}`;
      await accepted(
        api.send('PUT', inventoryPath(id), { body: { type: 'chest' }, headers: { traceparent } }),
      );
      await CARRIERS.batch(api, [create(id, 'chest'), command(id, [credit(1)], { traceparent })]);
      expect(traces(await recordsOf(api, `inventory-${id}`))).toEqual([undefined, undefined]);
    },
  );
});
