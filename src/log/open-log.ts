import type { EventLog, LogReader } from './event-log';
import { SqliteLog } from './sqlite/sqlite-log';
import { SqliteReader } from './sqlite/sqlite-reader';

export const EMBEDDED = 'embedded';

/** Plain data, so that a worker thread can open the same log. */
export interface LogLocation {
  /** `embedded`, or a connection string, which may hold a password: never log it. */
  readonly store: string;
  readonly namespace: string;
  /** Of the embedded log. */
  readonly file: string;
}

export function isStore(store: string): boolean {
  return store === EMBEDDED || /^esdb(\+discover)?:\/\/./.test(store);
}

export interface LogHooks {
  /** After this, nothing read before it can be trusted to be in the log still. */
  readonly onOutage?: () => void;
  readonly onFlush?: (commits: number) => void;
}

export async function openLog(
  { store, namespace, file }: LogLocation,
  { onOutage, onFlush }: LogHooks = {},
): Promise<EventLog> {
  if (store === EMBEDDED) return new SqliteLog(file, namespace, onFlush);
  // Loaded only when used, since gRPC is slow to load.
  const { EventStoreDbLog } = await import('./eventstoredb/eventstoredb-log.js');
  return new EventStoreDbLog(store, namespace, undefined, onOutage);
}

/** For a second thread, once `openLog` has opened the log. */
export async function openLogReader(location: LogLocation): Promise<LogReader> {
  return location.store === EMBEDDED ? new SqliteReader(location.file) : openLog(location);
}
