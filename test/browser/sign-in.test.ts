import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, add } from '../api/helpers';
import { SECRETS } from '../support/http';
import { serve } from '../support/process';
import { startService } from '../support/service';
import {
  button,
  cell,
  eventually,
  expectText,
  newTab,
  openConsole,
  playerPage,
  region,
  signIn,
} from './browser';

let api;
beforeAll(async () => {
  api = await startService();
  await accepted(api.create('ada', 'adventurer'));
  await accepted(api.command('ada', [add('arrow', 10)]));
});

it('refuses a wrong key, takes a right one, and goes on to the page that was asked for', async () => {
  const page = await newTab(api, { expected: [401] });
  await page.goto(`/console${playerPage('ada')}`);
  await signIn(page, 'not-a-key-that-anybody-has');
  await expectText(page.getByRole('alert'), 'The key is not known.');
  await signIn(page, SECRETS.analyst);
  await cell(page, 'Slot 0: 10 arrows').waitFor();
  await expectText(page.getByRole('banner'), 'analyst-key analyst');
  expect(page.url()).not.toContain(SECRETS.analyst);
});

it('keeps the key through a reload and in a new tab, in no cookie or local storage, until any tab signs out', async () => {
  const page = await openConsole(api);
  await page.reload();
  await button(page, 'Sign out').waitFor();
  const other = await page.context().newPage();
  await other.goto(`/console${playerPage('ada')}`);
  await cell(other, 'Slot 0: 10 arrows').waitFor();
  expect(await page.context().storageState()).toEqual({ cookies: [], origins: [] });

  await button(other, 'Sign out').click();
  await page.getByLabel('API key').waitFor();
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});

it('signs in by the link in the log of `serve`, again and again, and logs no secret', async () => {
  const { api: served, output, data } = await serve();
  const [link] = /file:\/\/[^"]+/.exec(output.stdout);
  const secrets = [];
  for (let time = 0; time < 2; time++) {
    secrets.push(/ticket=(\w+)/.exec(readFileSync(join(data, 'console.html'), 'utf8'))[1]);
    const page = await newTab(served);
    await page.goto(link);
    await button(page, 'Edit mode').waitFor();
    expect(page.url()).toBe(`${served.url}/console/`);
    secrets.push(await page.evaluate(() => sessionStorage.getItem('stowage.secret')));
  }
  expect(secrets.filter((secret) => (output.stdout + output.stderr).includes(secret))).toEqual([]);
  expect(output.stdout + output.stderr).not.toContain('ticket=');
});

it('signs in by the link that `serve` prints on a terminal', async () => {
  const onTerminal = ['bash', '-c', 'exec script --quiet --flush --command "exec ${*@Q}" /dev/null', 'bash'];
  const { api: served, output, kill } = await serve({ SHELL: '/bin/bash' }, [], onTerminal);
  const printed = /works once, within 10 minutes\): (\S+)\s/;
  await eventually(() => expect(output.stdout).toMatch(printed));
  const page = await newTab(served);
  await page.goto(printed.exec(output.stdout)[1]);
  await expectText(page.getByRole('banner'), 'console ops');
  await page.close();
  await kill('SIGTERM');
});

it('takes a printed link once, even in a tab that is open at the console', async () => {
  const link = api.service.signInLinks.printableLink();
  const first = await newTab(api);
  await first.goto('/console/');
  await first.getByLabel('API key').waitFor();
  await first.goto(link);
  await button(first, 'Edit mode').waitFor();

  const second = await newTab(api, { expected: [401] });
  await second.goto(link);
  await expectText(second.getByRole('alert'), 'This sign-in link has been used, or has lapsed.');
});

it('asks for a key again once the service has dropped it', async () => {
  const own = await startService();
  const page = await openConsole(own, '/commands', { expected: [0, 401, 503] });
  await expectText(region(page, 'Accepted commands'), 'No accepted commands');
  await own.restart({ port: new URL(own.url).port, apiKeys: `other:ops:${'x'.repeat(24)}` });
  await page.getByRole('link', { name: 'Rejections' }).click();
  await expectText(page.getByRole('alert'), 'no longer knows that key');
});

describe('roles', () => {
  const namesOf = (locator) => locator.allInnerTexts();

  it('shows an analyst every page, and nothing that acts', async () => {
    const page = await openConsole(api, playerPage('ada'), { as: 'analyst' });
    await cell(page, 'Slot 0: 10 arrows').click();
    await page.getByRole('option', { name: /Got 10 arrows/ }).click();
    await expectText(region(page, 'Event'), 'ada got 10 arrows');
    expect(await namesOf(page.getByRole('navigation').getByRole('link'))).toHaveLength(5);
    expect((await namesOf(page.getByRole('button'))).join()).not.toMatch(
      /Edit|Grant|Freeze|Revert|Split|Drop/,
    );
  });

  it('shows a backend key no audit, and asks for nothing that it would be refused', async () => {
    const page = await openConsole(api, '', { as: 'backend' });
    await expectText(region(page, 'Live feed'), 'Events appear here');
    await page.getByRole('combobox', { name: 'Search' }).fill('ada');
    await page.keyboard.press('Enter');
    await cell(page, 'Slot 0: 10 arrows').click();
    await region(page, 'Selected stack').waitFor();
    expect((await namesOf(page.getByRole('link'))).map((name) => name.trim())).toEqual([
      'Stowage',
      'Overview',
    ]);
    expect(await button(page, 'Edit mode').count()).toBe(0);
    await page.goto('/console/rejections');
    await expectText(page.getByRole('main'), 'needs an analyst or ops key');
  });
});
