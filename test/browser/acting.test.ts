import { randomUUID } from 'node:crypto';
import { accepted, add, credit, debit, gold, point, starterWith } from '../api/helpers';
import { startService } from '../support/service';
import { button, cell, expectSlots, expectText, openConsole, playerPage, region } from './browser';

let api;
beforeAll(async () => {
  api = await startService();
});

const at = (slotIndex, operation) => ({ ...operation, to: { container: 'backpack', slotIndex } });

async function startEditing(page) {
  await button(page, 'Edit mode').click();
  await page.getByLabel('Note').fill('ticket 7');
  await page.keyboard.press('Enter');
  await region(page, 'Edit mode').waitFor();
}

/** A new player, after a command with the key `stock`, and their page in edit mode. */
async function editing(operations, options = {}) {
  const id = randomUUID();
  await accepted(api.create(id, 'adventurer'));
  await accepted(api.teleport(id, { target: point(3), zone: id }));
  await accepted(api.command(id, operations, { key: 'stock' }));
  const page = await openConsole(api, playerPage(id), options);
  await page.getByRole('grid', { name: 'backpack' }).waitFor();
  await startEditing(page);
  return { id, page };
}

/** Each end is a slot of the backpack, or a locator. */
async function drag(page, from, to, { shift = false } = {}) {
  const backpack = page.getByRole('grid', { name: 'backpack' }).getByRole('gridcell');
  const [source, target] = [from, to].map((end) => (typeof end === 'number' ? backpack.nth(end) : end));
  const { x, y, width, height } = await target.boundingBox();
  if (shift) await page.keyboard.down('Shift');
  await source.hover();
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 6 });
  await page.locator('.over').waitFor();
  await page.mouse.up();
  await page.keyboard.up('Shift');
  // For a moment after a drag, the library swallows clicks.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 60)));
}

const FAILURE = {
  status: 500,
  contentType: 'application/problem+json',
  body: JSON.stringify({ status: 500, detail: 'The answer was lost.' }),
};

function loseNextAnswer(page) {
  return page.route('**/commands', (route) => route.fetch().then(() => route.fulfill(FAILURE)), { times: 1 });
}

const presentOf = (id) => (url) => url.pathname === `/game/inventories/${id}` && url.search === '';

const lastEvent = async (id) => (await accepted(api.get(`/game/inventories/${id}/events`))).items.at(-1);

it('merges by dragging onto a stack, as a command with a key, a cause and a note', async () => {
  const { id, page } = await editing([at(0, add('arrow', 6)), at(1, add('arrow', 4))]);
  await drag(page, 1, 0);
  await expectSlots(page, 'backpack', ['Slot 0: 10 arrows']);
  expect(await lastEvent(id)).toMatchObject({
    type: 'StackMerged',
    caller: 'ops-key',
    commandId: expect.stringMatching(/^console-/),
    cause: 'support',
    tags: { note: 'ticket 7' },
  });
});

it('asks how many to split on a shift-drag', async () => {
  const { page } = await editing([add('arrow', 10)]);
  await drag(page, 0, 3, { shift: true });
  expect(await page.getByLabel('How many').inputValue()).toBe('5');
  await page.keyboard.type('3\n');
  await expectSlots(page, 'backpack', ['Slot 0: 7 arrows', 'Slot 3: 3 arrows']);
});

it('moves, swaps, equips and fills a bag by dragging', async () => {
  const { id, page } = await editing([add('iron', 2), add('iron_sword'), add('pouch'), add('potion')]);
  await drag(page, 0, 5);
  await cell(page, 'Slot 5: 2 iron').waitFor();
  await drag(page, 5, 1);
  await cell(page, 'Slot 5: iron_sword').waitFor();
  await drag(page, 5, cell(page, 'weapon: empty'));
  await expectSlots(page, 'worn', ['weapon: iron_sword']);
  expect((await lastEvent(id)).type).toBe('ItemEquipped');

  await drag(page, 3, 2);
  await expectSlots(page, 'backpack', ['Slot 1: 2 iron', 'Slot 2: pouch']);
  await cell(page, 'Slot 2: pouch').click();
  await drag(page, 1, page.getByRole('grid', { name: 'Inside pouch' }).getByRole('gridcell').nth(2));
  await expectSlots(page, 'Inside pouch', ['Slot 0: potion', 'Slot 2: 2 iron']);
});

it('drops some on the ground, where the player stands, by dragging out', async () => {
  const { id, page } = await editing([add('arrow', 10)]);
  await drag(page, 0, region(page, 'Map'));
  await expectText(page.getByRole('dialog'), 'It lands at (3, 0, 0)');
  await page.keyboard.type('4\n');
  await expectSlots(page, 'backpack', ['Slot 0: 6 arrows']);
  const { items } = await accepted(api.get(`/game/inventories?near=3,0,0&radius=1&zone=${id}`));
  expect(items).toMatchObject([{ type: 'ground' }]);
  expect(await api.quantity(items[0].inventoryId, 'arrow')).toBe(4);
});

it('shows the reason for a rejection at the slot, or in the dialog', async () => {
  const { page } = await editing([add('arrow', 10)], { expected: [400] });
  await drag(page, 0, cell(page, 'body: empty'));
  await expectText(page.getByRole('alert'), 'slot_mismatch "arrow" cannot be equipped as body.');
  const [slot, alert] = [
    await cell(page, 'body: empty').boundingBox(),
    await page.getByRole('alert').boundingBox(),
  ];
  expect(Math.hypot(alert.x - slot.x, alert.y - slot.y - slot.height)).toBeLessThan(20);
  await expectSlots(page, 'backpack', ['Slot 0: 10 arrows']);

  await button(page, 'Grant…').click();
  await page.getByLabel('Item or currency').selectOption('item:potion');
  await page.getByLabel('How many').fill('10');
  await button(page, 'Grant').click();
  await expectText(page.getByRole('dialog').getByRole('alert'), 'max_owned_exceeded');
  await page.getByLabel('How many').fill('9');
  await button(page, 'Grant').click();
  await expectSlots(page, 'backpack', ['Slot 0: 10 arrows', 'Slot 1: 9 potions']);
});

it('moves, splits and equips by keyboard alone', async () => {
  const { page } = await editing([add('arrow', 10), add('iron_sword')]);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByRole('grid', { name: 'backpack' }).focus();
  await press('Space', 'ArrowRight', 'ArrowRight', 'Space');
  await expectSlots(page, 'backpack', ['Slot 1: iron_sword', 'Slot 2: 10 arrows']);
  await press('Space', 'ArrowRight', 'Shift+Space', '1', 'Enter');
  await expectSlots(page, 'backpack', ['Slot 1: iron_sword', 'Slot 2: 9 arrows', 'Slot 3: arrow']);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await press('Space', 'Escape', 'Home', 'ArrowRight', 'Space', 'Shift+Tab', 'Space');
  await expectSlots(page, 'worn', ['weapon: iron_sword']);
});

it('grants once, though the answer is lost and the grant is sent again', async () => {
  const { id, page } = await editing([credit(1)], { expected: [500] });
  await loseNextAnswer(page);
  await button(page, 'Grant…').click();
  await page.getByLabel('How many').fill('50');
  await button(page, 'Grant').click();
  await expectText(page.getByRole('alert'), 'It may have been applied.');
  // Even from a dialog that has been closed and opened again.
  await button(page, 'Cancel').click();
  await button(page, 'Grant…').click();
  await page.getByLabel('How many').fill('50');
  await button(page, 'Grant').click();
  await expectText(region(page, 'Edit mode'), 'Already done');
  expect(await gold(api, id)).toBe(51);
});

it('warns of a drop that an outage leaves unanswered, and drops once though it is done again', async () => {
  const { id, page } = await editing([add('arrow', 10)], { expected: [500] });
  const dropFour = async () => {
    await page.getByRole('grid', { name: 'backpack' }).press('Delete');
    await expectText(page.getByRole('dialog'), 'It lands at');
    await page.keyboard.type('4');
  };
  await dropFour();
  await loseNextAnswer(page);
  await page.keyboard.press('Enter');
  await expectText(page.getByRole('alert'), 'It may have been applied.');
  await page.route(presentOf(id), (route) => route.fulfill(FAILURE));
  await button(page, 'Try again').waitFor();
  await expectText(region(page, 'Edit mode'), 'No answer, so perhaps done');

  await page.unrouteAll();
  await expectSlots(page, 'backpack', ['Slot 0: 6 arrows']);
  await accepted(api.teleport(id, { target: point(4), zone: id }));
  await button(page, 'Change').click();
  await page.keyboard.type('second try\n');
  await dropFour();
  await page.keyboard.press('Enter');
  await expectText(region(page, 'Edit mode'), 'Already done');
  expect(await api.quantity(id, 'arrow')).toBe(6);
});

it('merges into a stack that is worn', async () => {
  const catalog = starterWith({
    items: [{ id: 'dart', stackMax: 20, equipSlot: 'weapon' }],
    recipes: [],
    inventoryTypes: [
      {
        id: 'thrower',
        containers: [
          { id: 'worn', slots: ['weapon'] },
          { id: 'backpack', slots: 4 },
        ],
      },
    ],
  });
  const own = await startService({ catalog });
  await accepted(own.create('ada', 'thrower'));
  await accepted(
    own.command('ada', [
      { ...add('dart', 5), to: { container: 'worn', slotIndex: 0 } },
      at(0, add('dart', 3)),
    ]),
  );
  const page = await openConsole(own, playerPage('ada'));
  await startEditing(page);
  await drag(page, 0, page.getByRole('gridcell', { name: /^weapon/ }));
  await expectText(region(page, 'Edit mode'), 'Done: merge');
  expect((await own.inventory('ada')).stacks).toMatchObject([{ container: 'worn', quantity: 8 }]);
});

it('offers no revert during a replay, which choosing an event stops', async () => {
  const { page } = await editing([credit(1), credit(2), credit(3)]);
  await page.getByRole('option', { name: /1 gold/ }).click();
  await button(page, 'Revert…').waitFor();
  await page.clock.pauseAt(Date.now() + 60_000);
  await button(page, 'Play').click();
  await button(page, 'Revert…').waitFor({ state: 'detached' });
  await page.getByRole('option', { name: /2 gold/ }).click();
  await button(page, 'Play').waitFor();
  await button(page, 'Revert…').waitFor();
});

it('offers no edit of a past state that is still shown while the present is read', async () => {
  const { id, page } = await editing([add('arrow', 10)]);
  await page.goto(`/console${playerPage(id)}&at=${(await lastEvent(id)).at}`);
  await startEditing(page);
  await accepted(api.command(id, [add('arrow', 5)]));
  await expectSlots(page, 'backpack', ['Slot 0: 10 arrows']);
  const asked = new Promise((resolve) => page.route(presentOf(id), resolve, { times: 1 }));
  await button(page, 'Back to now').click();
  const read = await asked;
  await page.getByRole('grid', { name: 'backpack' }).press('Delete');
  expect([await page.getByRole('dialog').count(), await button(page, 'Grant…').count()]).toEqual([0, 0]);
  await read.continue();
  await button(page, 'Grant…').waitFor();
  await expectSlots(page, 'backpack', ['Slot 0: 15 arrows']);
});

it('freezes and unfreezes', async () => {
  const { id, page } = await editing([credit(1)]);
  await button(page, 'Freeze…').click();
  await button(page, 'Freeze').click();
  await page.getByText('Frozen', { exact: true }).waitFor();
  expect(await lastEvent(id)).toMatchObject({ type: 'InventoryFrozen', data: { note: 'ticket 7' } });
  await button(page, 'Unfreeze…').click();
  await button(page, 'Unfreeze').click();
  await button(page, 'Freeze…').waitFor();
  expect((await api.inventory(id)).frozen).toBe(false);
});

it('reverts a command of the timeline after a preview, and in part only if asked', async () => {
  const { id, page } = await editing([credit(500), add('iron', 3)], { expected: [400] });
  await accepted(api.command(id, [debit(100)]));
  await page.getByRole('option', { name: /Got 3 iron/ }).click();
  await button(page, 'Revert…').click();
  await expectText(page.getByRole('alert'), 'insufficient_funds');
  expect(await button(page, 'Revert').isDisabled()).toBe(true);

  await page.getByRole('checkbox').check();
  await expectText(page.getByRole('dialog'), /gold −400.*undoes 403 of 503/);
  expect(await gold(api, id)).toBe(400);
  await button(page, 'Revert').click();
  await expectText(region(page, 'Replay'), 'Now');
  await expectSlots(page, 'backpack', []);
  expect(await gold(api, id)).toBe(0);
});

it('changes nothing outside edit mode, or in the past', async () => {
  const { id, page } = await editing([add('arrow', 10)]);
  const tryToMove = async () => {
    await cell(page, 'Slot 0: 10 arrows').dragTo(cell(page, 'Slot 1: empty'), { steps: 6 });
    for (const key of ['Home', 'Space', 'ArrowRight', 'Space', 'Home', 'Delete'])
      await page.getByRole('grid', { name: 'backpack' }).press(key);
    expect(await page.getByRole('dialog').count()).toBe(0);
  };
  await page.getByRole('option', { name: /Got 10 arrows/ }).click();
  await expectText(region(page, 'Inventory'), 'go back to now to edit');
  await tryToMove();
  await button(page, 'Back to now').click();
  await button(page, 'Stop editing').click();
  await tryToMove();
  expect((await api.inventory(id)).version).toBe(2);
});
