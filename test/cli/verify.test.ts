import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TABLE_NAMES } from '../../src/projections/telemetry/tables';
import { gold } from '../api/helpers';
import { scratchFolder } from '../support/cleanup';
import { copyOf, plant, playRichHistory } from '../support/damage';
import { stowage } from '../support/process';
import { startService } from '../support/service';

let sound;
beforeAll(async () => {
  const api = await playRichHistory();
  await api.stop();
  sound = api.settings.data;
});

function damaged(name, ...statements) {
  const data = copyOf(sound);
  plant(data, name, ...statements);
  return data;
}

async function expectNamed(data, ...patterns) {
  const { code, stdout, stderr } = await stowage(['verify', '--data', data]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: '' });
  for (const pattern of patterns) expect(stdout).toMatch(pattern);
  return stdout;
}

async function expectSound(data) {
  const { code, stdout } = await stowage(['verify', '--data', data, '--json']);
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 0, faults: [], skipped: [], streams: 6 });
}

const ofKey = (key) => `WHERE records ->> '$[0].commandId' = '${key}'`;
const change = (key, path, value) =>
  `UPDATE commits SET records = json_set(records, '$[0].${path}', ${value}) ${ofKey(key)}`;

describe('damage to the log', () => {
  it('is named: a changed quantity, a one-sided transfer, a stack in two places, a repeated key', async () => {
    const pouch = `(SELECT records ->> '$[0].events[1].data.stackId' FROM commits ${ofKey('gift')})`;
    const data = damaged(
      'log.sqlite',
      change('loot', 'events[0].data.quantity', 11),
      `UPDATE commits SET records = json_remove(records, '$[0].events[4]') ${ofKey('gift')}`,
      change('migrate', 'events[1].data.stackId', pouch),
      change('thaw', 'commandId', "'freeze'"),
      'UPDATE commits SET checksum = log_checksum(id, streams, records)',
    );
    await expectNamed(
      data,
      /invariants: inventory-ada, revision 2: ItemAdded gives resulting quantity 10, where 11 is due/,
      /conservation: currency "gold": what was received and sent differs by -4 in the command "gift"/,
      /conservation: stack \S+ is in both "bob" and "cy"/,
      /invariants: inventory-ada, revision \d+: k:freeze is used a second time/,
      /The log is damaged/,
    );
  });

  it('is named: a missing commit', () =>
    expectNamed(damaged('log.sqlite', `DELETE FROM commits ${ofKey('gift')}`), /log: commit 5 is missing/));

  it('is named: a commit that is not JSON', () =>
    expectNamed(
      damaged('log.sqlite', `UPDATE commits SET records = substr(records, 1, 50) ${ofKey('gift')}`),
      /log: commit 5 does not match its checksum/,
      /log: it cannot be read to its end/,
    ));

  it('is named: a changed label, which breaks no rule', () =>
    expectNamed(
      damaged('log.sqlite', change('loot', 'cause', "'lute'")),
      /log: commit 4 does not match/,
      /The log is damaged/,
    ));
});

describe('damage to the projections', () => {
  const RICHER = `UPDATE snapshots SET state = replace(state, '["gold",120]', '["gold",900]')`;

  it('is named in each table, and mended by a rebuild, with no service running', async () => {
    const data = damaged(
      'snapshots.sqlite',
      `UPDATE snapshots SET version = 9 WHERE stream = (SELECT id FROM streams WHERE name = 'inventory-cy')`,
      "DELETE FROM tokens WHERE key LIKE '% v:1'",
      "UPDATE tokens SET key = replace(key, 'k:wages', 'k:other')",
      "UPDATE filters SET bits = '', checksum = row_checksum(stream, mark, count, '')",
      "UPDATE acts SET actor = 'eve'",
      'UPDATE places SET x = 50',
    );
    plant(data, 'telemetry.duckdb', ...TABLE_NAMES.map((table) => `UPDATE ${table} SET caller = 'eve'`));
    await expectNamed(
      data,
      /snapshots: inventory-cy: the snapshot at revision \d+ differs/,
      /snapshots: inventory-cy: the index of keys lacks or misplaces k:wages/,
      /snapshots: inventory-cy: the index of keys has k:other/,
      /snapshots: inventory-cy: the filter of keys lacks k:wages/,
      /snapshots: catalog: the index of keys lacks or misplaces v:1/,
      /snapshots: inventory-bob: the index of actors lacks what "ada" did/,
      /snapshots: inventory-bob: its entry in the index of places differs/,
      ...TABLE_NAMES.map((table) => `telemetry: table ${table}, at positions 0 to 999, differs`),
      /The log is consistent/,
    );
    const rebuilt = await stowage(['rebuild', '--data', data]);
    expect(rebuilt).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Rebuilt .* from 19 commits/) });
    await expectSound(data);
  });

  it('is mended in a running service, along with the state that it cached from a bad snapshot', async () => {
    const data = damaged(
      'snapshots.sqlite',
      RICHER,
      'UPDATE snapshots SET checksum = row_checksum(stream, revision, time, version, catalog_version, state)',
    );
    const api = await startService({ data });
    expect(await gold(api, 'cy')).toBe(900);
    await expectNamed(data, /snapshots: inventory-cy: the snapshot/);
    const { code, stdout } = await stowage(['rebuild', '--data', data, '--json']);
    expect([code, JSON.parse(stdout)]).toEqual([0, { commits: 19 }]);
    expect(await gold(api, 'cy')).toBe(120);
  });

  it('is named when the files are unreadable, and does not blame the log', async () => {
    const data = copyOf(sound);
    for (const file of ['snapshots.sqlite', 'telemetry.duckdb'].map((name) => join(data, name)))
      writeFileSync(file, readFileSync(file).fill(0x5a, 3 * 4096));
    await expectNamed(data, /^snapshots: /m, /^telemetry: /m, /The log is consistent/);
  });

  it('is not taken for damage to the log when a table is missing', async () => {
    const data = damaged('snapshots.sqlite', 'DROP TABLE acts');
    plant(data, 'telemetry.duckdb', 'DROP TABLE moves');
    await expectNamed(data, /^snapshots: /m, /^telemetry: .*moves/m, /The log is consistent/);
  });
});

it('finds nothing wrong with a sound folder', () => expectSound(sound));

it('does not call a folder without a log sound', async () => {
  const { code, stderr } = await stowage(['verify', '--data', scratchFolder()]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('There is no embedded log')]);
});
