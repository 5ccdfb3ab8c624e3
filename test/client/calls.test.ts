import { getEventListeners } from 'node:events';
import { inspect } from 'node:util';
import { Stowage, StowageError } from '../../src/client';
import { credit, debit, gold, point, stocked } from '../api/helpers';
import { gatewayTo } from '../cli/helpers';
import { command, teleport } from '../support/entries';
import { SECRETS } from '../support/http';
import { caughtUp } from '../support/maintenance';
import { startService } from '../support/service';
import { until } from '../support/until';
import { answerWith, problem } from './gateway';

let api;
let stowage;
const clientOf = (url, more = {}) => new Stowage({ url, apiKey: SECRETS.ops, ...more });
beforeAll(async () => {
  api = await startService();
  stowage = clientOf(api.url);
});

const grant = { operations: [credit(1)] };
const errorOf = (calling) =>
  calling.then(
    () => 'no error',
    (error) => error,
  );
const epochOf = async (id) => (await stowage.call('getPosition', { id })).epoch;

const FAULTS = {
  drops: (response) => response.destroy(),
  stalls: () => undefined,
  'cuts short': (response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).write('{"a', () => response.destroy()),
  'answers 503 to': (response) => answerWith(response, 503),
  'puts its own page in place of': (response) => response.writeHead(502).end('<h1>Bad gateway</h1>'),
  redirects: (response) =>
    response.writeHead(302, { location: '/', 'content-type': 'application/problem+json' }).end('{}'),
  'switches protocols in place of': (response) =>
    response.socket.write('HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: other\r\n\r\n'),
};

/** Every other answer meets the fault, after the service has acted. */
async function clientBehind(fault) {
  const url = await gatewayTo(api, (count, passOn, response) => (count % 2 ? fault(response) : passOn()));
  return clientOf(url, fault === FAULTS.stalls ? { resendAfterMs: 400 } : {});
}

it.each(Object.keys(FAULTS))('applies each command once behind a gateway that %s replies', async (fault) => {
  const [client, id] = [await clientBehind(FAULTS[fault]), await stocked(api)];
  expect(await client.command(id, grant)).toMatchObject({ ok: true, replayed: true });
  const entries = [command(id, [credit(10)], { commandId: undefined }), teleport(id, point(0))];
  expect(await client.batch(entries)).toMatchObject(entries.map(() => ({ ok: true, replayed: true })));
  expect([await gold(api, id), await epochOf(id)]).toEqual([11, 1]);
});

it('sends a body as it was at the call, though its caller goes on to change it', async () => {
  const [client, id, operation] = [clientOf(api.url), await stocked(api), credit(0)];
  const send = (amount) => client.command(id, { operations: [Object.assign(operation, { amount })] });
  await Promise.all([1, 10, 100].map(send));
  expect(await gold(api, id)).toBe(111);
});

it('applies movement once, also when it is called by its operation id', async () => {
  const [client, id] = [await clientBehind(FAULTS.drops), await stocked(api)];
  const body = { target: point(0) };
  await client.teleport(id, body);
  await client.move(id, body);
  await client.call('teleport', { id, body });
  await client.call('move', { id, body });
  await client.call('runBatch', { body: { commands: [teleport(id, point(0))] } });
  expect(await stowage.call('getPosition', { id })).toMatchObject({ epoch: 3, sequence: 5 });
});

it('sends again only the entries of a batch that got 503', async () => {
  const id = await stocked(api);
  const results = [
    { status: 200, body: { first: true } },
    { status: 503, body: problem(503) },
  ];
  const client = await clientBehind((response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results })),
  );
  const entries = [1, 10].map((amount) => command(id, [credit(amount)], { commandId: undefined }));
  expect(await client.batch(entries)).toMatchObject([
    { body: { first: true } },
    { ok: true, replayed: true },
  ]);
  expect(await gold(api, id)).toBe(11);
});

it('returns a rejection as a value, and throws what no rule judged', async () => {
  const id = await stocked(api);
  const rejection = { ok: false, reasonCode: 'insufficient_funds', replayed: false };
  expect(await stowage.command(id, { operations: [debit(1)] })).toMatchObject(rejection);
  const error = await errorOf(stowage.command('nobody', grant, { key: 'k' }));
  expect(error).toBeInstanceOf(StowageError);
  expect([error.key, error.problem.status, error.isOutcomeUnknown]).toEqual(['k', 404, false]);
  const [rejected, malformed] = await stowage.batch([command(id, [debit(1)]), command(id, [])]);
  expect(rejected).toMatchObject(rejection);
  expect([malformed.problem.status, malformed.isOutcomeUnknown]).toEqual([400, false]);
});

describe('when no answer comes', () => {
  it.each([
    ['its deadline', 'stalls', { deadlineMs: 200 }, () => ({})],
    [
      'its deadline, though an option leaves it undefined',
      'drops',
      { deadlineMs: 200 },
      () => ({ deadlineMs: undefined }),
    ],
    ['its last attempt', 'answers 503 to', { maxAttempts: 2 }, () => ({})],
    ['an abort', 'stalls', { deadlineMs: Infinity }, () => ({ signal: AbortSignal.timeout(100) })],
  ])('gives up at %s, with a key that settles the outcome', async (_, fault, patience, options) => {
    const client = clientOf(
      await gatewayTo(api, (_count, _passOn, response) => FAULTS[fault](response)),
      patience,
    );
    const id = await stocked(api);
    const errors = [
      await errorOf(client.command(id, grant, options())),
      ...(await client.batch([command(id, grant.operations, { commandId: undefined })], options())),
    ];
    expect(errors.map(({ isOutcomeUnknown }) => isOutcomeUnknown)).toEqual([true, true]);
    for (const { key } of errors) await stowage.command(id, grant, { key });
    expect(await gold(api, id)).toBe(2);
  });

  it('does not take the refusal of a second attempt for proof that the first stored nothing', async () => {
    const url = await gatewayTo(api, (count, _, response) =>
      count % 2 ? response.destroy() : answerWith(response, 401),
    );
    const id = await stocked(api);
    const error = await errorOf(clientOf(url).command(id, grant));
    expect([error.problem.status, error.isOutcomeUnknown]).toEqual([401, true]);
    const [entry] = await clientOf(url).batch([command(id, grant.operations, { commandId: 'k' })]);
    expect([entry.key, entry.isOutcomeUnknown]).toEqual(['k', true]);
    expect(await gold(api, id)).toBe(2);

    const stranger = clientOf(api.url, { apiKey: 'unknown' });
    expect((await errorOf(stranger.command(id, grant))).isOutcomeUnknown).toBe(false);
  });
});

it('takes a deadline that is longer than a timer can count', async () => {
  const url = await gatewayTo(api, (_, passOn) => setTimeout(passOn, 20));
  const client = clientOf(url, { deadlineMs: Number.MAX_SAFE_INTEGER, maxAttempts: 1 });
  expect(await client.call('getCatalog', {})).toMatchObject({ version: 1 });
});

it('walks pages', async () => {
  const id = await stocked(api, Array(6).fill(credit(1)));
  const [sizes, balances] = [[], []];
  for await (const { items } of stowage.pages('listInventoryEvents', { id, limit: 3 }))
    sizes.push(items.length);
  for await (const { data } of stowage.list('listInventoryEvents', { id, limit: 3 }))
    balances.push(data.balance);
  expect(sizes).toEqual([3, 3, 1]);
  expect(balances).toEqual([undefined, 1, 2, 3, 4, 5, 6]);
});

it.each(['a/b?c#d', '100%', 'é 😀', '__proto__', '%2e%2e', 'a\\b'])('addresses the id %j', async (id) => {
  await stowage.create(id, { type: 'chest' });
  await stowage.command(id, grant);
  expect(await gold(api, id)).toBe(1);
  expect((await stowage.inventory(id)).currencies).toEqual({ gold: 1 });
});

it.each(['', '.', '..'])('sends nothing for the id %j, which would reach another route', async (id) => {
  await expect(stowage.inventory(id)).rejects.toThrow(RangeError);
});

it.each(['"quoted"', '"', 'a\\"b', '"a\\b"', 'a/b?%', 'a b', ' a', 'a ', 'é', '😀', 'a\n', ''])(
  'treats the key %j alike in a header and in an entry',
  async (key) => {
    const id = await stocked(api);
    const [entry] = await stowage.batch([command(id, grant.operations, { commandId: key })]);
    const single = await stowage.command(id, grant, { key }).catch((error) => error);
    if (entry.ok) expect(single).toEqual({ ...entry, replayed: true });
    else expect(single).toBeInstanceOf(RangeError);
  },
);

it("leaves no listener on the caller's signal", async () => {
  const [client, id] = [await clientBehind(FAULTS.drops), await stocked(api)];
  const { signal } = new AbortController();
  await client.command(id, grant, { signal });
  await errorOf(stowage.inventory('nobody', {}, { signal }));
  await caughtUp(api);
  const download = () => stowage.download('exportLedger', { format: 'csv' }, { signal });
  const whole = await download();
  expect(whole.headers.get('content-disposition')).toMatch(/ledger/);
  expect(await whole.text()).toContain(id);
  await (await download()).body.cancel();
  await until(() => getEventListeners(signal, 'abort').length === 0);
});

it('takes a key as it is read from a file, and never shows it', async () => {
  const client = clientOf(api.url, { apiKey: `${SECRETS.ops}\n` });
  const socket = await client.socket();
  expect((await socket.send(command(await stocked(api), [credit(1)]))).ok).toBe(true);
  socket.close();
  expect(inspect(client, { depth: null })).not.toContain(SECRETS.ops);
  expect(() => clientOf(api.url, { apiKey: 'two words' })).toThrow('apiKey must be');
});
