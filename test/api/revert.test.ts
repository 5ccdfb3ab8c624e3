import { runJob } from '../support/maintenance';
import { startService } from '../support/service';
import { accepted, credit, debit, expectProblem, gold, inParallel, outcomeOf, pay } from './helpers';
import { stocked, tally } from './helpers';

let api;
beforeAll(async () => {
  api = await startService();
});

const revert = (commandId, more = {}) => ({ op: 'revert', commandId, note: 'paid twice', ...more });
const asOps = (id, operations, options = {}) => api.command(id, operations, { as: 'ops', ...options });

/** With enough gold that a second revert would find some to take. */
async function overpaid() {
  const id = await stocked(api, [credit(100)]);
  await accepted(api.command(id, [credit(5)], { key: 'quest' }));
  return id;
}

it('is for ops only, even as a dry run', async () => {
  const id = await overpaid();
  for (const query of ['', '?dryRun=true'])
    expectProblem(await api.command(id, [revert('quest')], { query }), 403, 'forbidden');
  expect(await gold(api, id)).toBe(105);
});

it('happens once when reverts race, whichever inventory they address', async () => {
  const [id, other] = [await overpaid(), await stocked(api)];
  const answers = await inParallel(8, (n) =>
    asOps(n % 2 ? id : other, [revert('quest', { inventoryId: id })]),
  );
  expect(tally(answers)).toEqual({ 200: 1, already_reverted: 7 });
  expect(await gold(api, id)).toBe(100);
});

it('is remembered after a restart and a rebuild, though it was addressed to another inventory', async () => {
  const [id, other] = [await overpaid(), await overpaid()];
  await accepted(asOps(other, [revert('quest', { inventoryId: id })], { key: 'undo' }));
  // Past a snapshot, only the index knows of it.
  await accepted(
    api.command(
      id,
      Array(60)
        .fill([credit(1), debit(1)])
        .flat(),
    ),
  );
  for (const forget of [() => api.restart(), () => runJob(api, 'rebuild')]) {
    await forget();
    expect((await asOps(id, [revert('quest')])).body).toMatchObject({
      reasonCode: 'already_reverted',
      details: { revertedBy: 'undo' },
    });
  }
  await accepted(asOps(other, [revert('quest')]));
  expect([await gold(api, id), await gold(api, other)]).toEqual([100, 100]);
});

it('refuses a command that reverts the same one twice, which leaves it revertible', async () => {
  const id = await overpaid();
  const { body } = await asOps(id, [revert('quest'), revert('quest')]);
  expect(body).toMatchObject({ reasonCode: 'already_reverted', operationIndex: 1 });
  await accepted(asOps(id, [revert('quest')]));
  expect(await gold(api, id)).toBe(100);
});

it("knows no command by a key that is unused, rejected, or another inventory's", async () => {
  const [id, payee] = [await overpaid(), await stocked(api)];
  await api.command(id, [debit(999)], { key: 'greed' });
  await accepted(api.command(id, [pay(1, payee)], { key: 'gift' }));
  const answers = [
    await asOps(id, [revert('never')]),
    await asOps(id, [revert('greed')]),
    await asOps(payee, [revert('gift')]),
  ];
  expect(tally(answers)).toEqual({ unknown_command: 3 });
  expect(outcomeOf(await asOps(id, [revert('gift', { inventoryId: 'nobody' })]))).toBe('unknown_inventory');
});

it('uses nothing up in a dry run, and answers both keys as before afterwards', async () => {
  const id = await overpaid();
  const preview = await accepted(asOps(id, [revert('quest')], { query: '?dryRun=true' }));
  expect(await gold(api, id)).toBe(105);
  const done = await accepted(asOps(id, [revert('quest')], { key: 'undo' }));
  expect(done.events).toEqual(preview.events);
  expect(await accepted(asOps(id, [revert('quest')], { key: 'undo' }))).toEqual(done);
  await accepted(api.command(id, [credit(5)], { key: 'quest' }));
  expect(await gold(api, id)).toBe(100);
});

it('takes back from a frozen holder that the revert does not name', async () => {
  const [id, holder] = [await overpaid(), await stocked(api)];
  await accepted(api.command(id, [pay(30, holder)], { key: 'gift' }));
  await accepted(asOps(holder, [{ op: 'freeze', note: 'under review' }]));
  await accepted(asOps(id, [revert('gift')]));
  expect([await gold(api, id), await gold(api, holder)]).toEqual([105, 0]);
  expect((await api.inventory(holder)).frozen).toBe(true);
});
