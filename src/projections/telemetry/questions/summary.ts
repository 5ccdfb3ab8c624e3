import sql, { empty, join, raw, type Sql } from 'sql-template-tag';
import { tagLabel } from '../tags';
import { equal, type Findings, type View } from '../view';
import { intervalsOf, type Intervals } from './intervals';
import { byVerdict, type RejectionFilters } from './rejections';

export interface SummaryFilters extends RejectionFilters, Intervals {
  /** Of `reason`, `subject`, `zone`, `catalogVersion`, and `tag` or `tag:<name>`. */
  readonly groupBy?: readonly string[];
}

const COLUMNS = new Map([
  ['subject', 'subjectId'],
  ['zone', 'zone'],
  ['catalogVersion', 'catalogVersion'],
]);

/** A reason, an operation or `enforced` picks which rejections count, never which attempts they are set against. */
export async function summary(view: View, filters: SummaryFilters): Promise<Findings> {
  const { groupBy = ['reason'], kind, interval } = filters;
  const { grain, start } = intervalsOf(filters);
  const columns = groupBy.flatMap((name) => COLUMNS.get(name) ?? []);
  const tag = groupBy.find((name) => /^tag(:|$)/.test(name));
  const isByReason = groupBy.includes('reason');

  const keys = join([sql`${grain} AS grain`, ...[...columns, ...(tag ? ['tags'] : [])].map(raw)]);
  const acceptedIn = (table: string, ...more: Sql[]): Sql => sql`
    SELECT ${keys}, count(*) AS accepted FROM ${raw(table)} WHERE ${view.where(filters, ...more)} GROUP BY ALL`;
  const isCounted = join([raw('true'), ...byVerdict(filters)], ' AND ');
  const parts = [
    sql`SELECT ${keys}, ${raw(isByReason ? 'reasonCode' : 'NULL::VARCHAR')} AS reason, 0 AS accepted,
        count(*) FILTER (enforced) AS refused, count(*) FILTER (${isCounted}) AS rejections
      FROM rejections WHERE ${view.where(filters, ...equal(filters, 'kind'))} GROUP BY ALL`,
    ...(kind === 'move' ? [] : [acceptedIn('commands')]),
    ...(kind === 'inventory' ? [] : [acceptedIn('moves', raw('accepted'))]),
  ];

  const labels = [...columns, ...(tag ? ['tag'] : [])];
  const group = ['start', ...labels].join(', ');
  const shown = [...(interval ? ['start'] : []), ...(isByReason ? ['reason AS reasonCode'] : []), ...labels];
  return view.ranked(sql`
    WITH counted AS (${join(parts, ' UNION ALL BY NAME ')}),
    labelled AS (SELECT *, ${start} AS start ${tag ? sql`, ${tagLabel(tag)} AS tag` : empty} FROM counted),
    grouped AS (
      SELECT ${raw(group)}, reason, coalesce(sum(rejections), 0)::BIGINT AS rejections,
        coalesce(sum(sum(accepted)) OVER whole, 0)::BIGINT AS accepted,
        coalesce(sum(sum(refused)) OVER whole, 0)::BIGINT AS refused
      FROM labelled GROUP BY ${raw(group)}, reason WINDOW whole AS (PARTITION BY ${raw(group)}))
    SELECT ${raw([...shown, 'rejections', 'accepted'].join(', '))}, accepted + refused AS attempts, rejections / attempts AS rate
    FROM grouped ${isByReason ? sql`WHERE rejections > 0` : empty}
    ORDER BY start, rejections DESC, reason, ${raw(group)}`);
}
