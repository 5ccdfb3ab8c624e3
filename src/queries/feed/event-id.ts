import { crc32 } from 'node:zlib';
import type { Position } from '../../log/event-log';
import { malformed } from '../../problem';

/** After the commit at `position`, and perhaps after the first events of the next. */
export interface Place {
  readonly position: Position | null;
  readonly within?: { readonly commitId: string; readonly count: number };
}

/** Shorter and quicker than a list's cursor, since every event has one. */
export function idOf({ position, within }: Place): string {
  const text =
    Buffer.from(position ?? '').toString('base64url') + (within ? `.${within.commitId}.${within.count}` : '');
  return `${text}.${crc32(text).toString(36)}`;
}

export function placeOf(id: string): Place {
  const [encoded = '', commitId, count] = id.split('.').slice(0, -1);
  const position = encoded === '' ? null : Buffer.from(encoded, 'base64url').toString();
  const place = { position, within: commitId === undefined ? undefined : { commitId, count: Number(count) } };
  if (idOf(place) === id) return place;
  throw malformed([{ path: ['Last-Event-ID'], message: '(or after) is not an id that the feed gave out' }]);
}
