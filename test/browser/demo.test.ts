import { readFileSync } from 'node:fs';
import { BAD_BUILD, BROKEN_QUEST, HACKER, LAGGARD } from '../../src/cli/demo/game';
import { scratchFolder } from '../support/cleanup';
import { spawnStowage } from '../support/process';
import { until } from '../support/until';
import { button, eventually, expectText, newTab, openConsole, parameter, region } from './browser';

let demo;
beforeAll(async () => {
  const { output, child } = spawnStowage(['demo', '--port', '0', '--json'], { TMPDIR: scratchFolder() });
  await until(() => output.stdout.endsWith('\n') || child.exitCode !== null);
  demo = JSON.parse(output.stdout);
  demo.secret = readFileSync(demo.keyFile, 'utf8').trim();
  const headers = { authorization: `Bearer ${demo.secret}` };
  await until(async () => (await (await fetch(`${demo.url}/audit/suspects`, { headers })).json()).isCurrent);
}, 120_000);

it("finds the speed hacker in one click from the demo's link, and not the player who lags", async () => {
  const page = await newTab(demo);
  await page.goto(demo.signInLink);
  await expectText(region(page, 'Suspects'), HACKER);
  expect(await region(page, 'Suspects').innerText()).not.toContain(LAGGARD);
  await region(page, 'Suspects').getByRole('link').click();
  await expectText(page.getByRole('heading', { level: 1 }), HACKER);
  await expectText(region(page, 'Event'), /speed_exceeded.*measured [\d.]+ limit [\d.]+ maxSpeed 10/);
  await expectText(region(page, 'Map'), /\d{3} rejected/);
});

it('traces the top reason to the bad build, with its command, evidence and state, in a link that can be shared', async () => {
  const page = await openConsole(demo);
  await region(page, 'Top reasons')
    .getByRole('link', { name: /invalid_item/ })
    .click();
  await expectText(region(page, 'Tags'), new RegExp(`^Tags build:${BAD_BUILD} [\\d.]+% \\d+$`));
  await region(page, 'Zones').getByRole('link', { name: /mines/ }).click();
  await eventually(async () =>
    expect(await page.getByLabel('Zone', { exact: true }).inputValue()).toBe('mines'),
  );
  await page.getByLabel('Cause').fill('loot');
  await page.keyboard.press('Enter');
  // The last of the first page, and then the last of the second.
  const list = page.getByRole('listbox');
  await list.press('End');
  await page.locator('[aria-setsize]:not([aria-setsize="100"])').first().waitFor();
  await list.press('End');
  await expectText(region(page, 'State at that moment'), /held then version \d+ [\d,]+ gold/);
  const seen = await region(page, 'Command').innerText();

  const shared = await openConsole(demo, page.url().split('/console')[1]);
  await expectText(region(shared, 'Evidence'), 'itemId iron_ore');
  expect(await region(shared, 'Command').innerText()).toBe(seen);
  expect(await shared.getByLabel('Cause').inputValue()).toBe('loot');
  await shared.getByRole('link', { name: 'Replay from here' }).click();
  await expectText(region(shared, 'Event'), 'invalid_item');
});

it('has a filter for everything that the API filters rejections by', async () => {
  const { paths } = await (await fetch(`${demo.url}/openapi.json`)).json();
  const names = paths['/audit/rejections'].get.parameters.map(({ name }) => name);
  const page = await openConsole(demo, '/rejections', { expected: [404] });
  const filters = page.getByRole('group', { name: 'Filters' });
  for (const select of await filters.getByRole('combobox').all()) await select.selectOption({ index: 1 });
  for (const input of await filters.getByRole('textbox').all()) await input.fill('x');
  await page.keyboard.press('Enter');
  await page.getByLabel('Order').selectOption('oldest');
  await page.getByLabel('Period').selectOption('ask');
  await page.getByLabel('From').fill('2020-01-01T00:00');
  await page.getByLabel('Until').fill('2020-01-02T00:00');
  const asked = page.waitForRequest(/\/audit\/rejections\?.*to=/);
  await button(page, 'Apply').click();
  const sent = [...new URL((await asked).url()).searchParams.keys()];
  expect(names.filter((name) => !sent.includes(name)).sort()).toEqual(['cursor', 'limit']);
  await expectText(region(page, 'Each rejection'), 'No rejections match.');
  await expectText(region(page, 'Suspects'), 'Nobody broke');
});

it('narrows the period by a drag across a chart', async () => {
  const page = await openConsole(demo, '/rejections');
  const { x, y, width } = await page.locator('.u-over').boundingBox();
  await page.mouse.move(x + width * 0.4, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.6, y + 20, { steps: 4 });
  await page.mouse.up();
  await eventually(() => {
    const minutes = (Date.parse(parameter(page, 'to')) - Date.parse(parameter(page, 'from'))) / 60_000;
    expect([3, 4, 5, 6]).toContain(minutes);
  });
});

it('shows who another speed limit would refuse or clear', async () => {
  const page = await openConsole(demo, '/rejections/what-if');
  await page.getByLabel('Speed').fill('4');
  await page.keyboard.press('Enter');
  await expectText(page.getByRole('row', { name: /^ada/ }), 'accepted speed_exceeded');
  // The focus has stayed in the field.
  await page.keyboard.press('Backspace');
  await page.keyboard.type('100\n');
  await expectText(region(page, 'Players affected'), /affected 1$/);
  await expectText(page.getByRole('row', { name: HACKER }), 'speed_exceeded accepted');
});

it('shows the economy, exports its ledger, and reverts a reward that was paid twice', async () => {
  const page = await openConsole(demo, '/economy');
  await expectText(region(page, 'Sources'), /by cause quest .* loot/);
  await expectText(region(page, 'Sinks'), /by cause repair/);
  await expectText(region(page, 'Top holders'), 'ada');
  await button(page, 'Export').click();
  const download = page.waitForEvent('download');
  await button(page.getByRole('group', { name: 'Ledger' }), 'CSV').click();
  const csv = readFileSync(await (await download).path(), 'utf8');
  expect([csv.includes(BROKEN_QUEST), csv.includes('arrow')]).toEqual([true, false]);
  await page.keyboard.press('Escape');

  await region(page, 'Repeated references').getByRole('link').click();
  await button(page, 'Edit mode').click();
  await page.keyboard.type('paid twice\n');
  await eventually(async () => expect(await button(page, 'Revert…').count()).toBe(5));
  await button(page, 'Revert…').first().click();
  await expectText(page.getByRole('dialog'), 'gold −500');
  await button(page, 'Revert').click();
  await eventually(async () => expect(await button(page, 'Revert…').count()).toBe(4));
});

it('finds an item, a reference and a stack from the one search box', async () => {
  const page = await openConsole(demo, '/player?id=ada&show=goods');
  const search = async (text) => {
    await page.keyboard.press('/');
    await page.keyboard.type(`${text}\n`);
  };
  // At the very start, since she may be a corpse by now.

  await expectText(region(page, 'Timeline'), /\d+ events/);
  await page.getByRole('slider').fill('2');
  await expectText(region(page, 'Inventory'), 'version 2 ');
  await page.getByRole('gridcell', { name: /pouch/ }).click();
  await search(await region(page, 'Selected stack').getByRole('link').innerText());
  await expectText(page.getByRole('table'), /ada Item added \+1 pouch \w+ signup/);
  await search('field stim');
  await eventually(() => expect(parameter(page, 'itemId')).toBe('field_stim_mk0'));
  await search('DRAGON');
  await expectText(page.getByRole('table'), `+500 gold quest ${BROKEN_QUEST}`);
});

it('shows lag and a live feed, which holds still while paused', async () => {
  const page = await openConsole(demo, '?moves=shown');
  const feed = region(page, 'Live feed');
  await expectText(region(page, 'Telemetry lag'), /\d s/);
  await expectText(feed, 'Moved to');
  await button(page, 'Pause').click();
  const held = await feed.getByRole('list').innerText();
  await expectText(feed, /paused, [1-9]\d* new/);
  expect(await feed.getByRole('list').innerText()).toBe(held);
  await button(page, 'Resume').click();
  await eventually(async () => expect(await feed.getByRole('list').innerText()).not.toBe(held));
});

it('shows that it is loading, then an error, and recovers when asked to', async () => {
  const page = await openConsole(demo, '/economy', { expected: [500] });
  let release;
  const isReleased = new Promise((resolve) => (release = resolve));
  await page.route(/\/audit\/commands\?/, async (route) => {
    await isReleased;
    const body = JSON.stringify({ status: 500, detail: 'It broke.' });
    await route.fulfill({ status: 500, contentType: 'application/problem+json', body });
  });
  await page.getByRole('link', { name: 'Commands' }).click();
  await expectText(region(page, 'Accepted commands'), 'Loading…');
  release();
  await expectText(page.getByRole('alert'), 'It broke.');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await expectText(page.getByRole('table'), 'loot');
});

it.each([
  ['light', 'rgb(244, 245, 248)'],
  ['dark', 'rgb(14, 16, 22)'],
])('draws every page in %s mode with no error, and within the window', async (colorScheme, background) => {
  const page = await openConsole(demo, '', { colorScheme });
  const pages = ['', 'players', 'player?id=zoom', 'rejections', 'rejections/what-if?maxSpeed=6', 'economy'];
  for (const path of [...pages, 'economy/stack', 'commands', 'nowhere']) {
    await page.goto(`/console/${path}`);
    await page.getByRole('heading', { level: 1 }).waitFor();
    await eventually(async () => expect(await page.getByText('Loading…').count()).toBe(0));
    const looks = await page.getByRole('main').evaluate((main) => ({
      alerts: main.querySelectorAll('[role=alert]').length,
      overflows: main.scrollWidth > main.clientWidth || main.scrollHeight > main.clientHeight,
      background: getComputedStyle(document.body).backgroundColor,
    }));
    expect([path, looks]).toEqual([path, { alerts: 0, overflows: false, background }]);
  }
});
