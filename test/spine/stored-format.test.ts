import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { page } from '../docs/pages';
import { scratchFolder } from '../support/cleanup';
import { EVENT_TYPES } from '../support/event-types';
import { playEveryEvent } from '../support/every-event';
import { startService } from '../support/service';
import { openTestLog } from '../support/store';

// The fixtures are what users have stored. They are never regenerated: a new shape needs a new schema version.
const fixture = (name) => readFileSync(join(__dirname, '../fixtures/schema-1', name), 'utf8');
const RECORDS = fixture('records.ndjson')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

it('still writes each type of event as it was frozen', async () => {
  expect(await (await playEveryEvent()).records()).toEqual(RECORDS);
});

it('still reads them to the same state and answers', async () => {
  const [store, data] = [{ store: 'embedded', namespace: 'stowage' }, scratchFolder()];
  const log = await openTestLog(store, data);
  const revisions = new Map();
  for (const record of RECORDS) {
    const others = record.events.flatMap(({ inventoryId }) =>
      inventoryId ? `inventory-${inventoryId}` : [],
    );
    const expected = [...new Set([record.home, ...others])].map((stream) => ({
      stream,
      revision: revisions.get(stream) ?? 0,
    }));
    const after = await log.append({ id: crypto.randomUUID(), expected, records: [record] });
    expected.forEach(({ stream }, at) => revisions.set(stream, after[at]));
  }
  await log.close();

  const api = await startService({ ...store, data });
  for (const [path, body] of Object.entries(JSON.parse(fixture('answers.json')))) {
    expect((await api.get(path)).body).toMatchObject(body);
  }
});

it('has every type that the code declares in the fixtures and in stored-format.md', () => {
  expect(new Set(RECORDS.flatMap(({ events }) => events.map(({ type }) => type)))).toEqual(
    new Set(EVENT_TYPES),
  );
  expect(EVENT_TYPES.filter((type) => !page('stored-format.md').includes(`\`${type}\``))).toEqual([]);
});
