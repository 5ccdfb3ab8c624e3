import { present } from '../../domain/invariant';
import type { LogReader } from '../../log/event-log';
import { openLogReader } from '../../log/open-log';
import { messageOf, Problem } from '../../problem';
import { serveParent } from '../../remote/parent';
import { Follower } from '../follower';
import type { ProjectorApi } from '../projector';
import { Database } from './database';
import { Desk } from './desk';
import { digestOf, type Digest } from './digest';
import { removeTelemetry } from './files';
import { TelemetryProjection } from './telemetry-projection';

export interface TelemetryApi extends ProjectorApi {
  ask: Desk['ask'];
  cancel: Desk['cancel'];
  digest(): Promise<Digest>;
}

/** By DuckDB's class of error, since the rest of a message can hold what a caller sent. */
const DAMAGE =
  /^(IO Error: .*(corrupt|checksum|could not read (all|enough) bytes)|(Serialization|Data Corruption|FATAL) Error)/i;
/** The process of a service that was killed may still be letting go of the file. */
const LOCKED = /could not set lock|used by another process/i;

let parts: { file: string; log: LogReader; database: Database; follower: Follower; desk: Desk } | undefined;
const opened = (): NonNullable<typeof parts> => present(parts, 'the open projection');

/** Starts afresh if the file is unreadable, of another format or made from another log. */
async function openFile(file: string, log: LogReader): Promise<[Database, TelemetryProjection]> {
  let database: Database | undefined;
  let projection: TelemetryProjection | undefined;
  let fault = 'it is ahead of the log, or was made from another';
  try {
    database = await Database.open(file);
    projection = await TelemetryProjection.open(database);
  } catch (error) {
    fault = messageOf(error);
    if (LOCKED.test(fault)) throw error;
  }
  if (
    database &&
    projection &&
    (projection.checkpoint === null || (await log.contains(projection.checkpoint)))
  ) {
    return [database, projection];
  }
  database?.close();
  parent.warn(`is rebuilt: ${fault}`);
  removeTelemetry(file);
  database = await Database.open(file);
  return [database, await TelemetryProjection.open(database)];
}

/** DuckDB finds a damaged block only when it reads it. Ending this process gets a new one, which rebuilds. */
function discardIfDamaged(error: unknown): boolean {
  if (error instanceof Problem || !DAMAGE.test(messageOf(error))) return false;
  parent.warn(`is rebuilt: ${messageOf(error)}`);
  removeTelemetry(opened().file);
  setImmediate(() => process.kill(process.pid, 'SIGKILL'));
  return true;
}

const api: TelemetryApi = {
  async open({ file, log: location }) {
    const log = await openLogReader(location);
    const [database, projection] = await openFile(file, log);
    const follower = new Follower(log, projection, (error) => {
      if (!discardIfDamaged(error)) parent.warn(`is held up: ${messageOf(error)}`);
    });
    parts = { file, log, database, follower, desk: new Desk(database, projection, follower, log) };
  },
  catchUp: (patienceMs) => opened().follower.catchUp(patienceMs),
  cancel: (id) => opened().desk.cancel(id),
  ask: (...question) =>
    opened()
      .desk.ask(...question)
      .catch((error: unknown) => {
        throw discardIfDamaged(error)
          ? new Problem('unavailable', 'Telemetry is being rebuilt. Try again.')
          : error;
      }),
  digest: () => opened().database.use(digestOf),
};

const parent = serveParent(api, async () => {
  await parts?.follower.stop();
  parts?.database.close();
  await parts?.log.close();
});
