import { Agent, request } from 'node:http';
import { LIMITS } from '../../src/limits';
import { onCleanup } from '../support/cleanup';
import { CARRIERS, command, create, move, open, postBatch, teleport } from '../support/entries';
import { inventoryPath, SECRETS } from '../support/http';
import { startService } from '../support/service';
import { accepted, add, credit, debit, expectMalformed, expectProblem, give, gold } from './helpers';
import { outcomeOf, pay, point, remove, stocked } from './helpers';

let api;
beforeAll(async () => {
  api = await startService();
});

const plain = ({ status, body }) => ({ status, body });

describe.each(Object.keys(CARRIERS))('on a %s', (name) => {
  const send = (entries, options) => CARRIERS[name](api, entries, options);
  const outcomes = async (entries, options) => (await send(entries, options)).map(outcomeOf);

  it.each([
    ['an acceptance', 200, { operations: [add('iron', 3)], cause: 'loot', schemaVersion: 1 }],
    ['a rejection', 'insufficient_funds', { operations: [debit(1)] }],
    ['a bad field', 400, { operations: [credit('one')] }],
    ['an unknown field', 400, { operations: [{ ...credit(1), colour: 'red' }] }],
    ['another version', 426, { operations: [credit(1)], schemaVersion: 2 }],
    ['an ops operation', 403, { operations: [{ op: 'freeze', note: 'no' }] }],
  ])('answers %s as the single route does', async (_, outcome, body) => {
    const id = await stocked(api);
    const [answer] = await send([command(id, [], { commandId: 'k', ...body })]);
    expect(outcomeOf(answer)).toBe(outcome);
    expect(plain(answer)).toEqual(plain(await api.command(id, body, { key: 'k' })));
  });

  it('shares keys with the single routes', async () => {
    const id = await stocked(api);
    const key = (text) => ({ 'idempotency-key': text });
    const firsts = [
      await api.command(id, [credit(5)], { key: 'a' }),
      await api.teleport(id, { target: point(0) }, key('b')),
      await api.move(id, { target: point(1) }, key('c')),
    ];
    const again = await send([
      command(id, [credit(5)], { commandId: 'a', ref: 0 }),
      teleport(id, point(0), { commandId: 'b' }),
      move(id, point(1), { commandId: 'c' }),
      command(id, [credit(6)], { commandId: 'a' }),
    ]);
    expect(again.slice(0, 3)).toMatchObject(
      firsts.map(({ body }) => ({ status: 200, body, replayed: true })),
    );
    expect(again[3].status).toBe(422);
    expect(await gold(api, id)).toBe(5);
  });

  it('creates, previews, includes and opens', async () => {
    const id = `new-${name}`;
    const answers = await send([
      create(id),
      create(id),
      command(id, [credit(9)], { commandId: undefined, dryRun: true }),
      command(id, [add('iron')], { include: 'inventory' }),
      open(id, 'backpack'),
      open('nobody', 'backpack'),
    ]);
    expect(answers.map(outcomeOf)).toEqual([201, 200, 200, 200, 200, 404]);
    expect(answers[3].body.inventory).toEqual(await api.inventory(id));
    expect(answers[4].body).toEqual(await accepted(api.get(`${inventoryPath(id)}/containers/backpack`)));
    expect(await gold(api, id)).toBe(0);
  });

  it('keeps ops operations from a backend, and every command from an analyst', async () => {
    const id = await stocked(api);
    await accepted(api.command(id, [credit(1)], { key: 'k' }));
    const forOps = [
      { op: 'revert', commandId: 'k', note: 'n' },
      { op: 'freeze', note: 'n' },
      { op: 'unfreeze', note: 'n' },
    ].map((operation) => command(id, [operation]));
    expect(await outcomes(forOps)).toEqual([403, 403, 403]);
    expect(await outcomes(forOps, { as: 'ops' })).toEqual([200, 200, 200]);

    const writes = [command(id, [credit(1)]), create('x'), teleport(id, point(0)), move(id, point(0))];
    if (name === 'batch')
      expectProblem(await postBatch(api, { commands: writes }, { as: 'analyst' }), 403, 'forbidden');
    else
      expect(await outcomes([...writes, open(id, 'worn')], { as: 'analyst' })).toEqual([
        403, 403, 403, 403, 200,
      ]);
    expect(await gold(api, id)).toBe(0);
  });

  it('keeps the order of many commands, across inventories and slices', async () => {
    const [a, b] = [await stocked(api), await stocked(api)];
    const round = (n) => [command(a, [credit(n)]), command(a, [pay(n, b)]), command(b, [debit(n)])];
    const entries = Array.from({ length: 50 }, (_, at) => round(at + 1)).flat();
    expect(await outcomes(entries)).toEqual(entries.map(() => 200));
  });

  it('judges reach from where the moves before it led', async () => {
    const id = await stocked(api);
    const chest = await stocked(api, [add('iron', 9)], { type: 'chest', position: point(8) });
    const take = () => command(chest, [give('iron', 1, id)], { actor: id });
    const look = open(chest, 'contents', { actor: id });
    const entries = [
      teleport(id, point(0)),
      take(),
      move(id, point(8)),
      take(),
      look,
      move(id, point(0)),
      look,
    ];
    expect(await outcomes(entries)).toEqual([200, 'out_of_reach', 200, 200, 200, 200, 'out_of_reach']);
  });

  it('judges a move by the load that the commands before it left', async () => {
    const id = await stocked(api);
    const chest = await stocked(api, [add('iron', 151)], { type: 'chest' });
    const entries = [
      teleport(id, point(0)),
      command(chest, [give('iron', 151, id)]),
      move(id, point(1)),
      command(id, [remove('iron')]),
      move(id, point(1)),
    ];
    expect(await outcomes(entries)).toEqual([200, 200, 'overweight', 200, 200]);
  });

  it('keeps a revert in order, also for the inventories that only its original names', async () => {
    const [a, b] = [await stocked(api, [credit(5)]), await stocked(api)];
    const revert = (commandId) => command(a, [{ op: 'revert', commandId, note: 'n' }]);
    const entries = [command(a, [pay(5, b)], { commandId: 'k' }), revert('k'), command(b, [debit(5)])];
    expect(await outcomes(entries, { as: 'ops' })).toEqual([200, 200, 'insufficient_funds']);

    await accepted(api.command(a, [pay(5, b)], { key: 'l' }));
    const spendFirst = [teleport(b, point(0)), move(b, point(1)), command(b, [debit(5)]), revert('l')];
    expect((await send(spendFirst, { as: 'ops' })).map(({ status }) => status)).toEqual([200, 200, 200, 400]);
  });

  it('fails a bad entry alone', async () => {
    const id = await stocked(api);
    const answers = await send([
      command(id, [credit(1)]),
      { kind: 'dance' },
      { kind: 'constructor' },
      command(id, [credit(1)], { commandId: undefined }),
      command('', [credit(1)]),
      move(id, point(1), { dryRun: true }),
      command(id, [credit(2)]),
    ]);
    const paths = answers.map(({ status, body }) => body.errors?.[0].path ?? status);
    expect(paths).toEqual([200, 'kind', 'kind', 'commandId', 'inventoryId', 'dryRun', 200]);
    expect(await gold(api, id)).toBe(3);
  });
});

describe('a batch', () => {
  it('numbers its results, and echoes refs', async () => {
    const results = await CARRIERS.batch(api, [
      null,
      7,
      [],
      create('r', 'chest', { ref: 'mine' }),
      create('s', 'chest', { ref: {} }),
    ]);
    expect(results.map(({ index, ref, status }) => [index, ref, status])).toEqual([
      [0, undefined, 400],
      [1, undefined, 400],
      [2, undefined, 400],
      [3, 'mine', 201],
      [4, undefined, 400],
    ]);
  });

  it.each([0, 128, 129, LIMITS.batchEntries])('answers each of %i entries', async (length) => {
    const results = await CARRIERS.batch(api, Array(length).fill({}));
    expect(results.map(({ index }) => index)).toEqual([...Array(length).keys()]);
  });

  it('is refused whole if it is too long, of another version, or no batch', async () => {
    const id = await stocked(api);
    const entry = command(id, [credit(1)]);
    expectProblem(
      await postBatch(api, { commands: Array(LIMITS.batchEntries + 1).fill(entry) }),
      413,
      'too_large',
    );
    const headers = { 'content-length': LIMITS.batchBytes + 1 };
    expectProblem(await postBatch(api, '', { headers }), 413, 'too_large');
    expectProblem(
      await postBatch(api, { schemaVersion: 2, commands: [entry] }),
      426,
      'unsupported_schema_version',
    );
    expectMalformed(await postBatch(api, { commands: entry }), 'commands');
    expectMalformed(await postBatch(api, '{"commands":['), '');
    expect(await gold(api, id)).toBe(0);
  });

  it('fails alone an entry that the single route would find too large', async () => {
    const id = await stocked(api);
    const attributes = { text: 'x'.repeat(4000) };
    const large = command(id, Array(150).fill(add('iron', 1, { attributes })));
    expect((await CARRIERS.batch(api, [large, command(id, [credit(1)])])).map(outcomeOf)).toEqual([413, 200]);
  });

  it('is read when its request offers HTTP/2, as Java does, and so is the next on that connection', async () => {
    const id = await stocked(api);
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    onCleanup(() => agent.destroy());
    const headers = {
      authorization: `Bearer ${SECRETS.backend}`,
      'content-type': 'application/json',
      connection: 'Upgrade, HTTP2-Settings',
      upgrade: 'h2c',
      'http2-settings': 'AAEAAEAAAAIAAAAB',
    };
    const post = () =>
      new Promise((resolve, reject) => {
        const sent = request(`${api.url}/game/batch`, { method: 'POST', agent, headers }, (response) =>
          response.resume().on('end', () => resolve([response.statusCode, sent.reusedSocket])),
        );
        sent
          .on('error', reject)
          .end(JSON.stringify({ commands: [command(id, [credit(1)])] }) + ' '.repeat(200_000));
      });
    expect([await post(), await post()]).toEqual([
      [200, false],
      [200, true],
    ]);
    expect(await gold(api, id)).toBe(2);
  });
});
