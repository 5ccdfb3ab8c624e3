import { chromium } from 'playwright-core';
import { onCleanup } from '../support/cleanup';
import { SECRETS } from '../support/http';
import { launchOptions } from './chromium';

let browser;
let complaints;

beforeAll(async () => {
  browser = await chromium.launch(launchOptions());
  onCleanup(() => browser.close());
});

beforeEach(() => {
  complaints = [];
});

// So every test also shows that its pages broke no policy, threw nothing and loaded nothing from elsewhere.
afterEach(() => expect(complaints).toEqual([]));

/** A fresh browser profile with one tab. `expected` are the statuses of errors that the test provokes; 0 is a lost connection. */
export async function newTab(service, { expected = [], ...options } = {}) {
  const context = await browser.newContext({
    baseURL: service.url,
    viewport: { width: 1440, height: 900 },
    ...options,
  });
  onCleanup(() => context.close());
  // A page takes a moment to start or stop intercepting, and a request made then slips past a new route. So it never stops.
  await context.route('**/no-such-request', (route) => route.abort());
  const found = complaints;
  context.on('weberror', (error) => found.push(error.error().stack));
  context.on('dialog', (dialog) => found.push(`A script ran: ${dialog.message()}`));
  context.on('request', (request) => {
    const url = request.url();
    if (!url.startsWith(`${service.url}/`) && !url.startsWith('file:')) found.push(`It asked for ${url}`);
  });
  // Chromium reports each violation of the content security policy here.
  context.on('console', (message) => {
    const failure = /^Failed to load resource: (?:.*status of (\d+)|net::)/.exec(message.text());
    if (!failure || !expected.includes(Number(failure[1] ?? 0))) found.push(message.text());
  });
  return context.newPage();
}

export async function signIn(page, secret) {
  await page.getByLabel('API key').fill(secret);
  await page.keyboard.press('Enter');
}

/** Opens a page of the console, signing in on the way as a person would. */
export async function openConsole(service, path = '', { as = 'ops', ...options } = {}) {
  const page = await newTab(service, options);
  await page.goto(`/console${path}`);
  await signIn(page, service.secret ?? SECRETS[as]);
  await page.getByRole('navigation', { name: 'Sections' }).waitFor();
  return page;
}

export const playerPage = (id) => `/player?id=${encodeURIComponent(id)}`;
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const cell = (page, name) => page.getByRole('gridcell', { name, exact: true });
export const parameter = (page, name) => new URL(page.url()).searchParams.get(name);

const PATIENCE_MS = 30_000;

/** Runs a check until it passes, and fails with its last complaint if it never does. */
export async function eventually(check) {
  for (const end = performance.now() + PATIENCE_MS; ;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > end) throw error;
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
  }
}

export function expectText(locator, text) {
  return eventually(async () => expect((await locator.innerText()).replace(/\s+/g, ' ')).toMatch(text));
}

/** The filled slots of a grid, as a screen reader names them. */
export function expectSlots(page, grid, labels) {
  const cells = page.getByRole('grid', { name: grid, exact: true }).getByRole('gridcell');
  return eventually(async () => {
    const all = await cells.evaluateAll((each) => each.map((slot) => slot.getAttribute('aria-label')));
    expect(all).not.toEqual([]);
    expect(all.filter((label) => !label.endsWith(': empty'))).toEqual(labels);
  });
}
