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

interface Flow extends Balance {
  readonly isBefore: boolean;
  readonly start: string | null;
  readonly cause: string | null;
  readonly totals: Omit<Balance, 'closing'>;
}

/** A row for each cause, in each interval if there are any. A revert counts as what it does, under its own cause. */
export async function economy(view: View, filters: Goods & Period & Intervals): Promise<Findings & Balance> {
  const { from, to, interval } = filters;
  const { limit, after = 0 } = view;
  const { grain, start } = intervalsOf(filters);
  const isBefore = from === undefined ? raw('false') : sql`time < ${from}::TIMESTAMP`;
  const condition = view.where({ to }, raw('counterparty IS NULL'), ...equal(filters, 'itemId', 'currency'));

  // All that came before the period is one row, which goes last. One scan gives the totals and the page.
  const rows = await view.all<Flow>(sql`
    WITH signed AS (
      SELECT ${isBefore} AS isBefore, ${grain} AS grain, cause, quantity > 0 AS isGain, sum(quantity) AS net
      FROM ledger WHERE ${condition} GROUP BY ALL),
    flows AS (
      SELECT isBefore, if(isBefore, NULL, ${start}) AS start, if(isBefore, NULL, cause) AS cause, sum(net) AS change,
        sum(if(isGain AND NOT isBefore, net, 0)) AS sources, sum(if(isGain OR isBefore, 0, -net)) AS sinks
      FROM signed GROUP BY 1, 2, 3)
    SELECT isBefore, start, cause, sources, sinks,
      sum(change) OVER elapsed AS closing, coalesce(sum(change) OVER earlier, 0) AS opening,
      { opening: sum(if(isBefore, change, 0)) OVER (), sources: sum(sources) OVER (), sinks: sum(sinks) OVER () } AS totals
    FROM flows
    WINDOW elapsed AS (ORDER BY isBefore DESC, start),
      earlier AS (ORDER BY isBefore DESC, start RANGE UNBOUNDED PRECEDING EXCLUDE GROUP)
    ORDER BY isBefore, start, sources + sinks DESC, cause LIMIT ${limit + 1} OFFSET ${after}`);

  const { opening, sources, sinks } = rows[0]?.totals ?? { opening: '0', sources: '0', sinks: '0' };
  const closing = String(BigInt(opening) + BigInt(sources) - BigInt(sinks));
  const items = rows
    .filter((row) => !row.isBefore)
    .map(({ isBefore, totals, start, opening, closing, ...flow }) =>
      interval ? { start, opening, closing, ...flow } : flow,
    );
  return { opening, sources, sinks, closing, ...view.pageOf(items) };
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
