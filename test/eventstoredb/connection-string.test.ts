import { startTestServer } from '../support/eventstoredb/test-server';
import { stowage } from '../support/process';
import { scratchFolder } from '../support/cleanup';
import { startService } from '../support/service';

it.each([
  'host:port',
  '',
  '127.0.0.1:1?tls=hunter2',
  '127.0.0.1:1?tls=false&tlsVerifyCert=false',
  '127.0.0.1:1?tlsCaPath=ca.crt',
  'hunter2?hunter2=hunter2@127.0.0.1:1',
])('refuses esdb://admin:hunter2@%s, and shows no password', async (rest) => {
  const env = { STOWAGE_STORE: `esdb://admin:hunter2@${rest}`, STOWAGE_DATA: scratchFolder() };
  const { code, stdout, stderr } = await stowage(['serve', '--port', '0'], env);
  expect([code, stderr]).toEqual([1, expect.stringContaining('connection string cannot be used')]);
  expect(stdout + stderr).not.toContain('hunter2');
});

it.each(['/?tls=false', '?TLS=false&gossipTimeout=5/', '?tls=false&tlsVerifyCert=true'])(
  'takes a string that ends in %s',
  async (ending) => {
    const { port } = await startTestServer();
    const api = await startService({ store: `esdb://127.0.0.1:${port}${ending}`, namespace: 'game' });
    expect((await api.create('ada')).status).toBe(201);
  },
);
