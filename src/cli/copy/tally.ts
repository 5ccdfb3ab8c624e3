import { hash } from 'node:crypto';
import { canonicalJson } from '../../domain/json';
import { commitsAfter, type FollowedCommit, type LogReader, type Revision } from '../../log/event-log';
import { keptIn, type CommandRecord } from '../../log/record';
import type { StreamId } from '../../log/streams';

/** A stream's history in brief. The hashes are the same on any store, unlike revisions. */
export interface StreamTally {
  commits: number;
  revision: Revision;
  ids: string;
  contents: string;
}

export class Tally {
  readonly streams = new Map<StreamId, StreamTally>();
  commits = 0;
  events = 0;

  add({ id, streams, records }: FollowedCommit): void {
    this.commits += 1;
    for (const { events } of records) this.events += events.length;
    for (const { stream, revision } of streams) {
      const { commits = 0, ids = '', contents = '' } = this.streams.get(stream) ?? {};
      const kept = records.map((record) => keptIn(stream, record));
      this.streams.set(stream, {
        commits: commits + 1,
        revision,
        ids: chain(ids, [id]),
        contents: chain(contents, kept),
      });
    }
  }
}

export function isSameHistory(a: StreamTally | undefined, b: StreamTally | undefined): boolean {
  return a?.ids === b?.ids && a?.contents === b?.contents;
}

/** The `contents` hash again, but of the stream as a service would load it. */
export async function contentsAsRead(log: LogReader, stream: StreamId): Promise<string> {
  let contents = '';
  for await (const { records } of commitsAfter(log, stream, 0)) contents = chain(contents, records);
  return contents;
}

function chain(before: string, next: readonly (string | CommandRecord)[]): string {
  return hash('sha256', before + canonicalJson(next), 'base64url').slice(0, 22);
}
