import { connect } from 'node:net';
import { LIMITS } from '../../src/limits';
import { command, openSocket } from '../support/entries';
import { SECRETS } from '../support/http';
import { scrape } from '../support/metrics';
import { startService } from '../support/service';
import { until } from '../support/until';
import { credit, expectMalformed, gold, stocked, tally } from './helpers';

let api;
beforeAll(async () => {
  api = await startService();
});

it.each([
  [426, 'unsupported_schema_version', { query: '?schemaVersion=2' }],
  [400, 'malformed', { query: '?schemaVersion=one' }],
  [401, 'unauthorized', { as: null }],
])('refuses to open with %i', async (status, kind, options) => {
  await expect(openSocket(api, options)).rejects.toMatchObject({
    status,
    body: { type: `urn:stowage:problem:${kind}` },
  });
});

it('tells a plain request that it is a WebSocket', async () => {
  expectMalformed(await api.get('/game/socket'), 'Upgrade');
});

it('answers a frame whose ref cannot be read with a null one, and goes on', async () => {
  const id = await stocked(api);
  const { socket, send, take } = await openSocket(api);
  const entry = command(id, [credit(1)]);
  const frames = [
    '',
    '{',
    'null',
    Buffer.from([0xff]),
    ...[undefined, {}].map((ref) => JSON.stringify({ ...entry, ref })),
  ];
  for (const frame of frames) socket.send(frame);
  expect(await take(frames.length)).toMatchObject(frames.map(() => ({ ref: null, status: 400 })));
  send([command(id, [credit(2)], { ref: 'mine' })]);
  expect(await take(1)).toMatchObject([{ ref: 'mine', status: 200 }]);
  expect(await gold(api, id)).toBe(2);
});

it('closes on a frame that is too large', async () => {
  const { socket, closed } = await openSocket(api);
  socket.send(' '.repeat(LIMITS.commandBytes + 1));
  expect(await closed).toBe(1009);
});

it('forgets a peer that vanishes', async () => {
  const { socket } = await openSocket(api);
  await until(async () => (await scrape(api)).sockets === 1);
  socket.terminate();
  await until(async () => (await scrape(api)).sockets === 0);
});

it('answers all that it has applied before it stops', async () => {
  const id = await stocked(api);
  const [busy, idle] = [await openSocket(api), await openSocket(api)];
  busy.send(Array.from({ length: 1000 }, () => command(id, [credit(1)])));
  await new Promise((resolve) => busy.socket.once('message', resolve));
  await api.restart();
  expect([await busy.closed, await idle.closed]).toEqual([1001, 1001]);
  expect(await gold(api, id)).toBe(tally(busy.answers)[200]);
});

describe('requests sent behind another on one connection', () => {
  const request = (path, more = '') =>
    `GET ${path} HTTP/1.1\r\nHost: stowage\r\nAuthorization: Bearer ${SECRETS.analyst}\r\n${more}\r\n`;
  const send = (text) => {
    const socket = connect(new URL(api.url).port, '127.0.0.1').on('error', () => undefined);
    socket.resume().write(text);
    return socket;
  };

  it('lose only that connection if one asks for a WebSocket', async () => {
    const socket = send(
      request('/events') + request('/game/socket', 'Connection: Upgrade\r\nUpgrade: websocket\r\n'),
    );
    await new Promise((resolve) => socket.once('close', resolve));
    expect((await api.get('/health/ready')).status).toBe(200);
  });

  it('give back their feeds when it closes', async () => {
    const feeds = async () => (await scrape(api)).feeds;
    await until(async () => (await feeds()) === 0);
    const socket = send(request('/events').repeat(3));
    await until(async () => (await feeds()) === 3);
    socket.destroy();
    await until(async () => (await feeds()) === 0);
  });
});
