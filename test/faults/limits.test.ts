import { once } from 'node:events';
import { connect } from 'node:net';
import { LIMITS } from '../../src/limits';
import {
  accepted,
  add,
  credit,
  gold,
  inParallel,
  outcomeOf,
  pay,
  point,
  starterWith,
  stocked,
} from '../api/helpers';
import { onCleanup } from '../support/cleanup';
import { command, openSocket, postBatch } from '../support/entries';
import { SECRETS } from '../support/http';
import { serve } from '../support/process';
import { until } from '../support/until';
import { note } from './figures';
import { peakMemoryOf } from './trouble';

const MEMORY_CAP_MIB = 1024;
const times = (length, make) => Array.from({ length }, (_, n) => make(n));
const nested = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
let service, api, id, dawdlers;
const tookMs = [];

/** A bare connection. `closed` resolves to all that the service sent. */
async function connection(text = '') {
  const socket = connect(new URL(api.url).port, '127.0.0.1').on('error', () => undefined);
  onCleanup(() => socket.destroy());
  const peer = { socket, received: '' };
  socket.on('data', (data) => (peer.received += data));
  await once(socket, 'connect');
  socket.write(text);
  return Object.assign(peer, {
    closed: new Promise((resolve) => socket.on('close', () => resolve(peer.received))),
  });
}

const head = (route, ...headers) =>
  [`${route} HTTP/1.1`, 'Host: stowage', `Authorization: Bearer ${SECRETS.ops}`, ...headers, '\r\n'].join(
    '\r\n',
  );

/** Sends no more than this, so an answer shows that the service did not wait for the rest. */
async function begun(text) {
  const peer = await connection(text);
  await until(() => peer.received.includes('\r\n') || peer.socket.destroyed);
  peer.socket.destroy();
  return { status: Number(peer.received.split(' ')[1]), body: {} };
}

async function dripping(start) {
  const peer = await connection(start);
  const drip = setInterval(() => peer.socket.write(' '), 500);
  void peer.closed.then(() => clearInterval(drip));
  return peer;
}

beforeAll(async () => {
  service = await serve({ NODE_OPTIONS: '--max-old-space-size=384' });
  ({ api } = service);
  const vault = { id: 'vault', containers: [{ id: 'all', slots: LIMITS.stacksPerInventory }] };
  await accepted(api.publish(starterWith({ inventoryTypes: [...starterWith().inventoryTypes, vault] })));
  id = await stocked(api, [], { type: 'vault' });
  await accepted(api.teleport(id, { target: point(0) }));
  // They take their time while the other tests run.
  dawdlers = {
    silent: await inParallel(200, () => connection()),
    slowHeaders: await inParallel(200, () => dripping('GET /catalog HTTP/1.1\r\nX-Slow: a')),
    slowBody: await inParallel(200, () => dripping(head('POST /game/batch', 'Content-Length: 9000'))),
  };
});

const run = (operations, more = {}) => api.command(id, { operations, ...more });
const withAttributes = (json) =>
  api.command(id, `{"operations":[{"op":"add","itemId":"iron","quantity":1,"attributes":${json}}]}`);
const declaring = (route, bytes) => begun(head(route, 'Idempotency-Key: k', `Content-Length: ${bytes}`));
const putYaml = (body) =>
  api.send('PUT', '/catalog', { body, headers: { 'content-type': 'application/yaml' } });
const bomb = (copy) =>
  [
    'items:',
    '- id: a',
    '  data:',
    '    l0: &l0 { x: x }',
    ...times(14, (n) => `    l${n + 1}: &l${n + 1} ${copy(`*l${n}`)}`),
  ].join('\n');
const type = (containers) => ({ items: [], inventoryTypes: [{ id: 'a', containers }] });

it.each([
  ['a body', () => declaring(`POST /game/inventories/${id}/commands`, LIMITS.commandBytes + 1), 413],
  ['a batch, in bytes', () => declaring('POST /game/batch', LIMITS.batchBytes + 1), 413],
  ['a catalog, in bytes', () => declaring('PUT /catalog', LIMITS.catalogBytes + 1), 413],
  ['a body of a terabyte', () => declaring('POST /game/batch', 2 ** 40), 413],
  [
    'a body of unstated length',
    () =>
      begun(
        `${head('PUT /game/inventories/x', 'Transfer-Encoding: chunked')}ffffffff\r\n${' '.repeat(LIMITS.commandBytes + 1)}`,
      ),
    413,
  ],
  ['the headers', () => begun(head('GET /catalog', `X-Long: ${'a'.repeat(LIMITS.headerBytes)}`)), 431],
  ['a batch, in entries', () => postBatch(api, { commands: Array(LIMITS.batchEntries + 1).fill({}) }), 413],
  ['a batch, by a million entries', () => postBatch(api, { commands: Array(1e6).fill({}) }), 413],
  ['nesting', () => withAttributes(nested(LIMITS.jsonLevels + 1)), 400, /16 levels/],
  ['nesting, by 80,000 levels', () => withAttributes(nested(80_000)), 400, /16 levels/],
  [
    'nesting, in a save',
    () => api.command(id, `{"operations":[{"op":"load","save":${nested(80_000)}}]}`),
    400,
    /levels/,
  ],
  ['nesting, in a batch', () => postBatch(api, `{"commands":${nested(600_000)}}`), 400, /must be a list/],
  ['attributes', () => withAttributes(`{"a":"${'x'.repeat(LIMITS.attributeBytes)}"}`), 400, /4096 bytes/],
  [
    'attributes, by 200,000 values',
    () => withAttributes(`{"a":[${Array(200_000).fill(1)}]}`),
    400,
    /4096 bytes/,
  ],
  ['an id', () => api.create('a'.repeat(LIMITS.idLength + 1)), 400, /128/],
  ['a text', () => run([credit(1)], { reference: 'a'.repeat(LIMITS.textLength + 1) }), 400, /256/],
  [
    'tags',
    () => run([credit(1)], { tags: Object.fromEntries(times(LIMITS.tags + 1, (n) => [n, 'a'])) }),
    400,
    /16/,
  ],
  ['operations', () => run(Array(LIMITS.operations + 1).fill(credit(1))), 400, /200/],
  [
    'inventories in a command',
    () => run(times(LIMITS.inventoriesPerCommand, (n) => pay(1, `${n}`))),
    400,
    /limit is 16/,
  ],
  ['the events of a command', () => run([add('iron_sword', 9000)]), 'command_too_large'],
  ['stacks, by a trillion', () => run([add('pouch', 1e12 / 2)]), 400, /10000/],
  ['an amount', () => run([credit(2 ** 53)]), 'invalid_quantity'],
  ['a weight', () => api.publish({ items: [{ id: 'a', weight: LIMITS.weight + 1 }] }), 400, /weight/],
  [
    'a speed multiplier',
    () => api.move(id, { target: point(1), speedMultiplier: LIMITS.speedMultiplier + 1 }),
    400,
    /1000/,
  ],
  [
    'containers',
    () => api.publish(type(times(LIMITS.containersPerType + 1, (n) => ({ id: `${n}` })))),
    400,
    /64/,
  ],
  [
    'items',
    () => api.publish(starterWith({ items: times(LIMITS.catalogItems, (n) => ({ id: `${n}` })) })),
    400,
    /^items must have at most 50000 entries\.$/,
  ],
  [
    'a catalog, by an alias bomb',
    () => putYaml(bomb((alias) => `[${Array(9).fill(alias)}]`)),
    400,
    /16777216 bytes/,
  ],
  [
    'a catalog, by a bomb of maps',
    () => putYaml(bomb((alias) => `{ ${times(9, (n) => `k${n}: ${alias} `)}}`)),
    400,
    /16777216 bytes/,
  ],
  ['YAML tokens', () => putYaml(`items: ${'['.repeat(LIMITS.yamlTokens)}`), 400, /tokens/],
  ['a page', () => api.get(`/audit/commands?limit=${LIMITS.pageItems + 1}`), 400, /1000/],
  ['a trace', () => api.get(`/audit/stacks/a?depth=${LIMITS.provenanceDepth + 1}`), 400, /20/],
])('refuses input past the limit on %s', async (...[name, send, outcome, detail = /(?:)/]) => {
  const start = performance.now();
  const answer = await send();
  tookMs.push([Math.round(performance.now() - start), name]);
  expect([typeof outcome === 'number' ? answer.status : outcomeOf(answer), answer.body.detail ?? '']).toEqual(
    [outcome, expect.stringMatching(detail)],
  );
});

it('closes a socket on a message that is too large, before it ends', async () => {
  const { socket, closed } = await openSocket(api);
  socket.send('x'.repeat(LIMITS.commandBytes), { fin: false });
  socket.send('x', { fin: false });
  expect(await closed).toBe(1009);
});

it('answers commands while it reads a large catalog in YAML', async () => {
  const yaml = `items:\n${times(15_000, (n) => `- id: item${n}\n  weight: 1\n`).join('')}`;
  let [isRead, answered] = [false, 0];
  const publishing = putYaml(yaml).finally(() => (isRead = true));
  for (; !isRead; answered++) await accepted(api.command(id, [credit(1)]));
  expect((await publishing).status).toBe(409);
  expect(answered).toBeGreaterThan(20);
});

it.each([
  [
    'sockets',
    LIMITS.sockets,
    () =>
      head(
        'GET /game/socket',
        'Connection: Upgrade',
        'Upgrade: websocket',
        'Sec-WebSocket-Version: 13',
        `Sec-WebSocket-Key: ${'A'.repeat(22)}==`,
      ),
  ],
  ['feeds', LIMITS.feeds, () => head('GET /events')],
])('refuses more %s than the limit, until one is closed', async (_, limit, request) => {
  const peers = [];
  while (peers.length < limit) {
    const some = await inParallel(Math.min(100, limit - peers.length), () => connection(request()));
    await until(() => some.every(({ received }) => /^HTTP\/1.1 (101|200)/.test(received)));
    peers.push(...some);
  }
  expect((await begun(request())).status).toBe(503);
  peers[0].socket.destroy();
  await until(async () => (await begun(request())).status !== 503);
});

it.each([
  ['stated', `Content-Length: ${LIMITS.batchBytes}`, ''],
  ['unstated', 'Transfer-Encoding: chunked', `${LIMITS.batchBytes.toString(16)}\r\n`],
])(
  'holds only so many unfinished bodies of %s length, and serves small ones meanwhile',
  async (_, header, start) => {
    const fitting = LIMITS.bodyBytesInProgress / LIMITS.batchBytes;
    const almostAll = Buffer.alloc(LIMITS.batchBytes - 1, ' ');
    const peers = await inParallel(10 * fitting, () => connection(head('POST /game/batch', header) + start));
    for (const { socket } of peers) socket.write(almostAll);
    const refused = () =>
      peers.filter(({ received, socket }) => received.includes(' 503 ') || socket.destroyed);
    await until(() => refused().length >= 9 * fitting);
    await accepted(api.command(id, [credit(1)]));
    // Those that it holds are dropped for their silence.
    if (start === '')
      await Promise.all(peers.filter(({ received }) => received === '').map(({ closed }) => closed));
    else for (const { socket } of peers) socket.destroy();
    const large = `{"commands":[${JSON.stringify(command(id, [credit(1)]))}]}`.padEnd(LIMITS.batchBytes);
    await until(async () => (await postBatch(api, large)).status === 200);
  },
);

it('keeps no room for the body of a GET, which it never reads', async () => {
  const request = head('GET /events', `Content-Length: ${LIMITS.commandBytes}`);
  const peers = await inParallel(LIMITS.bodyBytesInProgress / LIMITS.commandBytes + 1, () =>
    connection(request),
  );
  await until(() => peers.every(({ received }) => received.includes('\r\n')));
  expect(new Set(peers.map(({ received }) => received.split(' ')[1]))).toEqual(new Set(['200']));
});

it('has dropped the connections that were silent or slow, and has stayed within its memory', async () => {
  for (const peers of Object.values(dawdlers))
    for (const { closed } of peers) expect(await closed).toMatch(/^(HTTP\/1.1 408 |$)/);
  const { headers } = await api.get('/health/ready', { headers: { connection: 'keep-alive' } });
  expect(headers['keep-alive']).toBe(`timeout=${LIMITS.idleSeconds}`);
  expect(await gold(api, id)).toBeGreaterThan(0);
  tookMs.sort(([a], [b]) => b - a);
  const slowest = tookMs.slice(0, 5).map(([ms, name]) => `${name} ${ms} ms`);
  note(
    `${tookMs.length} inputs refused in a median ${tookMs[tookMs.length >> 1]?.[0]} ms (${slowest.join('; ')}); at most ${peakMemoryOf(service.child)} MiB`,
  );
  expect(peakMemoryOf(service.child)).toBeLessThan(MEMORY_CAP_MIB);
});
