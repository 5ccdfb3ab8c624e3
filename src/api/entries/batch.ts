import { setImmediate } from 'node:timers/promises';
import { isJsonObject } from '../../domain/json';
import { API_VERSION, type Reply } from '../../reply';
import { REF, type Ref } from './entry-shapes';
import { WINDOW, type Pipeline } from './pipeline';

const SLICE = WINDOW / 2;

export function refOf(entry: unknown): Ref | undefined {
  return isJsonObject(entry) && REF.fault(entry.ref) === undefined ? (entry.ref as Ref) : undefined;
}

/** The answer to a batch, in pieces. Each slice starts while the one before is flushed, and only as the peer reads. */
export async function* batchAnswer(entries: readonly unknown[], pipeline: Pipeline): AsyncGenerator<string> {
  const begin = (start: number): Promise<Reply[]> =>
    Promise.all(entries.slice(start, start + SLICE).map(pipeline));
  let running = begin(0);
  for (let start = 0; ; start += SLICE) {
    const isLast = start + SLICE >= entries.length;
    const slice = running;
    // Other requests get a turn between two slices.
    if (!isLast) running = setImmediate(start + SLICE).then(begin);
    const results = (await slice).map(({ status, body, replayed }, at) => {
      const index = start + at;
      return JSON.stringify({
        index,
        ref: refOf(entries[index]),
        status,
        body,
        replayed: replayed || undefined,
      });
    });
    yield `${start === 0 ? `{"schemaVersion":${API_VERSION},"results":[` : ','}${results.join(',')}${isLast ? ']}' : ''}`;
    if (isLast) return;
  }
}
