import * as shapes from '../../src/api/reply-shapes';
import { mistakesIn } from '../../src/validation/parse';
import { startService } from '../support/service';
import { accepted, add, credit, debit, point, routesOf, starterWith } from './helpers';

let api;
let document;
beforeAll(async () => {
  const zones = [{ id: 'trial', enforce: false }];
  api = await startService({
    catalog: starterWith({ movement: { maxHorizontalStep: 10, maxVerticalStep: 1, maxSpeed: null, zones } }),
  });
  document = await accepted(api.get('/openapi.json'));
});

it('resolves every reference, and has no schema that nothing refers to', () => {
  const referred = new Set(JSON.stringify(document).match(/(?<=")#\/[^"]*/g));
  const defined = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
  expect([...referred].sort()).toEqual(defined.sort());
});

it('gives every field a type', () => {
  const untyped = Object.entries(document.components.schemas).flatMap(([name, { properties }]) =>
    Object.entries(properties)
      .filter(([, { type, oneOf, allOf, $ref, items, additionalProperties }]) => {
        if (type === 'object') return !(oneOf ?? allOf ?? additionalProperties);
        return type === 'array' ? !items : !(type ?? oneOf ?? allOf ?? $ref);
      })
      .map(([field]) => `${name}.${field}`),
  );
  expect(untyped).toEqual([]);
});

it('gives a choice of types no single type beside it, which would contradict it', () => {
  const { ItemDefinition, ContainerDefinition, RemoveOperation } = document.components.schemas;
  for (const field of [
    ItemDefinition.properties.equipSlot,
    ContainerDefinition.properties.slots,
    RemoveOperation.properties.attributes,
  ]) {
    expect([field.oneOf.length, field.type]).toEqual([2, undefined]);
  }
});

it('declares the parameters of each path, and names each operation once', () => {
  const routes = routesOf(document);
  for (const { template, operation } of routes) {
    const declared = operation.parameters.filter((each) => each.in === 'path').map(({ name }) => `{${name}}`);
    expect(declared.sort()).toEqual((template.match(/\{\w+\}/g) ?? []).sort());
  }
  expect(new Set(routes.map(({ operation }) => operation.operationId)).size).toBe(routes.length);
});

it('describes the real answers of every route', async () => {
  const ada = '/game/inventories/ada';
  const player = '/game/players/ada';
  const outfit = [
    {
      op: 'load',
      mode: 'repair',
      save: { items: { potion: 12, iron_sword: 1 }, equipped: { weapon: 'iron_sword' } },
    },
    add('pouch'),
    credit(5),
    { op: 'resize', container: 'backpack', slots: 30 },
  ];
  const exchanges = [
    ['live', 200, '/health/live'],
    ['ready', 200, '/health/ready'],
    ['createInventory', 201, ada, { type: 'adventurer', position: point(1) }],
    ['createInventory', 200, ada, { type: 'adventurer', position: point(1) }],
    ['createInventory', 400, ada, { type: 'player' }],
    ['runCommand', 200, `${ada}/commands?include=inventory`, { operations: outfit }, 'k1'],
    ['runCommand', 200, `${ada}/commands?dryRun=true`, { operations: [debit(1)] }],
    ['runCommand', 400, `${ada}/commands`, { operations: [debit(9)] }, 'k2'],
    ['runCommand', 400, `${ada}/commands`, { operations: [debit(1)], expectedVersions: { ada: 9 } }, 'k3'],
    ['runCommand', 422, `${ada}/commands`, { operations: [debit(1)] }, 'k1'],
    ['getCommandOutcome', 200, `${ada}/commands/k1`],
    ['openContainer', 200, `${ada}/containers/worn`],
    ['openContainer', 400, `${ada}/containers/worn?actor=bob`],
    ['teleport', 200, `${player}/teleport`, { target: point(0) }],
    ['move', 400, `${player}/move`, { target: point(99) }],
    ['teleport', 200, `${player}/teleport`, { target: point(0), zone: 'trial' }],
    ['move', 200, `${player}/move`, { target: point(99) }],
    ['getPosition', 200, `${player}/position`],
    ['getCatalog', 200, '/catalog'],
    ['publishCatalog', 400, '/catalog', { items: [{}] }],
    ['publishCatalog', 409, '/catalog', { items: [] }],
    ['publishCatalog', 200, '/catalog?dryRun=true', { items: [] }],
    ['publishCatalog', 200, '/catalog?retire=true', { items: [] }],
    ['getInventory', 200, ada],
    ['getInventory', 404, `${ada}2`],
    ['exportSave', 200, `${ada}/save`],
  ];
  const routes = new Map(routesOf(document).map((route) => [route.operation.operationId, route]));
  expect(new Set(exchanges.map(([name]) => name))).toEqual(new Set(routes.keys()));

  for (const [name, status, path, body, key] of exchanges) {
    const { method, operation } = routes.get(name);
    const answer = await api.send(method, path, { body, headers: key && { 'idempotency-key': key } });
    const { content } = operation.responses[status < 400 ? status : 'default'];
    const shape = shapes[content[answer.headers['content-type'].split(';')[0]].schema.$ref.split('/').at(-1)];
    expect([path, answer.status, mistakesIn(shape, answer.body)]).toEqual([path, status, []]);
  }
});
