import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { readConfig } from '../../src/config';
import { scratchFolder } from '../support/cleanup';
import { SECRETS } from '../support/http';
import { serve, stowage } from '../support/process';
import { until } from '../support/until';

it('makes one ops key, keeps it private and out of the JSON logs, and uses it again', async () => {
  const env = { STOWAGE_API_KEYS: undefined, STOWAGE_DATA: scratchFolder() };
  const keyFile = join(env.STOWAGE_DATA, 'api-key');
  const first = await serve(env);
  const secret = readFileSync(keyFile, 'utf8').trim();
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  const { code, stdout, stderr } = await first.kill('SIGINT');
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).not.toContain(secret);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).message),
  ).toContain(`The ops key is in ${keyFile}`);

  const { api } = await serve(env);
  expect((await api.get('/catalog', { headers: { authorization: `Bearer ${secret}` } })).status).toBe(200);
});

it('refuses a data folder in use, a taken port and a bad catalog, and leaves the running service alone', async () => {
  const { api, data } = await serve();
  const [fresh, catalog] = [join(scratchFolder(), 'data'), join(scratchFolder(), 'catalog.yaml')];
  writeFileSync(catalog, 'items:\n  - { id: a, stackMx: 2 }\n');
  const refusals = await Promise.all([
    stowage(['serve', '--port', '0', '--data', data]),
    stowage(['serve', '--data', scratchFolder()], { STOWAGE_PORT: new URL(api.url).port }),
    stowage(['serve', '--port', '0', '--data', fresh, '--catalog', catalog]),
  ]);
  const messages = [
    'in use by another Stowage process',
    'the port is in use',
    'catalog.yaml:2: items[0].stackMx',
  ];
  expect(refusals).toMatchObject(
    messages.map((message) => ({ code: 1, stderr: expect.stringContaining(message) })),
  );
  expect([existsSync(fresh), existsSync(join(data, 'service.json'))]).toEqual([false, true]);
  expect((await api.create('ada')).status).toBe(201);
});

it('answers a request that is in progress when it is told to stop', async () => {
  const { api, child, output, ended } = await serve();
  const headers = { authorization: `Bearer ${SECRETS.backend}`, expect: '100-continue' };
  const sending = request(`${api.url}/game/inventories/ada`, { method: 'PUT', headers });
  await once(sending, 'continue');
  child.kill('SIGTERM');
  await until(() => output.stdout.includes('Stopping'));
  const [response] = await once(sending.end('{"type":"player"}'), 'response');
  response.resume();
  expect([response.statusCode, (await ended).code]).toEqual([201, 0]);
});

it('does not ask for the body of a request that it refuses', async () => {
  const { api } = await serve();
  const headers = { expect: '100-continue' };
  const sending = request(`${api.url}/game/inventories/ada`, { method: 'PUT', headers });
  const asked = once(sending, 'continue').then(() => 'continue');
  const answered = once(sending, 'response').then(([{ statusCode }]) => statusCode);
  expect(await Promise.race([asked, answered])).toBe(401);
  sending.destroy();
});

const VALID = {
  host: '127.0.0.1',
  port: '0',
  data: 'data',
  store: 'embedded',
  namespace: 'stowage',
  cacheMb: '1',
};

it.each([
  [{ port: '70000' }, 'STOWAGE_PORT (--port) must be a port number'],
  [{ port: '' }, 'STOWAGE_PORT'],
  [{ host: 'http://here' }, 'STOWAGE_HOST'],
  [{ store: 'postgres://user:hunter2@host' }, 'STOWAGE_STORE'],
  [{ namespace: 'My-Game' }, 'STOWAGE_NAMESPACE'],
  [{ cacheMb: '1g' }, 'STOWAGE_CACHE_MB (--cache-mb)'],
  [{ data: '' }, 'STOWAGE_DATA'],
  [{ apiKeys: '' }, 'STOWAGE_API_KEYS'],
  [{ apiKeys: 'game:backend:hunter2' }, 'key 1 has a secret shorter than 24'],
  [{ apiKeys: `game:hunter2:${SECRETS.ops}` }, 'key 1 has a role other than'],
  [{ apiKeys: `a:ops:${SECRETS.ops},hunter2` }, 'key 2 is not of the form'],
  [{ apiKeys: `a:ops:${SECRETS.ops},b:analyst:${SECRETS.ops}` }, 'key 2 repeats the secret'],
])('names what is wrong with %j, and no secret', (setting, message) => {
  const read = () => readConfig({ ...VALID, ...setting });
  expect(read).toThrow(message);
  expect(read).not.toThrow('hunter2');
});

it('closes a connection that has sent nothing as soon as it stops, and waits for one that has', async () => {
  const { api, child, ended } = await serve();
  const open = async () => {
    const socket = connect(new URL(api.url).port, '127.0.0.1').resume();
    await once(socket, 'connect');
    return socket;
  };
  const [unused, busy] = [await open(), await open()];
  busy.write('GET /health/live HTTP/1.1\r\n');
  await api.get('/health/live');
  child.kill('SIGTERM');
  await once(unused, 'close');
  busy.write('Host: stowage\r\n\r\n');
  expect(String(await once(busy, 'data'))).toMatch(/^HTTP\/1.1 200/);
  expect((await ended).code).toBe(0);
});
