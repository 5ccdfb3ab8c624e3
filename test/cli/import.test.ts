import { scratchFolder } from '../support/cleanup';
import { inventoryPath, SECRETS } from '../support/http';
import { spawnStowage, stowage } from '../support/process';
import { startService } from '../support/service';
import { fileWith, gatewayTo } from './helpers';

let api;
beforeAll(async () => {
  api = await startService();
});

const entry = (inventoryId, save = { currencies: { gold: 5 } }, more = {}) =>
  JSON.stringify({ inventoryId, type: 'adventurer', save, ...more });
const importing = (content, flags = [], url = api.url) =>
  spawnStowage(['import', fileWith(content), ...flags], { STOWAGE_URL: url, STOWAGE_API_KEY: SECRETS.ops });

async function reportOf(content, flags = [], url = api.url) {
  const { code, stdout } = await importing(content, ['--json', ...flags], url).ended;
  return { code, ...JSON.parse(stdout) };
}

const statusOf = async (id) => (await api.get(inventoryPath(id))).status;

it('reads a file as people save it', async () => {
  const ids = ['Zoë', '007', 'true', 'a/b', '__proto__', 'line\u2028break', '勇者'];
  const lines = ids.map((id) => entry(id, { items: { arrow: 30 } }, { type: undefined }));
  const { code, stdout, stderr } = await importing(`\ufeff${lines.join('\r\n\r\n  \r\n')}`, [
    '--type',
    'player',
  ]).ended;
  expect([code, stdout, stderr]).toEqual([0, '7 imported, 0 already imported, 0 refused; 0 adjusted.\n', '']);
  for (const id of ids)
    expect(await api.inventory(id)).toMatchObject({
      type: 'player',
      stacks: [{ itemId: 'arrow', quantity: 30 }],
    });
});

it('reports each bad line by its number, and imports the rest', async () => {
  await api.create('veteran', 'adventurer');
  await api.command('veteran', [{ op: 'credit', currency: 'gold', amount: 1 }]);
  await api.create('waiting', 'adventurer');
  await api.create('box', 'chest');
  const lines = [
    entry('Renée'),
    entry('good'),
    '',
    '{"inventoryId": "cut',
    entry(7656),
    entry('good'),
    entry('wizard', {}, { type: 'wizard' }),
    entry('cheat', { items: { potion: 99 } }),
    entry('veteran'),
    entry('box'),
    entry('waiting'),
  ];
  const report = await reportOf(Buffer.from(lines.join('\n'), 'latin1'));
  expect(report).toMatchObject({ code: 1, imported: 2, refused: 8 });
  expect(report.lines.map(({ line, reasonCode, detail }) => [line, reasonCode ?? detail])).toEqual([
    [1, expect.stringContaining('not UTF-8')],
    [4, expect.stringContaining('not JSON')],
    [5, expect.stringContaining('inventoryId must be text, not the number 7656; put it in quotes')],
    [6, 'Line 2 has the same inventoryId.'],
    [7, 'invalid_inventory_type'],
    [8, 'invalid_save'],
    [9, 'inventory_not_empty'],
    [10, 'inventory_exists'],
  ]);
  expect(await statusOf('cheat')).toBe(404);
  expect((await api.inventory('waiting')).currencies).toEqual({ gold: 5 });
});

it('refuses, repairs or keeps by mode, and reports the same in a dry run and when run again', async () => {
  const save = { items: { potion: 12 } };
  const content = [entry('repaired', save), entry('kept', save, { mode: 'keep' })].join('\n');
  const problem = (done) => [{ path: 'items.potion', reasonCode: 'max_owned_exceeded', requested: 12, done }];
  const adjusted = {
    code: 0,
    adjusted: 2,
    lines: [
      { line: 1, problems: problem(9) },
      { line: 2, problems: problem(12) },
    ],
  };

  expect(await reportOf(content, ['--mode', 'repair', '--dry-run'])).toMatchObject({
    ...adjusted,
    dryRun: true,
    imported: 2,
  });
  expect([await statusOf('repaired'), await statusOf('kept')]).toEqual([404, 404]);
  expect(await reportOf(content)).toMatchObject({ code: 1, imported: 1, refused: 1 });
  expect(await reportOf(content, ['--mode', 'repair'])).toMatchObject({
    ...adjusted,
    imported: 1,
    alreadyImported: 1,
  });
  expect([await api.quantity('repaired', 'potion'), await api.quantity('kept', 'potion')]).toEqual([9, 12]);
});

it('grants nothing twice when run again after being killed halfway', async () => {
  const ids = Array.from({ length: 100 }, (_, at) => `migrant-${at}`);
  // From the 40th on, commands are carried out and their answers never arrive.
  const url = await gatewayTo(api, (count, passOn) =>
    count < 40 ? passOn() : count === 40 && killed.kill(),
  );
  const killed = importing(ids.map((id) => entry(id)).join('\n'), [], url);
  expect((await killed.ended).signal).toBe('SIGKILL');

  const statuses = await Promise.all(ids.map(statusOf));
  const [emptied, edited] = ids.filter((_, at) => statuses[at] === 200);
  // An emptied inventory would take the save again, were emptiness the only guard.
  await api.command(emptied, [{ op: 'reset' }]);
  const report = await reportOf(ids.map((id) => entry(id, id === edited ? {} : undefined)).join('\n'));
  expect(report.lines).toMatchObject([
    { inventoryId: edited, detail: 'It was imported before, from a different line.' },
  ]);
  expect(report.alreadyImported).toBeGreaterThanOrEqual(39);
  expect(report.imported).toBeGreaterThan(0);
  expect(report.imported + report.alreadyImported).toBe(99);
  const balances = await Promise.all(ids.map(async (id) => (await api.inventory(id)).currencies.gold));
  expect(balances).toEqual(ids.map((id) => (id === emptied ? undefined : 5)));
});

it('ignores no part of a line', async () => {
  const position = { x: 0, y: 0, z: 0 };
  for (const id of ['moved', 'rezoned', 'placed']) await api.create(id, 'adventurer', { position });
  await reportOf(entry('reowned'));
  const lines = [
    entry('moved', undefined, { position: { ...position, x: 500 } }),
    entry('rezoned', undefined, { position, zone: 'town' }),
    entry('reowned', undefined, { owner: 'ada' }),
    entry('twice').replace('"gold":5', '"gold":5,"gold":7'),
    entry('huge').replace('"gold":5', '"gold":1e999'),
    entry('placed', undefined, { position }),
  ];
  const report = await reportOf(lines.join('\n'));
  expect(report.imported).toBe(1);
  const causes = [
    'already exists',
    'already exists',
    'a different line',
    'a key twice',
    '"gold" is too large',
  ];
  expect(report.lines.map(({ detail }) => detail)).toEqual(
    causes.map((cause) => expect.stringContaining(cause)),
  );
});

it('stores nothing when a finished import is run again', async () => {
  const content = Array.from({ length: 50 }, (_, at) => entry(`settled-${at}`)).join('\n');
  await reportOf(content);
  const { length } = await api.records();
  expect(await reportOf(content)).toMatchObject({ alreadyImported: 50 });
  expect(await api.records()).toHaveLength(length);
});

it("sends a command again when its answer is lost, or replaced by a gateway's own", async () => {
  const url = await gatewayTo(api, (count, passOn, response) => {
    if (count === 1) response.destroy();
    else if (count === 2)
      response.writeHead(504, { 'content-type': 'application/json' }).end('{"message":"Timeout"}');
    else passOn();
  });
  expect(await reportOf(entry('patient'), [], url)).toMatchObject({ code: 0, imported: 1, refused: 0 });
  expect(await api.inventory('patient')).toMatchObject({ version: 1, currencies: { gold: 5 } });
});

it("lets no text of the file's write to the terminal, or forge a line", async () => {
  const { code, stdout } = await importing(entry('sly\u202e', { items: { '\u001b[2J\u009b\nLine 9': 1 } }))
    .ended;
  expect([code, ...stdout.trim().split('\n')]).toEqual([
    1,
    'Line 1 (sly\\u202e) refused: invalid_save',
    expect.stringMatching(/^ {2}items\.\\u001b\[2J\\u009b\\nLine 9: [ -~]+$/),
    '0 imported, 0 already imported, 1 refused; 0 adjusted.',
  ]);
});

it('ends quietly when its reader has gone', async () => {
  const running = importing(entry('unread'));
  running.child.stdout.destroy();
  expect(await running.ended).toMatchObject({ code: 0, stderr: '' });
});

it('names the cause when the whole file is of no use', async () => {
  const results = await Promise.all([
    importing(Buffer.from(`\ufeff${entry('wide')}`, 'utf16le')).ended,
    importing(`[\n${entry('first')},\n${entry('last')}\n]`).ended,
    importing('\r\n').ended,
    stowage(['import', scratchFolder()], { STOWAGE_DATA: api.settings.data }),
  ]);
  const causes = ['is not UTF-8', 'one whole object on each line', 'is empty', 'it is a folder'];
  expect(results).toMatchObject(
    causes.map((cause) => ({ code: 1, stdout: '', stderr: expect.stringContaining(cause) })),
  );
  expect(await statusOf('last')).toBe(404);
});
