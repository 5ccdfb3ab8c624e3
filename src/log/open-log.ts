import type { EventLog, LogReader } from './event-log';
import { SqliteLog } from './sqlite/sqlite-log';
import { SqliteReader } from './sqlite/sqlite-reader';

/** Plain data, so that a worker thread can open the same log. */
export interface LogLocation {
  readonly namespace: string;
  readonly file: string;
}

export function openLog({ file, namespace }: LogLocation): Promise<EventLog> {
  return Promise.resolve(new SqliteLog(file, namespace));
}

/** For a second thread, once `openLog` has opened the log. */
export function openLogReader({ file }: LogLocation): Promise<LogReader> {
  return Promise.resolve(new SqliteReader(file));
}
