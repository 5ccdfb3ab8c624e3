import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, add, credit, debit, point, stocked } from '../api/helpers';
import { scratchFolder } from '../support/cleanup';
import { spawnStowage, stowage } from '../support/process';
import { startService } from '../support/service';
import { until } from '../support/until';

/** Controls that a terminal obeys, but a request may hold. */
const TRICKY = 'a\u001b[2J\u009b\u202e\nb';
const CONTROLS = /[^\P{Cc}\n]|\p{Bidi_Control}/u;

let api;
const run = (...args) => stowage([...args, '--data', api.settings.data]);
const linesOf = (text) => text.trimEnd().split('\n');
const parsed = (text) => linesOf(text).map((line) => JSON.parse(line));
const overspend = (id, build) => api.command(id, { tags: { build }, operations: [debit(999)] });

beforeAll(async () => {
  api = await startService({ now: () => Date.parse('2030-01-01T23:30:00Z') });
  await api.create('ada', 'adventurer');
  await api.teleport('ada', { target: point(0) });
  for (const x of [1, 2, 3, 99]) await api.move('ada', { target: point(x) });
  await accepted(api.command('ada', { cause: 'loot', operations: [add('arrow', 30)] }, { key: 'kill' }));
  await accepted(
    api.command(
      'ada',
      [
        { op: 'freeze', note: 'x\u202ey' },
        { op: 'unfreeze', note: 'ok' },
      ],
      { as: 'ops' },
    ),
  );
  await accepted(
    api.command('ada', [
      add('iron', 1, { as: 'x' }),
      { op: 'setAttributes', stackId: '@x', attributes: { name: TRICKY } },
    ]),
  );
  for (const build of ['1', '2\u202e', '2\u202e']) await overspend('ada', build);
});

describe('replay', () => {
  it('tells a history in local time, a walk in one line, and no escape code', async () => {
    const { code, stdout } = await run('replay', 'ada', '--time-zone', 'Europe/Berlin');
    expect(code).toBe(0);
    expect(linesOf(stdout)).toEqual(
      expect.arrayContaining([
        '2030-01-02 (Europe/Berlin)',
        '  00:30:00  ada moved from (0, 0, 0) to (3, 0, 0), in 3 steps over 0 s',
        '  00:30:00  ada got 30 arrows  [loot, key kill]',
        expect.stringContaining('was frozen: x\\u202ey'),
      ]),
    );
    expect(stdout).not.toMatch(CONTROLS);
  });

  it('prints filtered JSON lines, which keep the text whole', async () => {
    const { stdout } = await run('replay', 'ada', '--type', 'AttributesChanged', '--json');
    expect(stdout).not.toMatch(CONTROLS);
    expect(parsed(stdout)).toMatchObject([{ data: { attributes: { name: TRICKY } } }]);
  });
});

it.each([
  [['replay', 'no\u202ebody'], /no\\u202ebody/],
  [['replay', 'ada', '--from', '2030-01-01T10:00'], /from/],
  [['rejections', '--reason', 'bad_luck'], /reasonCode/],
])('fails, and says why, on %j', async (args, why) => {
  const { code, stdout, stderr } = await run(...args);
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(why) });
  expect(stderr).not.toMatch(CONTROLS);
});

describe('rejections', () => {
  it('lists the latest that match, oldest first', async () => {
    const { stdout } = await run('rejections', '--subject', 'ada', '--limit', '3', '--time-zone', 'UTC');
    expect(linesOf(stdout)).toEqual([
      '2030-01-01 (UTC)',
      expect.stringMatching(/^ {2}23:30:00 {2}ada {2}debit {2}insufficient_funds: .*\[build:1\]$/),
      ...Array(2).fill(expect.stringContaining('[build:2\\u202e]')),
    ]);
  });

  it('counts them by group', async () => {
    const { stdout } = await run('rejections', '--subject', 'ada', '--group-by', 'reason,tag:build');
    expect(linesOf(stdout)).toHaveLength(4);
    expect(stdout).toMatch(/insufficient_funds +(build:)?2\\u202e +2 /);
    expect(stdout).not.toMatch(CONTROLS);
  });

  it('follows new ones, each once, across a restart', async () => {
    const id = await stocked(api);
    await overspend(id, 'old');
    const { output, child } = spawnStowage([
      'rejections',
      '--follow',
      '--json',
      '--subject',
      id,
      '--data',
      api.settings.data,
    ]);
    await until(() => output.stdout.includes('"old"'));
    await overspend(id, 'new');
    await until(() => output.stdout.includes('"new"'));
    await api.restart();
    await overspend(id, 'newer');
    await until(() => output.stdout.includes('"newer"') || child.exitCode !== null);
    expect(parsed(output.stdout).map(({ tags }) => tags.build)).toEqual(['old', 'new', 'newer']);
  });
});

describe('export', () => {
  it('goes on from its cursor with no gap or repeat, and overwrites nothing', async () => {
    const folder = scratchFolder();
    const night = (name) =>
      run(
        'export',
        'ledger',
        '--currency',
        'xp',
        '--json',
        '--output',
        join(folder, name),
        '--cursor-file',
        join(folder, 'cursor'),
      );
    const amountsIn = (name) =>
      parsed(readFileSync(join(folder, name), 'utf8')).map(({ quantity }) => quantity);
    const id = await stocked(api, [credit(1, 'xp'), credit(2, 'xp')]);
    expect(JSON.parse((await night('1.ndjson')).stdout)).toMatchObject({ format: 'ndjson', isCurrent: true });

    await accepted(api.command(id, [credit(3, 'xp')]));
    expect(await night('1.ndjson')).toMatchObject({ code: 1, stderr: expect.stringContaining('exists') });
    expect(await night('absent/2.ndjson')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('incomplete'),
    });
    expect((await night('2.ndjson')).code).toBe(0);
    expect([amountsIn('1.ndjson'), amountsIn('2.ndjson')]).toEqual([[1, 2], [3]]);
    expect(readdirSync(folder).sort()).toEqual(['1.ndjson', '2.ndjson', 'cursor']);
  });

  it('writes rows alone to standard output', async () => {
    const { code, stdout, stderr } = await run('export', 'moves', '--output', '-', '--format', 'csv');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(linesOf(stdout)).toEqual([
      expect.stringMatching(/^position,time,/),
      ...Array(5).fill(expect.stringContaining(',ada,')),
    ]);
  });
});
