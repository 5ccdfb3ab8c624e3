import { setImmediate } from 'node:timers/promises';
import { isJsonObject } from '../../domain/json';
import { API_VERSION, type Reply } from '../../reply';
import { REF, type Ref } from './entry-shapes';
import type { Pipeline } from './pipeline';
import { roomFor, WINDOW } from './window';

export function refOf(entry: unknown): Ref | undefined {
  return isJsonObject(entry) && REF.fault(entry.ref) === undefined ? (entry.ref as Ref) : undefined;
}

/** The answer to a batch, in pieces. Each slice starts while the one before is flushed, and only as the peer reads. */
export async function* batchAnswer(entries: readonly unknown[], pipeline: Pipeline): AsyncGenerator<string> {
  const [first = [], ...later] = slicesOf(entries);
  const begin = (slice: readonly unknown[]): Promise<Reply[]> => Promise.all(slice.map(pipeline));
  let index = 0;
  let opening = `{"schemaVersion":${API_VERSION},"results":[`;
  for (let running: Promise<Reply[]> | undefined = begin(first); running; opening = ',') {
    const [current, next]: [Promise<Reply[]>, unknown[] | undefined] = [running, later.shift()];
    // Other requests get a turn between two slices.
    running = next && setImmediate(next).then(begin);
    const results = (await current).map(({ status, body, replayed }) => {
      const ref = refOf(entries[index]);
      return JSON.stringify({ index: index++, ref, status, body, replayed: replayed || undefined });
    });
    yield `${opening}${results.join(',')}${next ? '' : ']}'}`;
  }
}

/** Each fills half the window. */
function* slicesOf(entries: readonly unknown[]): Generator<unknown[]> {
  for (let at = 0; at < entries.length;) {
    const start = at;
    for (let room = WINDOW / 2; room > 0 && at < entries.length; at++) room -= roomFor(entries[at]);
    yield entries.slice(start, at);
  }
}
