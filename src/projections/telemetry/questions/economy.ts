import sql, { raw } from 'sql-template-tag';
import { equal, type Findings, type Period, type View } from '../view';
import { intervalsOf, type Intervals } from './intervals';

/** Exactly one is given. */
export interface Goods {
  readonly itemId?: string;
  readonly currency?: string;
}

interface Balance {
  readonly opening: string;
  readonly sources: string;
  readonly sinks: string;
  readonly closing: string;
}

/** A row for each cause, in each interval if there are any. A revert counts as what it does, under its own cause. */
export async function economy(view: View, filters: Goods & Period & Intervals): Promise<Findings & Balance> {
  const { from, to, interval } = filters;
  const { grain, start } = intervalsOf(filters);
  const isBefore = from === undefined ? raw('false') : sql`time < ${from}::TIMESTAMP`;
  const condition = view.where({ to }, raw('counterparty IS NULL'), ...equal(filters, 'itemId', 'currency'));
  const { limit, after = 0 } = view;
  const shown = interval ? 'start: start, opening: opening, closing: closing, ' : '';

  const { rows, ...balance } = await view.connection.one<Balance & { rows: object[] | null }>(sql`
    WITH flows AS MATERIALIZED (
      SELECT ${isBefore} AS isBefore, ${grain} AS grain, cause,
        sum(greatest(quantity, 0)) AS sources, -sum(least(quantity, 0)) AS sinks
      FROM ledger WHERE ${condition} GROUP BY ALL),
    totals AS MATERIALIZED (
      SELECT coalesce(sum(flows.sources - flows.sinks) FILTER (isBefore), 0) AS opening,
        coalesce(sum(flows.sources) FILTER (NOT isBefore), 0) AS sources,
        coalesce(sum(flows.sinks) FILTER (NOT isBefore), 0) AS sinks
      FROM flows),
    grouped AS (
      SELECT ${start} AS start, cause, sum(sources) AS sources, sum(sinks) AS sinks
      FROM flows WHERE NOT isBefore GROUP BY ALL),
    page AS (
      SELECT *, supply + sum(sources - sinks) OVER (ORDER BY start) AS closing,
        closing - sum(sources - sinks) OVER (PARTITION BY start) AS opening,
        row_number() OVER (ORDER BY start, sources + sinks DESC, cause) AS rank
      FROM grouped, (SELECT opening AS supply FROM totals) QUALIFY rank > ${after} AND rank <= ${after + limit + 1})
    SELECT *, opening + sources - sinks AS closing,
      (SELECT list({ ${raw(shown)} cause: cause, sources: sources, sinks: sinks } ORDER BY rank) FROM page) AS "rows"
    FROM totals`);
  return { ...balance, ...view.pageOf(rows ?? []) };
}

export function holders(view: View, filters: Goods & { readonly at?: string }): Promise<Findings> {
  const { at } = filters;
  const conditions = [
    ...equal(filters, 'itemId', 'currency'),
    ...(at ? [sql`time <= ${at}::TIMESTAMP`] : []),
  ];
  return view.ranked(sql`
    SELECT inventoryId, sum(ledger.quantity)::BIGINT AS quantity FROM ledger WHERE ${view.where({}, ...conditions)}
    GROUP BY inventoryId HAVING sum(ledger.quantity) > 0 ORDER BY quantity DESC, inventoryId`);
}
