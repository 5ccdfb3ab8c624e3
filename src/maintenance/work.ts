import { existsSync } from 'node:fs';
import type { Transactor } from '../commands/transactor';
import type { DataFolder } from '../data-folder';
import { EMBEDDED, openLogReader, type LogLocation } from '../log/open-log';
import { checkBeforeOpening } from '../log/sqlite/schema';
import { messageOf, SetupError } from '../problem';
import { Projections } from '../projections/projections';
import type { States } from '../state/states';
import type { Work } from './jobs';
import type { VerifySetup } from './verify/verification';
import { verify } from './verify/verify';

interface Stored {
  readonly folder: DataFolder;
  readonly location: LogLocation;
}

interface Serving extends Stored {
  readonly projections: Projections;
  readonly states: States;
  readonly transactor: Transactor;
}

export function workWhileServing({ projections, states, transactor, ...stored }: Serving): Work {
  // Cached state came from the old snapshots, and is in doubt with them.
  const between = (exchange: () => void): Promise<void> =>
    transactor.betweenCommands(() => {
      exchange();
      states.forgetAll();
    });
  return {
    rebuild: async (watch) => ({ commits: await projections.rebuild({ ...watch, between }) }),
    verify: async (watch) => {
      const telemetry = await projections
        .telemetry()
        .then((remote) => remote.call('digest'))
        .catch(messageOf);
      return verify({ ...filesOf(stored), telemetry }, watch);
    },
  };
}

/** For a folder on which no service runs. */
export function workWhileStopped(stored: Stored, warn: (message: string) => void): Work {
  const { folder, location } = stored;
  if (location.store === EMBEDDED) checkLogFile(location.file);
  return {
    rebuild: async (watch) => {
      const log = await openLogReader(location);
      const projections = new Projections(folder, log, location, warn);
      try {
        return {
          commits: await projections.rebuild({
            ...watch,
            between: (exchange) => Promise.resolve().then(exchange),
          }),
        };
      } finally {
        await projections.close();
        await log.close();
      }
    },
    verify: (watch) => verify(filesOf(stored), watch),
  };
}

function checkLogFile(file: string): void {
  if (!existsSync(file))
    throw new SetupError(`There is no embedded log at ${file}. For EventStoreDB, set STOWAGE_STORE.`);
  try {
    checkBeforeOpening(file);
  } catch (error) {
    throw new SetupError(`Cannot open the log ${file}: ${messageOf(error)}`, { cause: error });
  }
}

function filesOf({ folder: { snapshotFile, telemetryFile }, location }: Stored): VerifySetup {
  return { log: location, snapshotFile, telemetryFile };
}
