import { join } from 'node:path';
import { WhatIfRequest } from '../../src/api/audit-shapes';
import { ENTRY } from '../../src/api/entries/entry-shapes';
import { backupCommand, restoreCommand } from '../../src/cli/backup';
import { catalogCommand } from '../../src/cli/catalog';
import { copyCommand } from '../../src/cli/copy/copy';
import { demoCommand } from '../../src/cli/demo/demo';
import { exportCommand } from '../../src/cli/export';
import { importCommand } from '../../src/cli/import/import';
import { rebuildCommand, verifyCommand } from '../../src/cli/maintenance';
import { rejectionsCommand } from '../../src/cli/rejections';
import { replayCommand } from '../../src/cli/replay';
import { revertCommand } from '../../src/cli/revert/revert';
import { serveCommand } from '../../src/cli/serve';
import { OPERATION } from '../../src/commands/inventory/operation-shapes';
import { InventoryCommandRequest } from '../../src/commands/inventory/run-operations';
import { REASONS } from '../../src/domain/rejection';
import { LIMITS } from '../../src/limits';
import { CatalogShape } from '../../src/validation/catalog-shapes';
import { layoutOf } from '../../src/validation/field';
import { readCatalog } from '../../src/validation/read-catalog';
import { accepted, routesOf } from '../api/helpers';
import { fileWith } from '../cli/helpers';
import { stowage } from '../support/process';
import { startService } from '../support/service';
import { scratchFolder } from '../support/cleanup';
import { blocksOf, page, rowsOf, section } from './pages';

let api;
beforeAll(async () => {
  api = await startService();
});

function fieldsOf(shape) {
  return [...layoutOf(shape).fields].flatMap(([name, { type }]) => {
    const inner = type.shapeOf?.({});
    return typeof inner === 'function' ? [name, ...fieldsOf(inner)] : [name];
  });
}

/** The names that the text nowhere has as code. */
function missingFrom(text, names) {
  const words = new Set(
    text
      .match(/`[^`\n]+`/g)
      .join(' ')
      .match(/[\w-]+/g),
  );
  return names.filter((name) => !words.has(name));
}

describe('rules.md', () => {
  const rules = page('rules.md');

  it('has an entry for each reason code, and no other', () => {
    const entries = rowsOf(section(rules, 'Reason codes')).slice(1);
    expect(entries.map(([code]) => code).sort()).toEqual(Object.keys(REASONS).sort());
    expect(entries.filter((cells) => cells.includes(''))).toEqual([]);
  });

  it('has a row for each operation, and names all their fields', () => {
    const text = section(rules, 'Operations');
    const ops = OPERATION.tags;
    expect(rowsOf(text).map(([op]) => op)).toEqual(expect.arrayContaining(ops));
    expect(
      missingFrom(
        text,
        ops.flatMap((op) => [...layoutOf(OPERATION.shapeOf({ op })).fields.keys()]),
      ),
    ).toEqual([]);
  });
});

describe('api.md', () => {
  const text = page('api.md');

  it('lists each route with the roles that may use it', async () => {
    const routes = routesOf(await accepted(api.get('/openapi.json'))).map(({ name, operation }) => {
      if (!operation.security) return [name, 'no key needed'];
      const roles = ['backend', 'analyst'].filter((role) => operation.description.includes(role));
      return [name, roles.join(', ') || 'nobody'];
    });
    expect(
      rowsOf(section(text, 'Routes and roles'))
        .map((cells) => cells.slice(0, 2))
        .sort(),
    ).toEqual(routes.sort());
  });

  it('names every field of a command', () => {
    expect(missingFrom(text, fieldsOf(InventoryCommandRequest))).toEqual([]);
  });

  it('names every kind of entry, and every parameter of the feed', async () => {
    expect(missingFrom(section(text, 'Batches'), ENTRY.tags)).toEqual([]);
    const { parameters } = (await accepted(api.get('/openapi.json'))).paths['/events'].get;
    expect(
      missingFrom(
        section(text, 'The feed'),
        parameters.map(({ name }) => name),
      ),
    ).toEqual([]);
  });

  it('gives the value of every limit', () => {
    const shown = [...section(text, 'Limits').matchAll(/(\d[\d,]*)(?: ([KM]iB))?/g)].map(
      ([, digits, unit]) => {
        return Number(digits.replaceAll(',', '')) * ({ KiB: 2 ** 10, MiB: 2 ** 20 }[unit] ?? 1);
      },
    );
    expect(Object.entries(LIMITS).filter(([, value]) => !shown.includes(value))).toEqual([]);
  });
});

describe('running.md', () => {
  const text = page('running.md');

  it('names every setting', () => {
    const flags = serveCommand()
      .helpInformation()
      .match(/--[\w-]+/g);
    expect(missingFrom(section(text, 'Settings'), flags)).toEqual(['--json', '--help']);
  });

  it('has a row for each metric, and no other', async () => {
    const names = (await accepted(api.get('/metrics'))).match(/(?<=^# TYPE )stowage_\w+/gm);
    expect(
      rowsOf(section(text, 'Metrics'))
        .map(([name]) => name)
        .sort(),
    ).toEqual(names.sort());
  });

  it('shows a backup and a restore that work', async () => {
    const live = await startService();
    await accepted(live.create('ada'));
    const folder = scratchFolder();
    const paths = {
      './data': live.settings.data,
      './restored': join(folder, 'restored'),
      'monday.sqlite': join(folder, 'monday.sqlite'),
    };
    for (const line of blocksOf(section(text, 'Backup and restore'), 'sh')[0].trim().split('\n')) {
      const args = line
        .split(' ')
        .slice(1)
        .map((word) => paths[word] ?? word);
      expect(await stowage(args)).toMatchObject({ code: 0, stderr: '' });
    }
    const before = await live.inventory('ada');
    await live.restart({ data: paths['./restored'] });
    expect(await live.inventory('ada')).toEqual(before);
  });
});

describe('audit.md', () => {
  const text = page('audit.md');

  it('names every parameter of its routes', async () => {
    const names = routesOf(await accepted(api.get('/openapi.json')))
      .filter(({ template }) => /^\/(audit|telemetry)\//.test(template))
      .flatMap(({ operation }) => operation.parameters.map(({ name }) => name));
    expect(missingFrom(text, [...names, ...layoutOf(WhatIfRequest).fields.keys()])).toEqual([
      'schemaVersion',
    ]);
  });

  it.each(['ledger', 'rejections', 'moves'])('lists the columns of the %s export', async (table) => {
    const exports = section(text, 'Exports');
    const columns = (await accepted(api.get(`/telemetry/export/${table}?format=csv`))).trim().split(',');
    const own = rowsOf(exports)
      .find(([name]) => name === table)
      .at(-1);
    expect(columns.slice(columns.indexOf('catalogVersion') + 1).join(', ')).toBe(own);
    expect(missingFrom(exports, columns)).toEqual([]);
  });
});

it('names every catalog field in catalog.md, whose example is valid', () => {
  const text = page('catalog.md');
  expect(missingFrom(text, fieldsOf(CatalogShape))).toEqual([]);
  expect(readCatalog(Buffer.from(blocksOf(text, 'yaml')[0]))).toHaveProperty('catalog');
});

describe('cli.md', () => {
  const text = page('cli.md');
  const commands = [
    ...catalogCommand().commands,
    ...[
      importCommand,
      replayCommand,
      rejectionsCommand,
      exportCommand,
      revertCommand,
      rebuildCommand,
      verifyCommand,
      copyCommand,
      demoCommand,
      backupCommand,
      restoreCommand,
    ].map((make) => make()),
  ];

  it('has a section for every command but serve', async () => {
    const { stdout } = await stowage(['--help']);
    const names = stdout.split('Commands:')[1].match(/(?<=^ {2})\w+/gm);
    const headings = text
      .match(/^## .*/gm)
      .join(' ')
      .split(' ');
    expect(names.filter((name) => !headings.includes(name))).toEqual(['serve', 'help']);
  });

  it('names every flag that --help shows', () => {
    const help = commands.map((command) => command.helpInformation());
    expect(missingFrom(text, help.join('').match(/--[\w-]+/g))).toEqual([]);
  });

  it('shows what its import prints', async () => {
    const [typed, ...printed] = blocksOf(section(text, 'import'), 'console')[0].split('\n');
    const args = typed
      .split(' ')
      .slice(2)
      .with(1, fileWith(blocksOf(text, 'ndjson')[0]));
    expect(await stowage(args, { STOWAGE_DATA: api.settings.data })).toMatchObject({
      code: 0,
      stdout: printed.join('\n'),
    });
  });
});
