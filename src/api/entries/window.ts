import { isJsonObject } from '../../domain/json';

/** How many entries of one batch or socket are in progress at once. More would only make others wait. */
export const WINDOW = 256;

/** An entry whose answer shows holdings can cost megabytes, so it takes the room of many. */
export function roomFor(entry: unknown): number {
  return isJsonObject(entry) && (entry.kind === 'open' || entry.include !== undefined) ? WINDOW / 8 : 1;
}
