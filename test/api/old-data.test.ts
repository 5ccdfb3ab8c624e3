import { version } from '../../package.json';
import { EVENT_TYPES } from '../support/event-types';
import { caughtUp, runJob } from '../support/maintenance';
import { answersOf, ask, eventsOf, freeze, PROJECTIONS, releases, thaw } from '../support/releases';
import { startService } from '../support/service';
import { commitsIn, openTestLog } from '../support/store';
import { accepted, gold, pay } from './helpers';

// Leaves a mark on each record that passes, and changes nothing else.
jest.mock('../../src/log/record', () => {
  const real = jest.requireActual('../../src/log/record');
  const upcasts = Symbol.for('upcasts');
  const upcast = (stored) => ({ ...real.upcast(stored), [upcasts]: (stored[upcasts] ?? 0) + 1 });
  return { ...real, upcast };
});

const isEmbedded = globalThis.STORE === 'embedded';

if (process.env.STOWAGE_TEST_FREEZE) it.only('freezes what this release stores', () => freeze(version));

it('keeps what this release stores', () => expect(releases()).toContain(version));

describe.each(releases())('what release %s stored', (release) => {
  const kinds = [['from its log alone', []], ...(isEmbedded ? [['with its projections', PROJECTIONS]] : [])];

  it.each(kinds)('gives the same answers %s, takes new commands, and verifies', async (_, projections) => {
    const api = await startService(await thaw(release, projections));
    await caughtUp(api);
    for (const { question, answer } of answersOf(release))
      expect({ question, answer: await ask(api, question) }).toMatchObject({ question, answer });

    const before = await gold(api, 'bob');
    await accepted(api.command('cy', [pay(3, 'bob')]));
    expect(await gold(api, 'bob')).toBe(before + 3);
    expect(await runJob(api, 'verify')).toMatchObject({ faults: [], skipped: [] });
  });

  it('passes through the upcasting step once, whether it is read by stream or followed', async () => {
    const settings = await thaw(release);
    const log = await openTestLog(settings, settings.data);
    const commits = await commitsIn(log);
    for (const stream of new Set(commits.flatMap(({ streams }) => streams.map(({ stream }) => stream))))
      commits.push(...(await log.read(stream, 0)).commits);
    const passes = commits.flatMap(({ records }) => records.map((record) => record[Symbol.for('upcasts')]));
    expect(new Set(passes)).toEqual(new Set([1]));
  });
});

it("has every type of event in this release's fixture", async () => {
  const settings = await thaw(version);
  const records = (await commitsIn(await openTestLog(settings, settings.data))).flatMap((it) => it.records);
  const events = isEmbedded ? records.flatMap((record) => record.events) : eventsOf(version);
  const ofProtocol = isEmbedded ? [] : ['Held', 'Committed', 'Released', 'Fenced', 'CatalogPart'];
  expect(new Set(events.map(({ type }) => type))).toEqual(new Set([...EVENT_TYPES, ...ofProtocol]));
});
