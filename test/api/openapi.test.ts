import { once } from 'node:events';
import { WebSocket } from 'ws';
import { JobState } from '../../src/api/admin.controller';
import * as auditReplies from '../../src/api/audit-replies';
import { CallerIdentity, ConsoleKey } from '../../src/api/caller.controller';
import { BatchResults, EntryResult } from '../../src/api/entries/entry-shapes';
import { GAME_EVENT } from '../../src/api/event-shapes';
import { EXAMPLES } from '../../src/api/examples';
import { CloudEvent } from '../../src/api/feed.controller';
import * as historyReplies from '../../src/api/history-replies';
import { ProjectionLag } from '../../src/api/lag.controller';
import * as replies from '../../src/api/reply-shapes';
import { REASONS } from '../../src/domain/rejection';
import { mistakesIn } from '../../src/validation/parse';
import { playEveryEvent } from '../support/every-event';
import { SECRETS } from '../support/http';
import { startService } from '../support/service';
import { until } from '../support/until';
import { accepted, add, credit, debit, give, point, routesOf, starterWith } from './helpers';

const shapes = {
  ...replies,
  ...historyReplies,
  ...auditReplies,
  JobState,
  CallerIdentity,
  ConsoleKey,
  ProjectionLag,
  BatchResults,
  EntryResult,
  CloudEvent,
};
const STREAMS = ['followEvents', 'openSocket', 'getMetrics'];
const headers = { authorization: `Bearer ${SECRETS.ops}` };
const EXPORTS = { exportLedger: 'ledger', exportRejections: 'rejections', exportMoves: 'moves' };

let api;
let document;
beforeAll(async () => {
  const zones = [{ id: 'trial', enforce: false }];
  api = await startService({
    catalog: starterWith({ movement: { maxHorizontalStep: 10, maxVerticalStep: 1, maxSpeed: null, zones } }),
  });
  document = await accepted(api.get('/openapi.json'));
});

const shapeOf = ({ schema }) => shapes[schema.$ref.split('/').at(-1)];

it('resolves every reference, and has no schema that nothing refers to', () => {
  const referred = new Set(JSON.stringify(document).match(/(?<=")#\/[^"]*/g));
  const defined = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
  expect([...referred].sort()).toEqual(defined.sort());
});

it('gives every field a type', () => {
  const untyped = Object.entries(document.components.schemas).flatMap(([name, schema]) =>
    // A union or an enumeration has no fields, and is checked as one itself.
    Object.entries(schema.properties ?? { itself: schema })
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

it('leaves a generator nothing to guess: tags have defaults, numbers a width and reasons a name', () => {
  const { AddOperation, BalanceOperation, Point, ReasonCode } = document.components.schemas;
  expect([AddOperation, BalanceOperation].map(({ properties }) => properties.op.default)).toEqual([
    'add',
    undefined,
  ]);
  expect(Point.properties.x.format).toBe('double');
  expect(ReasonCode.enum).toEqual(Object.keys(REASONS));
});

it('has examples of every request body, which succeed in their order', async () => {
  const fresh = await startService();
  // No example of a ticket could succeed.
  const routes = routesOf(document).filter(({ operation }) => operation.requestBody && operation.security);
  expect(routes.map(({ operation }) => operation.operationId).sort()).toEqual(Object.keys(EXAMPLES).sort());
  for (const [id, examples] of Object.entries(EXAMPLES)) {
    const { method, template, operation } = routes.find((route) => route.operation.operationId === id);
    const shown = operation.requestBody.content['application/json'].examples;
    expect(Object.keys(shown)).toEqual(Object.keys(examples));
    for (const [name, { value }] of Object.entries(shown)) {
      const options = { body: value, headers: { 'idempotency-key': name } };
      const answer = await accepted(fresh.send(method, template.replace('{id}', 'ada'), options));
      if (id === 'runBatch') expect(answer.results.filter(({ status }) => status >= 300)).toEqual([]);
    }
  }
});

it('describes an event of every type, as the feed sends it', async () => {
  const game = await playEveryEvent();
  const count = (await game.records()).flatMap(({ events }) => events).length;
  const answer = await fetch(`${game.url}/events?after=start`, { headers });
  const content = document.paths['/events'].get.responses[200].content[answer.headers.get('content-type')];
  let text = '';
  const messages = () => text.match(/(?<=^data: ).*\n/gm) ?? [];
  for await (const chunk of answer.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (messages().length === count) break;
  }
  const events = messages().map((message) => JSON.parse(message));
  expect(new Set(events.map(({ type }) => type))).toEqual(new Set(GAME_EVENT.tags));
  for (const cloudEvent of events) {
    const { subjectId, commandId, caller, actor, cause, reference, tags, catalogVersion, ...event } =
      cloudEvent.data;
    const mistakes = [...mistakesIn(shapeOf(content), cloudEvent), ...mistakesIn(GAME_EVENT, event)];
    expect([event.type, mistakes]).toEqual([event.type, []]);
  }
});

it('describes the frames of the socket', async () => {
  const content = document.paths['/game/socket'].get.responses[101].content['application/json'];
  const socket = new WebSocket(`${api.url}/game/socket`, { headers });
  await once(socket, 'open');
  for (const [frame, ref, status] of [
    [JSON.stringify({ kind: 'open', ref: 'a', inventoryId: 'nobody', container: 'bag' }), 'a', 404],
    ['not JSON', null, 400],
  ]) {
    socket.send(frame);
    const result = JSON.parse((await once(socket, 'message'))[0]);
    expect([result.ref, result.status, mistakesIn(shapeOf(content), result)]).toEqual([ref, status, []]);
  }
  socket.close();
});

it('describes the media type of the metrics', async () => {
  const { status, headers } = await api.get('/metrics');
  expect(Object.keys(document.paths['/metrics'].get.responses[status].content)).toEqual([
    headers['content-type'].split(';')[0],
  ]);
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
  const quest = {
    cause: 'quest',
    reference: 'q1',
    tags: { build: '7' },
    operations: [add('iron', 3), credit(10)],
  };
  const trade = [
    { op: 'craft', recipeId: 'forge_sword' },
    { op: 'create', inventoryId: 'bob', type: 'adventurer' },
    give('iron', 1, 'bob'),
  ];
  const revert = { op: 'revert', commandId: 'k5', note: 'paid twice', partial: true };
  const [, ticket] = api.service.signInLinks.printableLink().split('#ticket=');
  // A path that is a function is given the latest answer of each route.
  const endedJob = (name) => async (latest) => {
    const path = `/admin/jobs/${latest[name].id}`;
    await until(async () => (await accepted(api.get(path))).status === 'done');
    return path;
  };
  const exchanges = [
    ['live', 200, '/health/live'],
    ['ready', 200, '/health/ready'],
    ['getLag', 200, '/health/lag'],
    ['getCaller', 200, '/caller'],
    ['redeemTicket', 200, '/caller/ticket', { ticket }],
    ['redeemTicket', 401, '/caller/ticket', { ticket }],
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
    ['getPosition', 200, `${player}/position?at=2999-01-01T00:00Z`],
    ['runCommand', 200, `${ada}/commands`, quest, 'k4'],
    ['runCommand', 200, `${ada}/commands`, quest, 'k5'],
    ['runCommand', 200, `${ada}/commands`, quest, 'k5b'],
    ['runCommand', 200, `${ada}/commands`, { operations: trade }, 'k6'],
    ['traceStack', 200, ({ runCommand }) => `/audit/stacks/${runCommand.events[0].data.stackId}`],
    ['runCommand', 200, `${ada}/commands`, { operations: [revert] }, 'k7'],
    ['runCommand', 400, `${ada}/commands`, { operations: [revert] }, 'k8'],
    [
      'runBatch',
      200,
      '/game/batch',
      { commands: [{ kind: 'inventory', ref: 1, inventoryId: 'ada', commandId: 'k4', ...quest }, {}] },
    ],
    ['runBatch', 400, '/game/batch', {}],
    ['getInventory', 200, `${ada}?version=2`],
    ['getDifference', 200, `${ada}/diff?from=1`],
    ['listInventoryEvents', 200, `${ada}/events`],
    ['listPlayerHistory', 200, `${player}/history`],
    ['findNearby', 200, '/game/inventories?near=0,0,0&radius=5'],
    ['listRejections', 200, '/audit/rejections'],
    ['listRejections', 200, '/audit/rejections?limit=1'],
    ['summariseRejections', 200, '/audit/rejections/summary'],
    [
      'summariseRejections',
      200,
      '/audit/rejections/summary?groupBy=subject,zone,catalogVersion,tag&interval=day',
    ],
    ['listCommands', 200, '/audit/commands'],
    ['listRepeatedReferences', 200, '/audit/commands/references'],
    ['listSuspects', 200, '/audit/suspects'],
    ['search', 200, '/audit/search?text=ad'],
    ['teleport', 200, '/game/players/bob/teleport', { target: point(0) }],
    ['listSuspects', 200, '/audit/suspects?subjectId=bob'],
    ['whatIf', 200, '/audit/what-if', { movement: { maxHorizontalStep: 100 } }],
    ['whatIf', 200, '/audit/what-if', { movement: { bounds: { min: point(1), max: point(2, 2, 2) } } }],
    ['getEconomy', 200, '/telemetry/economy?currency=gold'],
    ['getEconomy', 200, '/telemetry/economy?itemId=iron&interval=day'],
    ['listHolders', 200, '/telemetry/holders?itemId=iron'],
    ['startVerify', 202, '/admin/verify'],
    ['getJob', 200, endedJob('startVerify')],
    ['startRebuild', 202, '/admin/rebuild'],
    ['getJob', 200, endedJob('startRebuild')],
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
  expect(new Set([...exchanges.map(([name]) => name), ...Object.keys(EXPORTS), ...STREAMS])).toEqual(
    new Set(routes.keys()),
  );

  const latest = {};
  for (const [name, status, where, body, key] of exchanges) {
    const path = typeof where === 'function' ? await where(latest) : where;
    const { method, operation } = routes.get(name);
    const answer = await api.send(method, path, { body, headers: key && { 'idempotency-key': key } });
    expect([path, answer.status]).toEqual([path, status]);
    const { content } = operation.responses[status < 400 ? status : 'default'];
    const shape = shapeOf(content[answer.headers['content-type'].split(';')[0]]);
    expect([path, mistakesIn(shape, answer.body)]).toEqual([path, []]);
    // An empty list would fit any shape.
    expect([path, answer.body.items]).not.toEqual([path, []]);
    latest[name] = answer.body;
  }

  for (const [name, table] of Object.entries(EXPORTS)) {
    const { content, headers } = routes.get(name).operation.responses[200];
    const mediaTypes = [];
    for (const format of ['parquet', 'csv', 'ndjson']) {
      const answer = await fetch(`${api.url}/telemetry/export/${table}?format=${format}`, {
        headers: { authorization: `Bearer ${SECRETS.analyst}` },
      });
      expect(await answer.text()).toMatch(format === 'parquet' ? /^PAR1.*PAR1$/s : /\bada\b/);
      expect(Object.keys(headers).filter((header) => !answer.headers.get(header))).toEqual([]);
      mediaTypes.push(answer.headers.get('content-type'));
    }
    expect(mediaTypes).toEqual(Object.keys(content));
  }
});
