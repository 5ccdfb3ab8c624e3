import { useMemo } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';

// What a view shows lives in its URL. Ids go in the query, where any text survives, and never in the path.

export const BASE = '/console';

/** A parameter that is undefined or empty is left out. */
export type Parameters = Record<string, string | readonly string[] | undefined>;

const HOUR_MS = 3_600_000;

function withChanges(search: string, changes: Parameters): string {
  const query = new URLSearchParams(search);
  for (const [name, value] of Object.entries(changes)) {
    query.delete(name);
    for (const each of [value ?? []].flat()) if (each !== '') query.append(name, each);
  }
  return query.size > 0 ? `?${query.toString()}` : '';
}

/** From the raw search, since the router's own hook would decode an id such as `100%41` twice. */
export function useAddress(): URLSearchParams {
  const search = useSearch();
  return useMemo(() => new URLSearchParams(search), [search]);
}

export function changeAddress(changes: Parameters, { replace = false } = {}): void {
  navigate(location.pathname + withChanges(location.search, changes), { replace });
}

/** Those of the names that have a value. The service checks them, and its complaint is shown. */
export function filtersIn<Name extends string>(
  address: URLSearchParams,
  names: readonly Name[],
): Partial<Record<Name, string>> {
  const given = names.flatMap((name) => (address.get(name) ? [[name, address.get(name)]] : []));
  return Object.fromEntries(given) as Partial<Record<Name, string>>;
}

export function timeIn(address: URLSearchParams, name: string): string | undefined {
  const time = Date.parse(address.get(name) ?? '');
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

export function shifted(time: string, ms: number): string {
  return new Date(Date.parse(time) + ms).toISOString();
}

export function linkTo(page: string, parameters: Parameters = {}): string {
  return page + withChanges('', parameters);
}

/**
 * At a moment, the history starts an hour before it, so that a long past need not be read first.
 * A command's key picks it out among others of the same millisecond.
 */
export function playerLink(id: string, at?: string, key?: string | null): string {
  return linkTo('/player', { id, at, key: key ?? undefined, from: at && shifted(at, -HOUR_MS) });
}

export function stackLink(id: string): string {
  return linkTo('/economy/stack', { id });
}

export function referenceLink(reference: string): string {
  return linkTo('/commands', { reference, last: 'all' });
}
