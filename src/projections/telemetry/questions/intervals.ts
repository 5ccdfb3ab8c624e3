import sql, { raw, type Sql } from 'sql-template-tag';

export type Interval = 'minute' | 'hour' | 'day' | 'week' | 'month';

export interface Intervals {
  readonly interval?: Interval;
  readonly timeZone?: string;
}

/** Every time zone's offset is a multiple of this. */
const QUARTER_HOUR_MS = 900_000;

/**
 * Arithmetic in a time zone is slow, so rows are first grouped by `grain`, and each group is then given its `start`.
 * Both are null without an interval.
 */
export function intervalsOf({ interval, timeZone = 'UTC' }: Intervals): { grain: Sql; start: Sql } {
  if (interval === undefined) return { grain: raw('NULL::BIGINT'), start: raw('NULL::TIMESTAMP') };
  if (interval === 'minute' || timeZone === 'UTC') {
    return { grain: sql`date_trunc(${interval}, time)`, start: raw('grain::TIMESTAMP') };
  }
  const size = raw(String(QUARTER_HOUR_MS));
  const grain = sql`epoch_ms(time) // ${size}`;
  const utc = sql`epoch_ms(grain * ${size})`;
  const local = sql`timezone(${timeZone}, ${utc}::TIMESTAMPTZ)`;
  // By subtraction, so that the hour that comes twice in autumn stays two hours.
  if (interval === 'hour') return { grain, start: sql`${utc} - to_minutes(minute(${local}))` };
  return {
    grain,
    start: sql`timezone(${timeZone}, date_trunc(${interval}, ${local})::TIMESTAMP)::TIMESTAMP`,
  };
}
