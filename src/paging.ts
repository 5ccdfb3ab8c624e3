import { hash } from 'node:crypto';
import { canonicalJson } from './domain/json';
import { malformed, Problem } from './problem';

export const DEFAULT_PAGE_ITEMS = 100;
/** A page of large items ends early, after the one that passes this. */
export const PAGE_BYTES = 4 * 2 ** 20;

export interface Paging {
  readonly limit: number;
  readonly cursor?: string;
}

export interface Page<Item = object> {
  readonly items: readonly Item[];
  /** The cursor of the next page; null on the last. */
  readonly next: string | null;
}

/** `scope` is the route and its filters, so that no other list takes the cursor. */
export function writeCursor(scope: object, place: object): string {
  const text = Buffer.from(JSON.stringify(place)).toString('base64url');
  return `${text}.${seal(scope, text)}`;
}

/** The seal catches slips, but anyone can make one, so `isPlace` must check all that is inside. */
export function readCursor<Place extends object>(
  scope: object,
  cursor: string | undefined,
  isPlace: (fields: Partial<Record<keyof Place, unknown>>) => boolean,
): Place | undefined {
  if (cursor === undefined) return undefined;
  const [text = ''] = cursor.split('.');
  if (cursor !== `${text}.${seal(scope, text)}`) {
    const message = 'is not one that this list gave out; send it whole, with the filters that it came with';
    throw malformed([{ path: ['cursor'], message }]);
  }
  try {
    const place = JSON.parse(Buffer.from(text, 'base64url').toString()) as Place;
    if (isPlace(place)) return place;
  } catch {
    // Not JSON, or not an object.
  }
  throw foreignCursor();
}

/** As the log writes times. */
export function isLogTime(value: unknown): boolean {
  return typeof value === 'string' && /^\d{4}-/.test(value) && new Date(value).toJSON() === value;
}

export function foreignCursor(): Problem {
  const detail =
    'The cursor is from another log, or from one that has since been restored. Start again without it.';
  return new Problem('foreign_cursor', detail);
}

export function digest(value: object): string {
  return hash('sha256', canonicalJson(value), 'base64url').slice(0, 12);
}

function seal(scope: object, text: string): string {
  return digest([scope, text]);
}
