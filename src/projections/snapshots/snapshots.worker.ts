import { present } from '../../domain/invariant';
import type { LogReader } from '../../log/event-log';
import { openLogReader } from '../../log/open-log';
import { messageOf } from '../../problem';
import { serveParent } from '../../remote/parent';
import { Follower } from '../follower';
import type { ProjectorApi } from '../projector';
import type { NearbyInventory, NearbySearch } from './places';
import { SnapshotProjection } from './snapshot-projection';

export interface SnapshotsApi extends ProjectorApi {
  /** Asked here, so that a search of a crowded world holds up no command. */
  near(search: NearbySearch): NearbyInventory[];
}

let parts: { log: LogReader; projection: SnapshotProjection; follower: Follower } | undefined;
const opened = (): NonNullable<typeof parts> => present(parts, 'the open projection');

const api: SnapshotsApi = {
  async open(setup) {
    const log = await openLogReader(setup.log);
    const projection = new SnapshotProjection(setup.file, log);
    const follower = new Follower(log, projection, (error) => parent.warn(`is held up: ${messageOf(error)}`));
    parts = { log, projection, follower };
  },
  catchUp: (patienceMs) => opened().follower.catchUp(patienceMs),
  near: (search) => opened().projection.places.near(search),
};

const parent = serveParent(api, async () => {
  await parts?.follower.stop();
  parts?.projection.close();
  await parts?.log.close();
});
