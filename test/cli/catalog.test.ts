import { scratchFolder } from '../support/cleanup';
import { SECRETS } from '../support/http';
import { stowage } from '../support/process';
import { startService } from '../support/service';
import { fileWith } from './helpers';

const BAD = 'items:\n  - { id: stone, "\\e[2Jstack": 1 }\n  - { id: stone }\n';

describe('catalog check', () => {
  it('warns of a slot kind that no item has', async () => {
    const file = fileWith('items: [{ id: quiver, holds: { accepts: [amo], forbids: [bag] } }]');
    const { code, stderr } = await stowage(['catalog', 'check', file]);
    expect([code, stderr.match(/"\w+"/g)]).toEqual([0, ['"amo"']]);
  });

  it('does not call a recipe line with one bad number incomplete', async () => {
    const file = fileWith(
      'items: [{ id: a }]\nrecipes: [{ id: r, inputs: [{ itemId: a, quantity: 0 }], outputs: [] }]',
    );
    const { errors } = JSON.parse((await stowage(['catalog', 'check', file, '--json'])).stdout);
    expect(errors).toMatchObject([{ path: 'recipes[0].inputs[0].quantity' }]);
  });

  it('counts what a good catalog holds', async () => {
    const file = fileWith(
      '\ufeffitems:\r\n  - id: épée\r\n\r\n  - id: "007"\r\ncurrencies: [{ id: gold }]\r\n',
    );
    const [plain, json] = await Promise.all([
      stowage(['catalog', 'check', file]),
      stowage(['catalog', 'check', file, '--json']),
    ]);
    expect(plain).toMatchObject({
      code: 0,
      stderr: '',
      stdout: `${file} is valid (items: 2, currencies: 1, inventoryTypes: 4, recipes: 0).\n`,
    });
    expect(JSON.parse(json.stdout)).toEqual({
      valid: true,
      items: 2,
      currencies: 1,
      inventoryTypes: 4,
      recipes: 0,
    });
  });

  it('lists each mistake by line, with escape codes made harmless', async () => {
    const file = fileWith(BAD);
    const { code, stdout, stderr } = await stowage(['catalog', 'check', file]);
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr.trim().split('\n')).toEqual([
      expect.stringContaining(`${file}:2: items[0].\\u001b[2Jstack is not a known field`),
      expect.stringContaining(`${file}:3: items[1].id is a duplicate`),
      '2 mistake(s) in the catalog.',
    ]);
  });

  it('names a file that it cannot read, with no stack trace', async () => {
    const { code, stderr } = await stowage(['catalog', 'check', `${scratchFolder()}/gone.yaml`]);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^Cannot read the catalog .*gone\.yaml: ENOENT.*\n$/),
    ]);
  });
});

describe('catalog publish', () => {
  let api;
  beforeAll(async () => {
    api = await startService({ catalog: { items: [{ id: 'scute' }, { id: 'stone', stackMax: 64 }] } });
  });

  const publish = (text, flags = [], env = {}) =>
    stowage(['catalog', 'publish', fileWith(text), ...flags], { STOWAGE_DATA: api.settings.data, ...env });
  const version = async () => (await api.get('/catalog')).body.version;

  it('finds the service by its data folder, and retires only when told to', async () => {
    await api.create('ada');
    await api.command('ada', [
      { op: 'add', itemId: 'scute', quantity: 1 },
      { op: 'add', itemId: 'stone', quantity: 64 },
    ]);
    const patch = 'items: [{ id: stone, stackMax: 16 }]';
    const [unconfirmed, dry, late] = await Promise.all([
      publish(patch),
      publish(patch, ['--dry-run']),
      publish(patch, ['--retire', '--if-version', '7']),
    ]);
    expect(unconfirmed).toMatchObject({ code: 1, stderr: expect.stringMatching(/item scute\n.*--retire/) });
    expect(dry).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('  ada: scute is retired; stone is at 64, above stackMax 16\n'),
    });
    expect(late).toMatchObject({ code: 1, stderr: 'The catalog is at version 1.\n' });
    expect(await version()).toBe(1);

    expect(await publish(patch, ['--retire', '--if-version', '1'])).toMatchObject({
      code: 0,
      stdout: 'Published version 2.\nRetired:\n  item scute\n',
    });
    const again = await publish(patch, ['--json']);
    expect([again.code, JSON.parse(again.stdout)]).toMatchObject([0, { version: 2, changed: false }]);
  });

  it("prints a bad catalog's mistakes as JSON when asked to", async () => {
    const { code, stdout } = await publish(BAD, ['--json']);
    expect([code, JSON.parse(stdout)]).toMatchObject([
      1,
      { valid: false, errors: [{ line: 2 }, { line: 3, path: 'items[1].id' }] },
    ]);
  });

  it('says what is wrong with the key or the version given', async () => {
    const before = await version();
    const [role, flag] = await Promise.all([
      publish('items: []', ['--retire'], { STOWAGE_URL: api.url, STOWAGE_API_KEY: SECRETS.backend }),
      publish('items: []', ['--retire', '--if-version', 'latest']),
    ]);
    expect(role).toMatchObject({ code: 1, stderr: expect.stringContaining('needs the role ops') });
    expect(flag).toMatchObject({ code: 1, stderr: expect.stringContaining('must be a whole number') });
    expect(await version()).toBe(before);
  });
});
