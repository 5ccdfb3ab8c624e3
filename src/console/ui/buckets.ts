import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ItemOf, ParametersOf } from '../../client';
import { TIME_ZONE } from '../format';
import { LARGEST_PAGE } from '../queries';
import { useSession } from '../session/session';
import type { Period } from './period';

const LENGTHS = { minute: 60_000, hour: 3_600_000, day: 86_400_000 };
export type Interval = keyof typeof LENGTHS;
const FINER = { day: 'hour', hour: 'minute', minute: undefined } as const;
const MOST_BUCKETS = 240;
const MOST_ROWS = 20_000;

type Counting = 'summariseRejections' | 'getEconomy';

export interface Buckets<Row> {
  readonly isCurrent: boolean;
  readonly interval: Interval;
  /** The start of each interval from the first row to the last, then the end of that one. */
  readonly edges: readonly number[];
  /** Each with the index of its interval. */
  readonly items: readonly (Row & { readonly bucket: number })[];
}

/** Counts over time, by the finest interval that suits the time in which anything happened. */
export function useBuckets<Id extends Counting>(
  operation: Id,
  filters: ParametersOf<Id> & Period,
  refreshMs?: number,
): UseQueryResult<Buckets<ItemOf<Id>>> {
  const { stowage } = useSession();
  return useQuery({
    queryKey: [operation, filters, 'buckets'],
    refetchInterval: refreshMs,
    queryFn: async ({ signal }) => {
      const { from, to } = filters;
      const length = (to ? Date.parse(to) : Date.now()) - (from ? Date.parse(from) : 0);
      const fits = (ms: number, interval: Interval): boolean => ms / LENGTHS[interval] <= MOST_BUCKETS;
      let interval: Interval = fits(length, 'minute') ? 'minute' : fits(length, 'hour') ? 'hour' : 'day';
      for (;;) {
        const rows: ItemOf<Id>[] = [];
        const asked = { ...filters, interval, timeZone: TIME_ZONE, limit: LARGEST_PAGE };
        let isCurrent = true;
        for await (const page of stowage.pages(operation, asked, { signal })) {
          const found = page as { items: ItemOf<Id>[]; isCurrent: boolean };
          ({ isCurrent } = found);
          if (rows.push(...found.items) > MOST_ROWS)
            throw new Error('There are too many groups to draw. Narrow the period or the filters.');
        }
        const buckets = { isCurrent, ...bucketsOf(rows, interval) };
        const finer: Interval | undefined = FINER[interval];
        const span = (buckets.edges.length - 1) * LENGTHS[interval];
        if (!finer || rows.length === 0 || !fits(span, finer)) return buckets;
        interval = finer;
      }
    },
  });
}

/** The service leaves out an interval in which nothing happened; a chart must not. */
function bucketsOf<Row>(rows: readonly Row[], interval: Interval): Omit<Buckets<Row>, 'isCurrent'> {
  const edges: number[] = [];
  // A day is not always 24 hours long.
  const after = (edge: number): number =>
    interval === 'day' ? new Date(edge).setHours(24, 0, 0, 0) : edge + LENGTHS[interval];
  const items = rows.map((row) => {
    const start = Date.parse((row as { start: string }).start);
    for (let last = edges.at(-1); last === undefined || last < start; last = edges.at(-1))
      edges.push(last === undefined ? start : Math.min(start, after(last)));
    return { ...row, bucket: edges.length - 1 };
  });
  return { interval, items, edges: edges.concat(edges.slice(-1).map(after)) };
}

export interface Series {
  readonly label: string;
  /** The name of a variable of theme.css. */
  readonly colour: string;
  readonly values: readonly number[];
  /** To be read, where `values` are only near enough to draw. */
  readonly exact?: readonly bigint[];
}

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

export function totalsBy<Row>({ edges, items }: Buckets<Row>, valueOf: (row: Row) => number): number[] {
  const values = edges.slice(1).map(() => 0);
  for (const row of items) values[row.bucket] = (values[row.bucket] ?? 0) + valueOf(row);
  return values;
}

const COLOURS = 6;

/** A series for each of the largest groups, and one for all the others. */
export function seriesBy<Row>(
  buckets: Buckets<Row>,
  groupOf: (row: Row) => string,
  valueOf: (row: Row) => number,
): Series[] {
  const totals = new Map<string, number>();
  for (const row of buckets.items) totals.set(groupOf(row), (totals.get(groupOf(row)) ?? 0) + valueOf(row));
  const ranked = [...totals].filter(([, total]) => total > 0).sort(([, a], [, b]) => b - a);
  const named = ranked.slice(0, COLOURS).map(([group]) => group);
  const valuesOf = (isIn: (group: string) => boolean): number[] =>
    totalsBy(buckets, (row) => (isIn(groupOf(row)) ? valueOf(row) : 0));
  const series = named.map((label, at) => {
    return { label, colour: `series-${at + 1}`, values: valuesOf((group) => group === label) };
  });
  if (ranked.length === named.length) return series;
  return [
    ...series,
    { label: 'All others', colour: 'series-rest', values: valuesOf((g) => !named.includes(g)) },
  ];
}
