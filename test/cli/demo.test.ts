import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BAD_BUILD, BROKEN_QUEST, HACKER, LAGGARD } from '../../src/cli/demo/game';
import { Stowage } from '../../src/client';
import { scratchFolder } from '../support/cleanup';
import { openFeed } from '../support/feed';
import { spawnStowage, stowage } from '../support/process';
import { until } from '../support/until';

function startDemo() {
  const temporary = scratchFolder();
  // The demo must take no notice of where real data is.
  const env = { TMPDIR: temporary, STOWAGE_DATA: join(temporary, 'real') };
  return { temporary, ...spawnStowage(['demo', '--port', '0'], env) };
}

describe('one run', () => {
  let demo;
  let data;
  let url;
  let apiKey;
  let client;

  beforeAll(async () => {
    demo = startDemo();
    await until(() => demo.output.stdout.includes('/events') || demo.child.exitCode !== null);
    expect(demo.output.stderr).toBe('');
    [, data] = /STOWAGE_DATA='(.*)'/.exec(demo.output.stdout);
    [url] = /http:[/\d.:]+/.exec(demo.output.stdout);
    apiKey = readFileSync(join(data, 'api-key'), 'utf8').trim();
    client = new Stowage({ url, apiKey });
    await until(async () => (await client.call('listCommands', { limit: 1 })).isCurrent !== false);
  }, 120_000);

  const itemsOf = async (operation, query = {}) => (await client.call(operation, query)).items;

  it.each(['loot', 'craft', 'trade', 'death', 'corpse'])(
    'has accepted commands caused by %s',
    async (cause) => {
      expect(await itemsOf('listCommands', { cause, limit: 1 })).toHaveLength(1);
    },
  );

  it('suspects the hacker alone, and not the player who lags', async () => {
    expect((await itemsOf('listSuspects')).map(({ playerId }) => playerId)).toEqual([HACKER]);
    const [laggard] = await itemsOf('listSuspects', { subjectId: LAGGARD });
    expect(laggard.incidents).toBe(0);
    expect(laggard.staleMoves).toBeGreaterThan(0);
  });

  it('has a bad deploy, in one build and one zone', async () => {
    const rejections = await itemsOf('listRejections', { reasonCode: 'invalid_item', limit: 1000 });
    expect([...new Set(rejections.map(({ tags, zone }) => `${tags.build} ${zone}`))]).toEqual([
      `${BAD_BUILD} mines`,
    ]);
  });

  it('has one quest that paid twice', async () => {
    expect([...new Set((await itemsOf('listRepeatedReferences')).map(({ reference }) => reference))]).toEqual(
      [BROKEN_QUEST],
    );
  });

  it('prints commands that work', async () => {
    const commands = [...demo.output.stdout.matchAll(/^ {2}stowage (.*)$/gm)].map(([, line]) =>
      line.split(' '),
    );
    const runs = await Promise.all(commands.map((args) => stowage(args, { STOWAGE_DATA: data })));
    expect(runs).toMatchObject(
      ['ada', BAD_BUILD, 'gold'].map((word) => ({ code: 0, stdout: expect.stringContaining(word) })),
    );
  });

  it('keeps playing, until Ctrl-C ends it and removes its folder', async () => {
    const feed = await openFeed({ url }, { playerId: 'ada' }, { authorization: `Bearer ${apiKey}` });
    expect(await feed.take(1)).toHaveLength(1);
    expect(await demo.kill('SIGINT')).toMatchObject({ code: 0, stderr: '' });
    expect(readdirSync(demo.temporary)).toEqual([]);
  });
});

it('removes its folder, and invites nobody in, on a Ctrl-C while it starts', async () => {
  const { temporary, kill } = startDemo();
  await until(() => readdirSync(temporary).some((name) => readdirSync(join(temporary, name)).length > 0));
  expect(await kill('SIGINT')).toMatchObject({ code: 0, stdout: '', stderr: '' });
  expect(readdirSync(temporary)).toEqual([]);
});
