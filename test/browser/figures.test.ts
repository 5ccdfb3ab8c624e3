import { accepted, credit, starterWith } from '../api/helpers';
import { startService } from '../support/service';
import { button, expectText, openConsole, region } from './browser';

let api;
beforeAll(async () => {
  api = await startService({ catalog: starterWith({ currencies: [{ id: 'gold' }] }) });
  for (const id of ['ada', 'bo', 'cy']) {
    await accepted(api.create(id, 'adventurer'));
    await accepted(api.command(id, [credit(Number.MAX_SAFE_INTEGER)]));
  }
});

it('gives a supply past 2^53 to the last digit, in the chart too', async () => {
  const supply = '27,021,597,764,222,973';
  const page = await openConsole(api, '/economy');
  await expectText(region(page, 'Closing supply'), supply);
  const chart = page.getByRole('img', { name: 'Supply over time' });
  await chart.hover({ position: { x: (await chart.boundingBox()).width - 24, y: 60 } });
  await expectText(region(page, 'Supply'), supply);
});

it('moves "Last 15 minutes" on: by itself on the overview, and elsewhere at a refresh', async () => {
  const page = await openConsole(api, '/commands?last=15m');
  await expectText(page.getByRole('table'), 'ada');
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await button(page, 'Refresh').click();
  await expectText(region(page, 'Accepted commands'), 'No accepted commands');

  await page.clock.setSystemTime(Date.now());
  await page.goto('/console/?last=15m');
  await expectText(region(page, 'Commands'), /^Commands [1-9]/);
  await page.clock.fastForward('01:00:00');
  await expectText(region(page, 'Commands'), /^Commands 0/);
});
