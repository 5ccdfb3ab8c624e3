import sql, { join, raw, type Sql } from 'sql-template-tag';
import { atPositions, equal, type CommandFilters, type Findings, type Order, type View } from '../view';
import { parseTags } from './rejections';

const CHANGES_SHOWN = 20;

export interface AcceptedFilters extends CommandFilters {
  /** These three are of one ledger entry. */
  readonly inventoryId?: string;
  readonly itemId?: string;
  readonly currency?: string;
}

interface CommandRow {
  readonly position: number;
  readonly time: string;
  readonly tags: string | null;
}

/** With `repeated`, only commands whose inventory has had the same cause and reference before. */
export async function listCommands(
  view: View,
  filters: AcceptedFilters & { readonly repeated?: boolean; readonly order?: Order },
): Promise<Findings> {
  const commands = filters.repeated
    ? sql`SELECT position FROM (${withFirsts(view, filters)}) WHERE position > "first"`
    : sql`SELECT position FROM commands WHERE ${matching(view, filters)}`;
  const page = await view.listed(commands, filters.order ?? 'newest');
  const isListed = atPositions(page.items.map(({ position }) => position));
  const rows = await view.all<CommandRow>(sql`FROM commands WHERE ${isListed}`);
  const changes = await view.all<{ position: number; changeCount: number; changes: object[] }>(sql`
    SELECT position, count(*) AS changeCount,
      min_by({ kind: kind, inventoryId: inventoryId, itemId: itemId, currency: currency, stackId: stackId,
        quantity: quantity, counterparty: counterparty }, entry, ${raw(String(CHANGES_SHOWN))}) AS changes
    FROM ledger WHERE ${isListed} GROUP BY position`);

  const changesAt = new Map(changes.map(({ position, ...rest }) => [position, rest]));
  const found = new Map(
    rows.map(({ position, time, tags, ...rest }) => [
      position,
      { at: time, ...rest, tags: parseTags(tags), changeCount: 0, changes: [], ...changesAt.get(position) },
    ]),
  );
  return { ...page, items: page.items.flatMap(({ position }) => found.get(position) ?? []) };
}

export function listRepeatedReferences(view: View, filters: AcceptedFilters): Promise<Findings> {
  return view.ranked(sql`
    SELECT reference, cause, count(*) FILTER (position > "first") AS repeats,
      count(DISTINCT subjectId) FILTER (position > "first") AS inventories,
      min(time) FILTER (position > "first") AS firstAt, max(time) AS lastAt
    FROM (${withFirsts(view, filters)}) GROUP BY reference, cause HAVING repeats > 0
    ORDER BY repeats DESC, reference, cause`);
}

function matching(view: View, filters: AcceptedFilters, ...more: Sql[]): Sql {
  const ofEntry = equal(filters, 'inventoryId', 'itemId', 'currency');
  const hasEntry = sql`position IN (SELECT position FROM ledger WHERE ${view.where(filters, ...ofEntry)})`;
  return view.where(filters, ...more, ...(ofEntry.length > 0 ? [hasEntry] : []));
}

/**
 * The commands of each reference that recurs. A repeat is one even if the first lies before the period, or has another
 * actor, zone or tag. But it must be of the goods asked for, since one quest may pay gold and then a sword.
 */
function withFirsts(view: View, { from, actor, zone, tag, ...filters }: AcceptedFilters): Sql {
  const key = ['subjectId', 'cause', 'reference'];
  const [columns, isSame] = [
    raw(key.join(', ')),
    key.map((name) => raw(`a.${name} IS NOT DISTINCT FROM b.${name}`)),
  ];
  // Most references are unique, and grouping their hashes first takes a fraction of the memory.
  return sql`
    WITH referenced AS NOT MATERIALIZED (FROM commands WHERE ${matching(view, filters, raw('reference IS NOT NULL'))}),
    recurring AS MATERIALIZED (
      SELECT position, time, ${columns}, (${view.where({ from, actor, zone, tag })}) AS isAsked FROM referenced
      WHERE hash(${columns}) IN (SELECT hash(${columns}) FROM referenced GROUP BY ALL HAVING count(*) > 1)),
    firsts AS (SELECT ${columns}, min(position) AS "first" FROM recurring GROUP BY ALL)
    SELECT a.*, "first" FROM recurring AS a JOIN firsts AS b ON ${join(isSame, ' AND ')}
    WHERE isAsked`;
}
