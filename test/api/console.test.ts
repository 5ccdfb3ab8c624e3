import { mkdirSync, readFileSync, rmdirSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { startService } from '../support/service';
import { until } from '../support/until';
import { accepted, add, credit, expectProblem, point } from './helpers';

let api;
let ahead = 0;
beforeAll(async () => {
  api = await startService({ now: () => Date.now() + ahead });
});

describe('files', () => {
  it.each(['/console', '/console/', '/console/player?id=a%2Fb', '/console/rejections/what-if'])(
    'serves the page at %s with no key, under a strict policy',
    async (path) => {
      const { status, headers, body } = await api.get(path, { as: null });
      expect([status, headers['cache-control']]).toEqual([200, 'no-cache']);
      expect(body).toContain('<div id="root">');
      expect(headers['content-security-policy']).toMatch(/^default-src 'none'.*frame-ancestors 'none'/);
      expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|http|data:/);
    },
  );

  it('serves what the page names, and nothing from outside its folder', async () => {
    const { body } = await api.get('/console', { as: null });
    const [script] = /\/console\/assets\/[^"]+\.js/.exec(body);
    const { status, headers } = await api.get(script, { as: null });
    expect([status, headers['cache-control']]).toEqual([200, expect.stringContaining('immutable')]);
    expectProblem(await api.get('/console/assets/gone.js', { as: null }), 404, 'not_found');
    for (const path of ['../../main.js', '..%2f..%2fmain.js', '%2e%2e/%2e%2e/main.js'])
      expect(JSON.stringify((await api.get(`/console/assets/${path}`, { as: null })).body)).not.toContain(
        'commander',
      );
  });
});

it.each(['backend', 'analyst', 'ops'])('tells a key of role %s who it is', async (role) => {
  expect(await accepted(api.get('/caller', { as: role }))).toEqual({
    schemaVersion: 1,
    name: `${role}-key`,
    role,
  });
});

describe('sign-in links', () => {
  const ticketIn = (text) => /#ticket=(\w+)/.exec(text)[1];
  const page = () => fileURLToPath(api.service.signInLinks.fileLink);
  const printed = () => ticketIn(api.service.signInLinks.printableLink());
  const redeem = (ticket, headers = {}) =>
    api.send('POST', '/caller/ticket', { body: { ticket }, as: null, headers });

  it('gives an ops key for a ticket, once', async () => {
    const ticket = printed();
    const { secret } = await accepted(redeem(ticket));
    const caller = await accepted(api.get('/caller', { headers: { authorization: `Bearer ${secret}` } }));
    expect(caller).toMatchObject({ name: 'console', role: 'ops' });
    expectProblem(await redeem(ticket), 401, 'unauthorized');
  });

  it('takes no ticket for a key, and no guess for a ticket', async () => {
    expectProblem(
      await api.get('/caller', { headers: { authorization: `Bearer ${printed()}` } }),
      401,
      'unauthorized',
    );
    expectProblem(await redeem('0'.repeat(48)), 401, 'unauthorized');
  });

  it.each(['forwarded', 'x-forwarded-for'])(
    'refuses and voids a ticket that came with %s',
    async (header) => {
      const ticket = printed();
      expectProblem(await redeem(ticket, { [header]: 'unknown' }), 401, 'unauthorized');
      expectProblem(await redeem(ticket), 401, 'unauthorized');
    },
  );

  it('lets a printed link lapse, while the private page always holds a fresh one', async () => {
    const [ticket, first] = [printed(), ticketIn(readFileSync(page(), 'utf8'))];
    ahead += 10 * 60_000;
    expectProblem(await redeem(ticket), 401, 'unauthorized');
    await accepted(redeem(first));
    expectProblem(await redeem(first), 401, 'unauthorized');
    await accepted(redeem(ticketIn(readFileSync(page(), 'utf8'))));
    expect(statSync(page()).mode & 0o777).toBe(0o600);
  });

  it('keeps the ticket of the private page good while no new page can be written', async () => {
    const ticket = ticketIn(readFileSync(page(), 'utf8'));
    mkdirSync(`${page()}.new`);
    expect((await redeem(ticket)).status).toBeGreaterThanOrEqual(500);
    rmdirSync(`${page()}.new`);
    await accepted(redeem(ticket));
  });
});

describe('search', () => {
  const found = async (text, more = '') =>
    (await accepted(api.get(`/audit/search?text=${encodeURIComponent(text)}${more}`))).items.map(
      ({ kind, id }) => `${kind} ${id}`,
    );

  let stackId;
  beforeAll(async () => {
    for (const id of ['Zoë', 'zoë-chest', 'old-ZOË', '100%_']) await accepted(api.create(id, 'adventurer'));
    await accepted(api.teleport('Zoë', { target: point(0) }));
    for (const reference of ['zoë:1', 'zoë:2', 'zoë:3'])
      await accepted(api.command('Zoë', { reference, operations: [credit(1)] }));
    await api.command('Zoë', { reference: 'refused-1', operations: [add('nothing')] });
    ({ stackId } = (await accepted(api.command('Zoë', [add('iron')]))).events[0].data);
  });

  it('finds any part in any case, with the kinds taking turns and the closest first', async () => {
    expect(await found('zoë')).toEqual([
      'player Zoë',
      'inventory zoë-chest',
      'reference zoë:1',
      'inventory old-ZOË',
      'reference zoë:2',
      'reference zoë:3',
    ]);
  });

  it('gives the same in pages', async () => {
    const { next } = await accepted(api.get('/audit/search?text=zo&limit=4'));
    expect([...(await found('zo', '&limit=4')), ...(await found('zo', `&cursor=${next}`))]).toEqual(
      await found('zo'),
    );
  });

  it('finds a stack by the start of its id, and the reference of a rejection', async () => {
    expect(await found(stackId.slice(0, 8))).toEqual([`stack ${stackId}`]);
    expect(await found('refused')).toEqual(['reference refused-1']);
  });

  it('takes wildcards and quotes as text', async () => {
    expect([await found('%'), await found('_'), await found("' OR true --")]).toEqual([
      ['inventory 100%_'],
      ['inventory 100%_'],
      [],
    ]);
  });
});

it('tells a lag of 0 once both projections have caught up', async () => {
  await until(async () => {
    const { snapshots, telemetry } = await accepted(api.get('/health/lag'));
    return snapshots === 0 && telemetry === 0;
  });
  expect(await accepted(api.get('/health/lag', { as: 'analyst' }))).toEqual({
    schemaVersion: 1,
    snapshots: 0,
    telemetry: 0,
  });
});
