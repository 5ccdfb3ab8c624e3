import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, credit, gold } from '../api/helpers';
import { copyOf, playRichHistory } from '../support/damage';
import { caughtUp, whenCurrent } from '../support/maintenance';
import { startService } from '../support/service';

const PROJECTIONS = ['snapshots.sqlite', 'telemetry.duckdb'];
const QUESTIONS = [
  '/game/inventories/cy',
  '/game/inventories/cy?version=2',
  '/game/inventories/cy/commands/wages',
  '/game/inventories?near=0,0,0&radius=5',
  '/game/players/ada/history',
  '/audit/rejections',
  '/audit/commands',
  '/telemetry/economy?currency=gold',
];

async function answersOf(api) {
  const answers = [];
  for (const path of QUESTIONS) answers.push(await whenCurrent(api, path));
  return answers;
}

/** Two states of one data folder, with what each answers. */
let earlier, later;

beforeAll(async () => {
  const api = await playRichHistory();
  const keep = async () => {
    const answers = await answersOf(api);
    await api.stop();
    return { answers, data: copyOf(api.settings.data) };
  };
  earlier = await keep();
  await accepted((await api.start()).command('cy', Array(120).fill(credit(2)), { key: 'bonus' }));
  later = await keep();
});

function replace(data, name, source) {
  for (const each of readdirSync(data))
    if (each.startsWith(name)) rmSync(join(data, each), { recursive: true });
  for (const each of source ? readdirSync(source) : [])
    if (each.startsWith(name)) cpSync(join(source, each), join(data, each), { recursive: true });
}

const FATES = {
  deleted: (data, name) => replace(data, name),
  'left behind the log': (data, name) => replace(data, name, earlier.data),
  truncated: (data, name) => truncateSync(join(data, name), Math.floor(statSync(join(data, name)).size / 2)),
  garbage: (data, name) => writeFileSync(join(data, name), 'garbage '.repeat(4000)),
  'garbage after their first pages': (data, name) =>
    writeFileSync(join(data, name), readFileSync(join(data, name)).fill(0x5a, 3 * 4096)),
};

it.each(Object.keys(FATES))(
  'answers the same, and knows its keys, when the projections are %s',
  async (fate) => {
    const data = copyOf(later.data);
    for (const name of PROJECTIONS) FATES[fate](data, name);
    const api = await startService({ data });
    const repeat = await api.command('cy', Array(120).fill(credit(1)), { key: 'wages' });
    expect([repeat.status, repeat.headers['idempotent-replayed']]).toEqual([200, 'true']);
    expect(await answersOf(api)).toEqual(later.answers);
  },
);

it('forgets what a restored log lacks', async () => {
  const data = copyOf(later.data);
  replace(data, 'log.sqlite', earlier.data);
  const api = await startService({ data });
  expect(await answersOf(api)).toEqual(earlier.answers);
  await accepted(api.command('cy', [credit(1)], { key: 'bonus' }));
  await caughtUp(api);
  expect(await gold(api, 'cy')).toBe(121);
});
