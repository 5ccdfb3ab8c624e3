import { accepted, add, credit, debit, point, starterWith } from '../api/helpers';
import { startService } from '../support/service';
import {
  button,
  cell,
  eventually,
  expectSlots,
  expectText,
  openConsole,
  parameter,
  playerPage,
  region,
} from './browser';

let api;
let time = Date.now() - 600_000;

beforeAll(async () => {
  api = await startService({ now: () => time });
  const steps = [
    () => api.create('ada', 'adventurer'),
    () => api.command('ada', [add('arrow', 5)]),
    () => api.command('ada', [add('arrow', 7), credit(30)], { key: 'loot' }),
    () => api.teleport('ada', { target: point(0), zone: 'forest' }),
    () => api.move('ada', { target: point(5) }),
    () => api.move('ada', { target: point(50) }),
    () => api.command('ada', [{ op: 'remove', itemId: 'arrow', quantity: 12 }]),
    () => api.command('ada', [debit(99)]),
    () =>
      api.command('ada', [
        { ...add('pouch'), as: 'bag' },
        { ...add('potion', 2), to: { container: '@bag' } },
      ]),
  ];
  for (const step of steps) {
    time += 1000;
    await step();
  }
});

async function openAda(query = '') {
  const page = await openConsole(api, playerPage('ada') + query);
  await expectText(region(page, 'Timeline'), /\d+ events/);
  return { page, slider: page.getByRole('slider', { name: 'Time' }) };
}

it('replays the history as the slider moves, and marks what each event changed', async () => {
  const { page, slider } = await openAda();
  await expectSlots(page, 'backpack', ['Slot 0: pouch']);

  await slider.press('Home');
  await expectSlots(page, 'backpack', []);
  await slider.press('ArrowRight');
  await expectText(cell(page, 'Slot 0: 5 arrows'), '5 arrows +5');
  expect(await cell(page, 'Slot 0: 5 arrows').locator('img').getAttribute('src')).not.toContain('bundle');

  await slider.press('ArrowRight');
  await expectText(cell(page, 'Slot 0: 12 arrows'), '12 arrows +7');
  expect(await cell(page, 'Slot 0: 12 arrows').locator('img').getAttribute('src')).toContain('arrow-bundle');
  await expectText(page.getByRole('list', { name: 'Currencies' }), '30 gold +30');
  await expectText(page.getByRole('option', { selected: true, name: /Got/ }), 'Got 7 arrows');

  // By pointer, to the eighth of its twelve stops.
  const { x, y, width } = await slider.boundingBox();
  await page.mouse.move(x + (width * 2) / 11, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + (width * 7) / 11, y + 20, { steps: 8 });
  await page.mouse.up();
  await expectText(cell(page, 'Slot 0: empty'), '−12');
  await expectText(region(page, 'Event'), 'ada lost 12 arrows');

  await button(page, 'Back to now').click();
  await expectSlots(page, 'backpack', ['Slot 0: pouch']);
  await eventually(() => expect(parameter(page, 'at')).toBeNull());
});

it('plays from the start to the present, and then stays stopped', async () => {
  const { page } = await openAda();
  await page.clock.pauseAt(Date.now() + 60_000);
  await button(page, 'Play').click();
  await expectText(region(page, 'Event'), 'ada was created');
  await page.clock.resume();
  await expectText(region(page, 'Replay'), 'Now following live');
  await page.getByRole('option', { name: /Got 5 arrows/ }).click();
  await expectText(region(page, 'Event'), 'ada got 5 arrows');
  expect(await button(page, 'Pause').count()).toBe(0);
});

it('keeps the filter and the slider in the URL, to the very event of a millisecond', async () => {
  const { page } = await openAda();
  await button(page, 'Inventory').click();
  await page.getByRole('option', { name: /Got 7 arrows/ }).click();
  await eventually(() => expect(parameter(page, 'step')).toBe('0'));

  const shared = await openConsole(api, page.url().split('/console')[1], { as: 'analyst' });
  await expectText(region(shared, 'Event'), 'ada got 7 arrows');
  await expectText(region(shared, 'Timeline'), '8 events');
  await expectSlots(shared, 'backpack', ['Slot 0: 12 arrows']);
});

it('draws the path, the teleport and the rejected move, and follows the slider', async () => {
  const { page } = await openAda();
  const map = region(page, 'Map');
  await expectText(map, /forest \(5, 0, 0\).*1 move 1 teleport 1 rejected/);
  const hasRed = (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, at) => at % 4 === 0 && red > 200 && data[at + 1] < 120);
  };
  await eventually(async () => expect(await map.getByRole('img').evaluate(hasRed)).toBe(true));
  await page.getByRole('option', { name: /Appeared at/ }).click();
  await expectText(map, 'forest (0, 0, 0)');
});

it('opens a bag in a window that can be moved, shared and closed by keyboard', async () => {
  const { page } = await openAda();
  await page.getByRole('grid', { name: 'backpack' }).press('Enter');
  await expectSlots(page, 'Inside pouch', ['Slot 0: 2 potions']);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor();

  await page.reload();
  const title = page.getByRole('dialog').getByRole('heading');
  const before = await title.boundingBox();
  await page.mouse.move(before.x + 5, before.y + 5);
  await page.mouse.down();
  await page.mouse.move(before.x + 205, before.y - 95, { steps: 4 });
  await page.mouse.up();
  await eventually(async () => {
    const after = await title.boundingBox();
    expect([after.x - before.x, after.y - before.y].map(Math.round)).toEqual([200, -100]);
  });
});

it('follows what happens while the page is open', async () => {
  await accepted(api.create('bo', 'adventurer'));
  const page = await openConsole(api, playerPage('bo'));
  await expectText(region(page, 'Timeline'), '1 event');
  await accepted(api.command('bo', [add('iron', 2)]));
  await expectSlots(page, 'backpack', ['Slot 0: 2 iron']);
  await expectText(region(page, 'Timeline'), /2 events.*Got 2 iron/);
});

it.each(['<img src=x onerror=alert(1)>', 'a/b?c=d#e&f', '__proto__', 'Zoë', '100%41 +'])(
  'finds, links and shows a player named %s as that text',
  async (id) => {
    await accepted(api.create(id, 'adventurer'));
    const labels = { cause: id, reference: id, tags: { [id]: id } };
    await accepted(
      api.command(id, { ...labels, operations: [{ ...add('iron'), attributes: { [id]: id } }] }),
    );
    await accepted(api.teleport(id, { target: point(0), zone: id }));
    await api.move(id, { target: point(99) });

    const page = await openConsole(api);
    await page.keyboard.press('/');
    await page.keyboard.insertText(id);
    await page.keyboard.press('Enter');
    await cell(page, 'Slot 0: iron').click();
    await expectText(region(page, 'Selected stack'), `${id} ${id}`);
    await page.reload();
    await expectText(page.getByRole('heading', { level: 1 }), id);
    expect([await page.title(), parameter(page, 'id')]).toEqual([`${id} · Stowage`, id]);

    await page.getByRole('link', { name: 'Their rejections' }).click();
    await page.getByRole('option').filter({ hasText: id }).click();
    await expectText(region(page, 'State at that moment'), `${id} (0, 0, 0)`);
    await page.goBack();
    await page.getByRole('link', { name: 'Their commands' }).click();
    await expectText(page.getByRole('table'), `${id} +1 iron ${id} ${id} ${id}:${id}`);
    expect(await page.locator('main img').count()).toBe(0);
  },
);

it('opens a player by exact id while the search has not caught up with them', async () => {
  const page = await openConsole(api);
  const json = { items: [], next: null, isCurrent: false };
  await page.route(/\/audit\/search\?/, (route) => route.fulfill({ json }));
  await page.getByRole('combobox', { name: 'Search' }).fill('ada');
  await page.keyboard.press('Enter');
  await expectSlots(page, 'backpack', ['Slot 0: pouch']);
});

it('says so when there is no such player', async () => {
  const page = await openConsole(api, playerPage('nobody'), { expected: [404] });
  await expectText(page.getByRole('main'), 'There is no player or inventory with this id.');
});

it('draws only the slots and events in view of 10,000 stacks, as plain tiles where there is no art', async () => {
  const catalog = starterWith({
    items: [{ id: 'odd_relic', name: '<b>relic</b>' }],
    recipes: [],
    inventoryTypes: [{ id: 'vault', containers: [{ id: 'shelves', slots: 10_000 }] }],
  });
  const large = await startService({ catalog });
  await accepted(large.create('vault', 'vault'));
  for (let part = 0; part < 10; part++) await accepted(large.command('vault', [add('odd_relic', 1000)]));

  const page = await openConsole(large, playerPage('vault'));
  await expectText(region(page, 'Timeline'), '10,001 events');
  await page.locator('[aria-posinset="10001"]').waitFor();
  await page.getByRole('grid').press('End');
  await expectText(cell(page, 'Slot 9999: <b>relic</b>'), 'odd relic <b>relic</b>');
  expect(await page.getByRole('gridcell').count()).toBeLessThan(100);
  expect(await page.getByRole('listbox').getByRole('option').count()).toBeLessThan(100);
});
