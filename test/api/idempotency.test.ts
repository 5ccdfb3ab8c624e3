import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { inventoryPath } from '../support/http';
import { startService } from '../support/service';
import { accepted, add, credit, debit, expectMalformed, expectProblem, gold, inParallel } from './helpers';
import { outcomeOf, pay, recordsOf, starterWith, stocked, tally } from './helpers';

let api;
beforeAll(async () => {
  api = await startService();
});

const lookUp = (id, key) => api.get(`${inventoryPath(id)}/commands/${encodeURIComponent(key)}`);

function expectRepeat(again, { status, body }) {
  expect([again.status, again.headers['idempotent-replayed'], again.body]).toEqual([status, 'true', body]);
}

async function restartWithoutSnapshots() {
  await api.stop();
  const files = readdirSync(api.settings.data).filter((name) => name.startsWith('snapshots.sqlite'));
  expect(files).not.toEqual([]);
  for (const name of files) rmSync(join(api.settings.data, name));
  await api.start();
}

describe('a repeated key', () => {
  it('grants once when sent in parallel', async () => {
    const id = await stocked(api);
    const answers = await inParallel(20, () =>
      api.command(id, [credit(500)], { key: 'k', query: '?include=inventory' }),
    );
    const firsts = answers.filter(({ headers }) => !headers['idempotent-replayed']);
    expect(firsts).toHaveLength(1);
    for (const answer of answers) if (answer !== firsts[0]) expectRepeat(answer, firsts[0]);
    expect(await gold(api, id)).toBe(500);
  });

  it('gets its first answer after later commands, a new catalog, a restart and a rebuild', async () => {
    const id = await stocked(api);
    const sends = [
      () => api.command(id, [debit(1)], { key: 'refused' }),
      () => api.command(id, [credit(500), add('gem', 2)], { key: 'granted', query: '?include=inventory' }),
      () =>
        api.command(id, [{ ...debit(1, 'xp'), partial: true }], { key: 'idle', query: '?include=inventory' }),
    ];
    await accepted(api.publish(starterWith({ items: [{ id: 'gem', weight: 1 }] })));
    const firsts = [await sends[0](), await sends[1](), await sends[2]()];
    expect(firsts.map(outcomeOf)).toEqual(['insufficient_funds', 200, 200]);
    expect(firsts[1].body.inventory).toMatchObject({ version: 2, catalogVersion: 2, weight: 2 });
    await accepted(api.command(id, { once: 'receipt', operations: [credit(1, 'xp')] }));

    const changes = [
      // More than are remembered in memory, so that the index is asked.
      () => inParallel(300, () => accepted(api.command(id, [credit(1, 'xp')]))),
      () => accepted(api.publish(starterWith({ items: [{ id: 'gem', name: 'heavy gem', weight: 7 }] }))),
      () => api.restart(),
      restartWithoutSnapshots,
    ];
    for (const change of changes) {
      await change();
      for (const [at, send] of sends.entries()) expectRepeat(await send(), firsts[at]);
      expectProblem(await api.command(id, [credit(501)], { key: 'granted' }), 422, 'key_reused');
      expect(outcomeOf(await api.command(id, { once: 'receipt', operations: [credit(1)] }))).toBe(
        'already_applied',
      );
      expect((await api.inventory(id)).currencies).toEqual({ gold: 500, xp: 301 });
    }
  });

  it('is answered 422 with another command, and stores nothing more', async () => {
    const id = await stocked(api);
    await accepted(api.command(id, [credit(5)], { key: 'k' }));
    for (const other of [[credit(6)], [credit(5), credit(5)], { operations: [credit(5)], cause: 'gift' }]) {
      expectProblem(await api.command(id, other, { key: 'k' }), 422, 'key_reused');
    }
    expect(await recordsOf(api, `inventory-${id}`)).toHaveLength(2);
  });

  it('goes to one of several different commands that race for it', async () => {
    const id = await stocked(api);
    expect(tally(await inParallel(10, (at) => api.command(id, [credit(at + 1)], { key: 'k' })))).toEqual({
      200: 1,
      422: 9,
    });
  });

  it('ignores key order, spacing, the schema version and the caller', async () => {
    const id = await stocked(api);
    const first = await api.command(id, [add('iron', 10, { attributes: { a: 1, b: 2 } })], { key: 'k' });
    const respelt =
      '{ "schemaVersion": 1, "operations": [{"attributes":{"b":2,"a":1.0},"quantity":1e1,"itemId":"iron","op":"add"}] }';
    expectRepeat(await api.command(id, respelt, { key: 'k', as: 'ops' }), first);
  });
});

describe('a key', () => {
  it.each([
    ['loot-1', '"loot-1"'],
    ['a"b\\c', '"a\\"b\\\\c"'],
    ['a/b?c#%', '"a/b?c#%"'],
    ['..', '".."'],
    ['k'.repeat(128), `"${'k'.repeat(128)}"`],
  ])('%s is the same bare, quoted and looked up', async (key, quoted) => {
    const id = await stocked(api);
    const first = await api.command(id, [credit(5)], { key });
    expect(first.body.commandId).toBe(key);
    expectRepeat(await api.command(id, [credit(5)], { key: quoted }), first);
    expectRepeat(await lookUp(id, key), first);
  });

  it.each([null, '', '""', 'two words', 'clé', 'k'.repeat(129), ['one', 'two']].map((key) => [key]))(
    'cannot be %j',
    async (key) => {
      expectMalformed(await api.command(await stocked(api), [credit(5)], { key }), 'Idempotency-Key');
    },
  );

  it('belongs to the inventory in the path alone', async () => {
    const [payer, payee] = [await stocked(api, [credit(5)]), await stocked(api)];
    await accepted(api.command(payer, [pay(5, payee)], { key: 'k' }));
    expectProblem(await lookUp(payee, 'k'), 404, 'not_found');
    await accepted(api.command(payee, [credit(1)], { key: 'k' }));
    expect(await gold(api, payee)).toBe(6);
  });

  it('is kept by a command that changes only another inventory', async () => {
    const [id, other] = [await stocked(api), await stocked(api)];
    const send = () => api.command(id, [{ ...credit(5), inventoryId: other }], { key: 'k' });
    const first = await send();
    expectRepeat(await send(), first);
    expect(await gold(api, other)).toBe(5);
  });

  it('looks a rejection up as it was answered', async () => {
    const id = await stocked(api);
    const first = await api.command(id, [debit(1)], { key: 'k' });
    expectRepeat(await lookUp(id, 'k'), first);
  });
});

describe('a once token', () => {
  it('is used up only by an acceptance', async () => {
    const id = await stocked(api);
    const buy = (key) =>
      api.command(id, { once: 'receipt-77', operations: [debit(5), add('potion')] }, { key });
    expect(outcomeOf(await buy('try-1'))).toBe('insufficient_funds');
    await api.command(id, [credit(50)]);
    const granted = await buy('try-2');
    expect((await buy('try-3')).body).toMatchObject({
      reasonCode: 'already_applied',
      details: { once: 'receipt-77', commandId: 'try-2' },
    });
    expectRepeat(await buy('try-2'), granted);
    expect(await api.quantity(id, 'potion')).toBe(1);
  });

  it('lets one of many racing commands through, in each inventory', async () => {
    const ids = [await stocked(api), await stocked(api)];
    const answers = await inParallel(20, (at) =>
      api.command(ids[at % 2], { once: 'daily', operations: [credit(5)] }),
    );
    expect(tally(answers)).toEqual({ 200: 2, already_applied: 18 });
    expect([await gold(api, ids[0]), await gold(api, ids[1])]).toEqual([5, 5]);
  });
});
