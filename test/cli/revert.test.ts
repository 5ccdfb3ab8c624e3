import { accepted, credit, debit, gold, pay, stocked } from '../api/helpers';
import { stowage } from '../support/process';
import { startService } from '../support/service';

let api;
beforeAll(async () => {
  api = await startService();
});

const CONFIRM = ['--confirm', '--note', 'paid twice'];
const revert = (...args) => stowage(['revert', ...args, '--data', api.settings.data]);
const send = (id, key, reference, ...operations) =>
  accepted(api.command(id, { cause: 'quest', reference, operations }, { key }));

async function reportOf(...args) {
  const { code, stdout } = await revert(...args, '--json');
  return { code, ...JSON.parse(stdout) };
}

it('previews, then undoes the repeats of a reference, and nothing more on a second run', async () => {
  const ids = [await stocked(api), await stocked(api)];
  for (const key of ['a', 'b', 'c']) for (const id of ids) await send(id, key, 'rats', credit(10));
  await send(ids[0], 'other', 'wolves', credit(1));
  const filter = ['--reference', 'rats', '--repeated'];

  const before = await api.records();
  const { code, stdout } = await revert(...filter);
  expect(code).toBe(0);
  expect(stdout).toContain(`${ids[0]} c: ${ids[0]} -10 gold\n`);
  expect(stdout).toContain('Preview, nothing changed: 4 would be reverted');
  expect(await api.records()).toEqual(before);

  expect(await reportOf(...filter, ...CONFIRM)).toMatchObject({ code: 0, confirmed: true, reverted: 4 });
  expect(await reportOf(...filter, ...CONFIRM)).toMatchObject({ code: 0, commands: [] });
  expect([await gold(api, ids[0]), await gold(api, ids[1])]).toEqual([11, 10]);
});

it('sends goods back the way they came, in a preview too, and never matches its own reverts', async () => {
  const [first, second] = [await stocked(api), await stocked(api)];
  await send(first, 'mint', undefined, credit(9, 'xp'));
  await send(first, 'pass', undefined, pay(9, second, { currency: 'xp' }));
  await send(second, 'burn', undefined, debit(9, 'xp'));
  for (const more of [[], CONFIRM])
    expect(await reportOf('--currency', 'xp', ...more)).toMatchObject({ code: 0, reverted: 3 });
  expect(await reportOf('--currency', 'xp', ...CONFIRM)).toMatchObject({ reverted: 0, alreadyReverted: 3 });
  for (const id of [first, second]) expect((await api.inventory(id)).currencies.xp ?? 0).toBe(0);
});

it('goes on past a refusal and exits with 1, as its preview foretold; --partial takes the rest', async () => {
  const id = await stocked(api);
  for (const key of ['a', 'b']) await send(id, key, undefined, credit(10));
  await send(id, 'spend', undefined, debit(5));
  const commands = [
    { commandId: 'none', status: 'refused', reasonCode: 'unknown_command' },
    { commandId: 'a', status: 'reverted', changes: [{ inventoryId: id, currency: 'gold', quantity: -10 }] },
    { commandId: 'b', status: 'refused', reasonCode: 'insufficient_funds' },
  ];
  for (const more of [[], CONFIRM]) {
    const report = await reportOf(id, 'none', 'a', 'b', ...more);
    expect(report).toMatchObject({ code: 1, commands });
  }
  expect(await reportOf(id, 'b', '--partial', ...CONFIRM)).toMatchObject({ code: 0, partlyReverted: 1 });
  expect(await gold(api, id)).toBe(0);
});

it('previews commands that touch more inventories than one command may', async () => {
  const payer = await stocked(api, [credit(99)]);
  for (let n = 0; n < 18; n++) await send(payer, `tip-${n}`, 'tips', pay(1, await stocked(api)));
  expect(await reportOf('--reference', 'tips')).toMatchObject({ code: 0, reverted: 18 });
});

it.each([
  [['ada', ...CONFIRM], /either an inventory and keys, or filters/],
  [['--cause', 'quest', '--confirm'], /needs a --note/],
  [['--reference', '', ...CONFIRM], /reference|No command/],
])('does nothing on %j', async (args, why) => {
  const before = await api.records();
  expect(await revert(...args)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(why) });
  expect(await api.records()).toEqual(before);
});
