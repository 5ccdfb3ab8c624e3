import { credit, stocked } from '../api/helpers';
import { CARRIERS, command } from '../support/entries';
import { linkTo } from '../support/eventstoredb/link';
import { startTestServer } from '../support/eventstoredb/test-server';
import { Api, API_KEYS, SECRETS } from '../support/http';
import { scratchFolder } from '../support/cleanup';
import { scrape } from '../support/metrics';
import { serve, spawnStowage } from '../support/process';
import { until } from '../support/until';

const trace = (digit, flags) => `00-${String(digit).repeat(32)}-00f067aa0ba902b7-${flags}`;

it('logs the commands of sampled traces, and no secret', async () => {
  const { api, kill } = await serve();
  const id = await stocked(api);
  await CARRIERS.socket(api, [
    command(id, [credit(1)], { commandId: 'k', traceparent: trace(1, '01') }),
    command(id, [credit(1)], { traceparent: trace(2, '00') }),
    command('nobody', [credit(1)], { traceparent: trace(3, '00') }),
  ]);
  await api.get('/catalog', { headers: { authorization: 'Bearer mistyped-secret' } });
  await api.get(`/nowhere?key=${SECRETS.ops}`);
  await api.send('POST', '/game/batch', { body: `{${SECRETS.ops}`, headers: { traceparent: SECRETS.ops } });

  const { stdout, stderr } = await kill('SIGTERM');
  const traced = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).message)
    .filter(({ traceparent }) => traceparent);
  expect(traced.sort((a, b) => a.traceparent.localeCompare(b.traceparent))).toMatchObject([
    {
      traceparent: trace(1, '01'),
      stream: `inventory-${id}`,
      commandId: 'k',
      caller: 'backend-key',
      outcome: 'accepted',
    },
    { traceparent: trace(3, '00'), outcome: 'failed', reason: 'not_found' },
  ]);
  expect(stdout + stderr).not.toMatch(/-secret/);
});

it("answers a scrape while its store is away, and keeps the store's password out of the logs", async () => {
  const link = await linkTo((await startTestServer()).connectionString);
  link.cut();
  const { output, kill } = spawnStowage(['serve'], {
    STOWAGE_PORT: '0',
    STOWAGE_DATA: scratchFolder(),
    STOWAGE_API_KEYS: API_KEYS,
    STOWAGE_STORE: link.store.replace('://', '://admin:store-secret@'),
  });
  await until(() => /Listening on/.test(output.stdout) && /"warn"/.test(output.stdout + output.stderr));
  const api = new Api(/Listening on (http:[^"]+)/.exec(output.stdout)[1]);
  expect(await scrape(api)).toMatchObject({ ready: 0 });
  const { stdout, stderr } = await kill('SIGTERM');
  expect(stdout + stderr).not.toMatch(/-secret/);
});
