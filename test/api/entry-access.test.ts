import { ROLES } from '../../src/api-keys';
import { ENTRY, ENTRY_ACCESS } from '../../src/api/entries/entry-shapes';
import { OPERATION } from '../../src/commands/inventory/operation-shapes';
import { CARRIERS, command, create, move, open, postBatch, teleport } from '../support/entries';
import { startService } from '../support/service';
import {
  accepted,
  add,
  credit,
  debit,
  expectProblem,
  give,
  outcomeOf,
  pay,
  point,
  recordsOf,
  remove,
  stocked,
} from './helpers';

// Written out, so that a new kind of entry or operation fails here until someone decides who may send it.
const WRITERS = ['backend', 'ops'];
const ENTRIES = {
  inventory: [command('ada', [credit(1)]), WRITERS],
  create: [create('bob'), WRITERS],
  teleport: [teleport('ada', point(0)), WRITERS],
  move: [move('ada', point(0)), WRITERS],
  open: [open('ada', 'backpack'), ['backend', 'analyst', 'ops']],
};

const FOR_OPS = [
  { op: 'freeze', note: 'chargeback' },
  { op: 'unfreeze', note: 'cleared' },
  { op: 'revert', commandId: 'reward', note: 'paid twice' },
  { op: 'load', save: {}, mode: 'keep' },
];
const FOR_WRITERS = [
  ...[add('iron'), remove('iron'), give('iron', 1, 'bob'), credit(1), debit(1), pay(1, 'bob')],
  ...[undefined, 'strict', 'repair'].map((mode) => ({ op: 'load', save: {}, mode })),
  { op: 'move', stackId: 's', to: { container: 'c' } },
  { op: 'swap', stackId: 's', withStackId: 't' },
  { op: 'split', stackId: 's', quantity: 1 },
  { op: 'merge', stackId: 's', intoStackId: 't' },
  { op: 'equip', stackId: 's' },
  { op: 'unequip', stackId: 's' },
  { op: 'craft', recipeId: 'r' },
  { op: 'setAttributes', stackId: 's', attributes: {} },
  { op: 'resize', container: 'c', slots: 1 },
  { op: 'create', inventoryId: 'cy', type: 'player' },
  { op: 'reset' },
];

let api;
beforeAll(async () => {
  api = await startService();
  await accepted(api.create('ada', 'adventurer'));
  await accepted(api.teleport('ada', { target: point(0) }));
});

it('has a declared role for every kind of entry', () => {
  expect(Object.keys(ENTRY_ACCESS).sort()).toEqual([...ENTRY.tags].sort());
  expect(Object.keys(ENTRIES).sort()).toEqual([...ENTRY.tags].sort());
  expect(new Set([...FOR_OPS, ...FOR_WRITERS].map(({ op }) => op))).toEqual(new Set(OPERATION.tags));
});

it('lets no batch in from an analyst, even one that only reads', async () => {
  expectProblem(await postBatch(api, { commands: [ENTRIES.open[0]] }, { as: 'analyst' }), 403, 'forbidden');
});

describe.each([
  ['batch', WRITERS],
  ['socket', ROLES],
])('in a %s', (carrier, senders) => {
  const send = (entries, as) => CARRIERS[carrier](api, entries, { as });
  const statuses = async (entries, as) => (await send(entries, as)).map(({ status }) => status);

  it.each(senders)('%s can send the kinds of entry that its role allows, and no other', async (as) => {
    const kinds = Object.values(ENTRIES);
    const found = await statuses(
      kinds.map(([entry]) => entry),
      as,
    );
    expect(found.map((status) => (status === 201 ? 200 : status))).toEqual(
      kinds.map(([, roles]) => (roles.includes(as) ? 200 : 403)),
    );
  });

  it.each(senders)('%s can send the operations that its role allows, and no other', async (as) => {
    const id = await stocked(api);
    const answers = await send(
      [...FOR_WRITERS, ...FOR_OPS].map((operation) => command(id, [operation])),
      as,
    );
    const fateOf = ({ status, body }) => (status === 200 || body.reasonCode ? 'judged' : status);
    expect(answers.map(fateOf)).toEqual([
      ...FOR_WRITERS.map(() => (WRITERS.includes(as) ? 'judged' : 403)),
      ...FOR_OPS.map(() => (as === 'ops' ? 'judged' : 403)),
    ]);
  });

  it.each(FOR_OPS)('a backend has no way round to $op, and its other entries go on', async (operation) => {
    const [id, other] = [await stocked(api), await stocked(api)];
    await api.command(id, [operation], { key: 'by-ops', as: 'ops' });
    const before = await recordsOf(api, `inventory-${id}`);
    const tries = [
      command(id, [credit(1), operation]),
      command(id, [operation], { dryRun: true }),
      command(id, [operation], { commandId: 'by-ops' }),
      command(id, [operation], { actor: id }),
      command(other, [{ ...operation, inventoryId: id }]),
    ];
    const claims = [{ role: 'ops' }, { caller: { name: 'ops', role: 'ops' } }].map((claim) =>
      command(id, [operation], claim),
    );
    expect(await statuses([...tries, ...claims, command(other, [credit(1)])], 'backend')).toEqual([
      ...tries.map(() => 403),
      ...claims.map(() => 400),
      200,
    ]);
    expect(await recordsOf(api, `inventory-${id}`)).toEqual(before);
  });

  it('a backend cannot touch a frozen inventory', async () => {
    const [id, other] = [await stocked(api), await stocked(api, [credit(1)])];
    await accepted(api.command(id, [FOR_OPS[0]], { as: 'ops' }));
    const answers = await send([command(id, [credit(1)]), command(other, [pay(1, id)])], 'backend');
    expect(answers.map(outcomeOf)).toEqual(['inventory_frozen', 'inventory_frozen']);
  });
});
