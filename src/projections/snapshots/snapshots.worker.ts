import { present } from '../../domain/invariant';
import { LogDamaged, type LogReader } from '../../log/event-log';
import { openLogReader } from '../../log/open-log';
import { NewerSchema } from '../../log/record';
import { messageOf } from '../../problem';
import { serveParent } from '../../remote/parent';
import { isDamage } from '../../sqlite';
import { Follower } from '../follower';
import type { ProjectorApi } from '../projector';
import type { NearbyInventory, NearbySearch } from './places';
import { SnapshotProjection } from './snapshot-projection';
import { beingRebuilt } from './snapshot-store';

export interface SnapshotsApi extends ProjectorApi {
  /** Asked here, so that a search of a crowded world holds up no command. */
  near(search: NearbySearch): NearbyInventory[];
}

let parts: { log: LogReader; projection: SnapshotProjection; follower: Follower } | undefined;
const opened = (): NonNullable<typeof parts> => present(parts, 'the open projection');

function reportIfDamage(error: unknown): boolean {
  if (error instanceof LogDamaged || !isDamage(error)) return false;
  parent.damaged(messageOf(error));
  return true;
}

function reportingDamage<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw reportIfDamage(error) ? beingRebuilt() : error;
  }
}

const api: SnapshotsApi = {
  async open(setup) {
    const log = await openLogReader(setup.log);
    const projection = reportingDamage(() => new SnapshotProjection(setup.file, log));
    const follower = new Follower(log, projection, (error) => {
      if (error instanceof NewerSchema) parent.outdated(error.message);
      if (!reportIfDamage(error)) parent.warn(`is held up: ${messageOf(error)}`);
    });
    parts = { log, projection, follower };
  },
  catchUp: (patienceMs) => opened().follower.catchUp(patienceMs),
  near: (search) => reportingDamage(() => opened().projection.places.near(search)),
};

const parent = serveParent(api, async () => {
  await parts?.follower.stop();
  parts?.projection.close();
  await parts?.log.close();
});
