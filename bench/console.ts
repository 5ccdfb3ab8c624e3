// How the console holds up with a large inventory and a long history, in headless Chromium: npx tsx console.ts
import { chromium, type Page } from 'playwright-core';
import { Stowage, type Entry } from '../src/client';
import { launchOptions } from '../test/browser/chromium';
import { median } from './contest';
import { OPS_SECRET, seed, startStowage } from './servers';

const EVENTS = 100_000;
const STACKS = 10_000;
const BATCH = 1000;
const FRAMES = 200;

/** A walk with a loot every fifth step, and now and then a step that is refused. */
function stepOf(id: string, step: number): Entry {
  if (step % 5 === 0) {
    const operations = [{ op: 'credit' as const, currency: 'gold', amount: 1 }];
    return { kind: 'inventory', inventoryId: id, operations };
  }
  const [x, z] = [Math.sin(step / 310), Math.sin(step / 437)].map((share) => 500 * share);
  const target = { x: step % 101 === 0 ? x + 90_000 : x, y: 0, z };
  return { kind: 'move', playerId: id, target, speedMultiplier: 1000 };
}

async function live(stowage: Stowage, id: string, events: number): Promise<void> {
  await stowage.teleport(id, { target: { x: 0, y: 0, z: 0 } });
  for (let done = 0; done < events; done += BATCH)
    await stowage.batch(Array.from({ length: BATCH }, (_, at) => stepOf(id, done + at)));
}

/** Runs `step`, a script that is given the frame's number as `n`, before each frame. */
async function frameTimes(page: Page, step: string): Promise<string> {
  const times = await page.evaluate<number[]>(`(async () => {
    const times = [];
    for (let n = 0, last = performance.now(); n < ${FRAMES}; n++) {
      ${step};
      await new Promise(requestAnimationFrame);
      times.push(-last + (last = performance.now()));
    }
    return times.sort((a, b) => a - b);
  })()`);
  return `median ${median(times).toFixed(0)} ms, 95th percentile ${times[FRAMES * 0.95].toFixed(0)} ms`;
}

const scrolling = (role: string): string =>
  `document.querySelector('[role=${role}]').scrollTop = 4000 + n * 40`;
const SCRUBBING = `const slider = document.querySelector('[type=range]');
  slider.valueAsNumber = Math.round(slider.max * (0.2 + 0.7 * n / ${FRAMES}));
  slider.dispatchEvent(new Event('input', { bubbles: true }))`;

async function measure(page: Page, url: string, id: string): Promise<void> {
  let start = performance.now();
  const lap = (what: string): void => console.log(`  ${what}: ${(performance.now() - start).toFixed(0)} ms`);
  await page.goto(`${url}/console/player?id=${id}`);
  await page.getByRole('gridcell').first().waitFor();
  lap('Inventory shown');
  await page.locator('.timeline > header:not(:has(.spinner))', { hasText: 'events' }).waitFor();
  lap(`All ${await page.locator('.timeline > header .muted').innerText()} read`);
  console.log(`  Frames while scrolling the slots: ${await frameTimes(page, scrolling('grid'))}`);
  console.log(`  Frames while scrolling the timeline: ${await frameTimes(page, scrolling('listbox'))}`);
  console.log(`  Frames while scrubbing: ${await frameTimes(page, SCRUBBING)}`);
  await page.waitForTimeout(2000);
  const version = await page.locator('.holdings > header .muted').innerText();
  start = performance.now();
  await page.getByRole('slider').press('PageDown');
  await page.getByText(version, { exact: true }).waitFor({ state: 'detached' });
  lap('A jump shows its state');
}

async function main(): Promise<void> {
  const server = await startStowage();
  const stowage = new Stowage({ url: server.url, apiKey: OPS_SECRET });
  const swords = Array.from({ length: STACKS / BATCH }, () => [
    { op: 'add', itemId: 'sword', quantity: BATCH },
  ]);
  await seed(server, 'small', 1, [[{ op: 'add', itemId: 'sword', quantity: 20 }]]);
  await seed(server, 'large', 1, swords, 'vault');
  await live(stowage, 'small0', EVENTS);
  await live(stowage, 'large0', EVENTS - STACKS);
  while (Object.values(await stowage.call('getLag', {})).some((lag) => lag === null || lag > 1));

  const browser = await chromium.launch(launchOptions());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${server.url}/console`);
  await page.getByLabel('API key').fill(OPS_SECRET);
  await page.keyboard.press('Enter');
  await page.getByRole('search').waitFor();
  for (const [id, stacks] of Object.entries({ small0: 20, large0: STACKS })) {
    console.log(`${stacks} stacks and ${EVENTS} events`);
    await measure(page, server.url, id);
  }
  await browser.close();
  await server.stop();
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
