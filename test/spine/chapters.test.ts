import { join } from 'node:path';
import { SnapshotProjection } from '../../src/projections/snapshots/snapshot-projection';
import { SNAPSHOT_EVERY_EVENTS } from '../../src/projections/snapshots/snapshot-store';
import { onCleanup, scratchFolder } from '../support/cleanup';
import { startEngine } from '../support/engine';
import { commitsIn } from '../support/store';

const ROOM_BYTES = 64_000;

/** Ada gets `swords` large items, and then enough events for her first snapshot. */
async function streamsReadAgain(swords) {
  const engine = await startEngine();
  await engine.create('ada');
  for (let n = 0; n < swords; n++) {
    const sword = { op: 'add', itemId: 'iron_sword', quantity: 1, attributes: { lore: 'x'.repeat(3500) } };
    expect((await engine.run('ada', `sword${n}`, [sword])).status).toBe(200);
  }
  const credits = Array(SNAPSHOT_EVERY_EVENTS).fill({ op: 'credit', currency: 'gold', amount: 1 });
  await engine.run('ada', 'gold', credits);

  const streams = new Set();
  const read = (stream, after) => {
    streams.add(stream);
    return engine.log.read(stream, after);
  };
  const projection = new SnapshotProjection(join(scratchFolder(), 'snapshots.sqlite'), { read }, ROOM_BYTES);
  onCleanup(() => projection.close());
  await projection.project(await commitsIn(engine.log));
  return [...streams];
}

it('takes the first snapshot of a new stream without reading it again', async () => {
  expect(await streamsReadAgain(2)).toEqual([]);
});

it('lets go of a new stream that outgrows the room for such state', async () => {
  expect(await streamsReadAgain(20)).toEqual(['inventory-ada']);
});
