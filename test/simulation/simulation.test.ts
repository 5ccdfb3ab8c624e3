import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { REASONS } from '../../src/domain/rejection';
import { EVENT_TYPES } from '../support/event-types';
import { BUGS } from './bugs.mjs';

const PATIENCE_MS = 600_000;

/** Resolves to the exit code, and the result of each seed in their order. */
function simulate(...args) {
  return new Promise((resolve) => {
    const command = [join(__dirname, 'run.mjs'), '--json', ...args];
    execFile(process.execPath, command, (error, stdout, stderr) => {
      const results = stdout.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
      resolve({ code: error?.code ?? 0, stderr, results: results.sort((a, b) => a.seed - b.seed) });
    });
  });
}

describe('eight seeds', () => {
  let run;
  const reached = (group) => new Set(run.results.flatMap(({ counts }) => Object.keys(counts[group])));

  beforeAll(async () => {
    run = await simulate('--commands', '16000');
  }, PATIENCE_MS);

  it('keep every promise', () => {
    expect(run.results.flatMap(({ failure }) => failure ?? [])).toEqual([]);
    expect(run).toMatchObject({ code: 0, stderr: '', results: { length: 8 } });
  });

  it('reach every type of event and every reason code', () => {
    expect(reached('events')).toEqual(new Set(EVENT_TYPES));
    expect(reached('reasons')).toEqual(new Set(Object.keys(REASONS)));
  });

  it('meet every fault, and take every path of the commit protocol', () => {
    expect([...reached('faults')].sort()).toEqual([
      ...[
        'append doubled',
        'append late',
        'append lost',
        'append refused',
        'cache lost',
        'clock set',
        'crash',
      ],
      ...['cut off', 'disk lost', 'projection emptied', 'projection rebuilt', 'read lost', 'read refused'],
      ...['repeat', 'reply lost', 'subscription dropped'],
    ]);
    expect([...reached('paths')]).toEqual(
      expect.arrayContaining(['Held', 'hold finished', 'Released', 'Fenced', 'conflict', 'shared commit']),
    );
    expect([...reached('commands')]).toContain('publish');
    expect([...reached('answers')]).toEqual(expect.arrayContaining(['replayed', '422', '503']));
  });

  it(
    'each have a history of their own, which a new process replays exactly',
    async () => {
      expect(new Set(run.results.map(({ digest }) => digest)).size).toBe(8);
      expect((await simulate('--seed', '7', '--commands', '4000')).results).toEqual(run.results.slice(6));
    },
    PATIENCE_MS,
  );
});

describe('a planted bug', () => {
  let run;

  beforeAll(async () => {
    run = await simulate('--commands', '40000', '--plant', ...Object.keys(BUGS));
  }, PATIENCE_MS);

  it('still applies to the source', () => expect(run).toMatchObject({ code: 1, stderr: '' }));

  it.each(Object.keys(BUGS))('is caught: %s', (name) => {
    const { failure } = run.results.findLast(({ bug }) => bug === name);
    // Any other error would be a mistake in the planting.
    expect(failure).toMatch(/^Error: (It is not true that|Broken invariant)/);
  });
});
