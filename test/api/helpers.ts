import { STARTER_CATALOG } from '../../src/domain/catalog/starter';

export const add = (itemId, quantity = 1, more = {}) => ({ op: 'add', itemId, quantity, ...more });
export const remove = (itemId, quantity = 1) => ({ op: 'remove', itemId, quantity });
export const credit = (amount, currency = 'gold') => ({ op: 'credit', currency, amount });
export const debit = (amount, currency = 'gold') => ({ op: 'debit', currency, amount });
export const pay = (amount, toInventoryId, more = {}) => ({
  op: 'pay',
  currency: 'gold',
  amount,
  toInventoryId,
  ...more,
});
export const give = (itemId, quantity, toInventoryId, more = {}) => ({
  op: 'transfer',
  itemId,
  quantity,
  toInventoryId,
  ...more,
});
export const point = (x, y = 0, z = 0) => ({ x, y, z });

export const inParallel = (count, send) => Promise.all(Array.from({ length: count }, (_, at) => send(at)));

/** The starter catalog with more items, or with other parts. */
export function starterWith({ items = [], ...parts } = {}) {
  return { ...STARTER_CATALOG, items: [...STARTER_CATALOG.items, ...items], ...parts };
}

/** The body of an answer that must be a success. */
export async function accepted(answering) {
  const { status, body } = await answering;
  if (status >= 300) throw new Error(`Expected a success, and got ${status}: ${body.detail}`);
  return body;
}

let made = 0;

/** A new inventory, so that the tests of a file can share a service. Resolves to its id. */
export async function stocked(api, operations = [], { type = 'adventurer', ...more } = {}) {
  const id = `inventory-${(made += 1)}`;
  await accepted(api.create(id, type, more));
  if (operations.length > 0) await accepted(api.command(id, operations));
  return id;
}

export async function gold(api, id) {
  return (await api.inventory(id)).currencies.gold ?? 0;
}

export async function recordsOf(api, stream) {
  return (await api.records()).filter(({ home }) => home === stream);
}

/** The reason code of a rejection, or else the status. */
export const outcomeOf = ({ status, body }) => body.reasonCode ?? status;

export function tally(answers) {
  const counts = {};
  for (const outcome of answers.map(outcomeOf)) counts[outcome] = (counts[outcome] ?? 0) + 1;
  return counts;
}

export function expectProblem({ status, headers, body }, expectedStatus, kind) {
  expect({ status, ...body }).toMatchObject({
    schemaVersion: 1,
    type: `urn:stowage:problem:${kind}`,
    title: expect.any(String),
    status: expectedStatus,
    detail: expect.any(String),
  });
  expect(status).toBe(expectedStatus);
  expect(headers['content-type']).toMatch(/^application\/problem\+json/);
  expect(body).not.toHaveProperty('reasonCode');
}

export function expectMalformed(answer, ...paths) {
  expectProblem(answer, 400, 'malformed');
  expect(answer.body.errors.map(({ path }) => path).sort()).toEqual(paths.sort());
}

/** Each operation of the OpenAPI document. */
export function routesOf({ paths }) {
  return Object.entries(paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      name: `${method.toUpperCase()} ${template}`,
      method: method.toUpperCase(),
      template,
      path: template.replace(/\{\w+\}/g, 'nobody'),
      operation,
    })),
  );
}
