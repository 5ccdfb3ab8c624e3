import { SECRETS } from '../support/http';
import { startWithRoutes } from '../support/routes';
import { accepted, add, credit, expectProblem, gold, outcomeOf, routesOf, stocked } from './helpers';

const ANYONE = [null, 'backend', 'analyst', 'ops'];
const READERS = ['backend', 'analyst', 'ops'];
const WRITERS = ['backend', 'ops'];
const AUDITORS = ['analyst', 'ops'];

// Written out, so that a new route fails here until someone decides who may use it.
const ALLOWED = {
  'GET /health/live': ANYONE,
  'GET /health/ready': ANYONE,
  'GET /health/lag': AUDITORS,
  'GET /caller': READERS,
  'POST /caller/ticket': ANYONE,
  'GET /catalog': READERS,
  'PUT /catalog': ['ops'],
  'PUT /game/inventories/{id}': WRITERS,
  'POST /game/inventories/{id}/commands': WRITERS,
  'GET /game/inventories/{id}': READERS,
  'GET /game/inventories/{id}/commands/{key}': READERS,
  'GET /game/inventories/{id}/containers/{container}': READERS,
  'GET /game/inventories/{id}/save': READERS,
  'POST /game/players/{id}/teleport': WRITERS,
  'POST /game/players/{id}/move': WRITERS,
  'GET /game/players/{id}/position': READERS,
  'GET /game/players/{id}/history': READERS,
  'GET /game/inventories': READERS,
  'GET /game/inventories/{id}/diff': READERS,
  'GET /game/inventories/{id}/events': READERS,
  'POST /game/batch': WRITERS,
  'GET /game/socket': READERS,
  'GET /events': READERS,
  'GET /metrics': AUDITORS,
  'GET /audit/rejections': AUDITORS,
  'GET /audit/rejections/summary': AUDITORS,
  'GET /audit/commands': AUDITORS,
  'GET /audit/commands/references': AUDITORS,
  'GET /audit/suspects': AUDITORS,
  'GET /audit/search': AUDITORS,
  'POST /audit/what-if': AUDITORS,
  'GET /audit/stacks/{stackId}': AUDITORS,
  'GET /telemetry/economy': AUDITORS,
  'GET /telemetry/holders': AUDITORS,
  'GET /telemetry/export/ledger': AUDITORS,
  'GET /telemetry/export/rejections': AUDITORS,
  'GET /telemetry/export/moves': AUDITORS,
  'POST /admin/rebuild': ['ops'],
  'POST /admin/verify': ['ops'],
  'GET /admin/jobs/{id}': ['ops'],
};

// Plugins register these, so they cannot declare a role. They hold no data, and are for anyone.
const FILES = /^\/(openapi\.json|docs|docs\/.*|console|console\/(assets\/)?\*)$/;

let api;
let routes;
beforeAll(async () => {
  ({ api, routes } = await startWithRoutes());
});

async function rolesAdmittedTo({ method, path }) {
  const admitted = [];
  for (const as of ANYONE) {
    // The feed never ends, so only the head of an admitted request is read.
    const headers = as ? { authorization: `Bearer ${SECRETS[as]}` } : {};
    const { status, body } = await fetch(api.url + path, { method, headers, redirect: 'manual' });
    await body?.cancel();
    if (status !== 401 && status !== 403) admitted.push(as);
    else if (method !== 'HEAD')
      expectProblem(await api.send(method, path, { as }), as ? 403 : 401, as ? 'forbidden' : 'unauthorized');
  }
  return admitted;
}

it('has a declared role on every route that Fastify serves, but for those that only read files', () => {
  const undeclared = routes.filter(({ access, method, template }) => {
    return access === undefined && !(FILES.test(template) && ['GET', 'HEAD'].includes(method));
  });
  expect(undeclared).toEqual([]);
});

it('lets only the right roles into each of them', async () => {
  const [admitted, due] = [{}, { ...ALLOWED }];
  for (const route of routes) {
    const { name, access, template } = route;
    admitted[name] = await rolesAdmittedTo(route);
    if (access === undefined) due[name] = ANYONE;
    else if (route.method === 'HEAD') due[name] = ALLOWED[`GET ${template}`];
  }
  expect(admitted).toEqual(due);
});

it.each(['/events', '/telemetry/export/ledger?format=csv'])('starts no stream for HEAD %s', async (path) => {
  const headers = { authorization: `Bearer ${SECRETS.ops}` };
  expect((await fetch(api.url + path, { method: 'HEAD', headers })).status).toBe(404);
});

it('says in the OpenAPI document which routes need a key', async () => {
  const documented = routesOf(await accepted(api.get('/openapi.json')));
  const needsKey = documented.map(({ name, operation }) => [name, operation.security !== undefined]);
  const due = Object.entries(ALLOWED).map(([name, roles]) => [name, !roles.includes(null)]);
  expect(Object.fromEntries(needsKey)).toEqual(Object.fromEntries(due));
});

it.each(['/health/live', '/health/ready'])('answers %s without a key', async (path) => {
  expect(await api.get(path, { as: null })).toMatchObject({ status: 200, body: { status: 'ok' } });
});

it.each(['/openapi.json', '/docs', '/docs/swagger-ui-init.js', '/docs/swagger-ui.css'])(
  'serves %s without a key',
  async (path) => {
    expect((await api.get(path, { as: null })).status).toBe(200);
  },
);

it.each([
  ['an unknown secret', 'Bearer not-a-secret-that-anyone-has'],
  ['the start of a secret', `Bearer ${SECRETS.ops.slice(0, -1)}`],
  ['a secret in other case', `Bearer ${SECRETS.ops.toUpperCase()}`],
  ['another scheme', `Basic ${SECRETS.ops}`],
  ['no scheme', SECRETS.ops],
  ['no secret', 'Bearer'],
])('refuses %s', async (_, authorization) => {
  const answer = await api.get('/catalog', { headers: { authorization } });
  expectProblem(answer, 401, 'unauthorized');
  expect(answer.headers['www-authenticate']).toBe('Bearer');
});

it('reads the scheme in any case', async () => {
  expect((await api.get('/catalog', { headers: { authorization: `bearer ${SECRETS.ops}` } })).status).toBe(
    200,
  );
});

it.each([
  ['HEAD', '/catalog'],
  ['GET', '/%63atalog'],
  ['GET', '/catalog?wrong=1'],
  ['GET', '/no/such/route'],
])('asks for a key before anything else on %s %s', async (method, path) => {
  const { status } = await fetch(api.url + path, { method });
  expect(status).toBe(401);
});

it.each([
  { op: 'freeze', note: 'chargeback' },
  { op: 'unfreeze', note: 'cleared' },
  { op: 'load', save: {}, mode: 'keep' },
])('keeps $op for ops, even in a dry run, and uses up no key', async (operation) => {
  const id = await stocked(api);
  const operations = [operation, credit(1)];
  expectProblem(await api.command(id, operations, { key: 'k' }), 403, 'forbidden');
  expectProblem(await api.command(id, operations, { query: '?dryRun=true' }), 403, 'forbidden');
  expect((await api.inventory(id)).version).toBe(1);
  expect((await api.command(id, operations, { key: 'k', as: 'ops' })).status).toBe(200);
  expectProblem(await api.command(id, operations, { key: 'k' }), 403, 'forbidden');
});

it('keeps revert for ops, even in a dry run, and uses up no key', async () => {
  const id = await stocked(api);
  await accepted(api.command(id, [credit(5)], { key: 'reward' }));
  const operations = [{ op: 'revert', commandId: 'reward', note: 'paid twice' }];
  for (const as of ['backend', 'analyst']) {
    expectProblem(await api.command(id, operations, { key: 'k', as }), 403, 'forbidden');
    expectProblem(await api.command(id, operations, { query: '?dryRun=true', as }), 403, 'forbidden');
  }
  expect(await gold(api, id)).toBe(5);
  await accepted(api.command(id, operations, { key: 'k', as: 'ops' }));
  expect(await gold(api, id)).toBe(0);
  expectProblem(await api.command(id, operations, { key: 'k' }), 403, 'forbidden');
});

it('lets only ops into a frozen inventory', async () => {
  const id = await stocked(api);
  await accepted(api.command(id, [{ op: 'freeze', note: 'chargeback' }], { as: 'ops' }));
  expect((await api.inventory(id)).frozen).toBe(true);
  expect(outcomeOf(await api.command(id, [add('iron')]))).toBe('inventory_frozen');
  expect(outcomeOf(await api.command(id, [add('iron')], { as: 'ops' }))).toBe(200);
});
