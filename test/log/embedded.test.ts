import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { openDatabase } from '../../src/sqlite';
import { scratchFolder } from '../support/cleanup';
import { commitOf, credit, recordOf } from '../support/commits';
import { newStore, openTestLog } from '../support/store';

it('answers a crowd of reads while its writer is held up', async () => {
  const folder = scratchFolder();
  const log = await openTestLog(await newStore(), folder);
  const ids = ['ada', 'bob', 'cy', 'dee', 'eve'];
  const append = (id, revision) => log.append(commitOf({ [id]: revision }, recordOf([credit(id, 1)])));
  const revisions = () => Promise.all(ids.map(async (id) => (await log.read(`inventory-${id}`, 0)).revision));
  await append('ada', 0);

  const rival = openDatabase(join(folder, 'log.sqlite'), 'BEGIN IMMEDIATE');
  const held = append('bob', 0);
  await setImmediate();
  // The first round may reach the writer together with the append, and so go before it.
  for (let round = 0; round < 3; round++) expect(await revisions()).toEqual([1, 0, 0, 0, 0]);
  rival.exec('ROLLBACK');

  // Had the reads waited for it, it would have failed by then.
  expect(await held).toEqual([1]);
  expect(await revisions()).toEqual([1, 1, 0, 0, 0]);
  rival.close();
});
