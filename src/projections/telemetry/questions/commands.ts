import sql, { join, raw, type Sql } from 'sql-template-tag';
import { parseTags } from '../tags';
import { atPositions, equal, type CommandFilters, type Findings, type Order, type View } from '../view';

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

export async function listCommands(
  view: View,
  filters: AcceptedFilters & { readonly repeated?: boolean; readonly order?: Order },
): Promise<Findings> {
  const condition = matching(view, filters, filters.repeated);
  const page = await view.listed(
    sql`SELECT position FROM commands WHERE ${condition}`,
    filters.order ?? 'newest',
  );
  const isListed = atPositions(page.items.map(({ position }) => position));
  const rows = await view.all<CommandRow>(
    sql`SELECT *, ${isReverted(view)} AS isReverted FROM commands WHERE ${isListed}`,
  );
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
    SELECT reference, cause, count(*) AS repeats, count(DISTINCT subjectId) AS inventories,
      min(time) AS firstAt, max(time) AS lastAt
    FROM commands WHERE ${matching(view, filters, true)} GROUP BY reference, cause
    ORDER BY repeats DESC, reference, cause`);
}

function matching(view: View, filters: AcceptedFilters, isRepeated = false): Sql {
  const ofEntry = equal(filters, 'inventoryId', 'itemId', 'currency');
  const hasEntry = sql`position IN (SELECT position FROM ledger WHERE ${view.where(filters, ...ofEntry)})`;
  const isRepeat = sql`position IN (${repeats(view, filters)})`;
  return view.where(filters, ...(ofEntry.length > 0 ? [hasEntry] : []), ...(isRepeated ? [isRepeat] : []));
}

function isReverted(view: View): Sql {
  return sql`EXISTS (FROM (SELECT revertedIn, revertedId FROM reverts WHERE ${view.where({})})
    WHERE revertedIn = subjectId AND revertedId = commandId)`;
}

/**
 * Repeats get reverted, so doubt is settled for the player: each change of a repeat was also made by an earlier
 * command that still stands, with the same subject, cause and reference. One quest may pay gold, and then a sword.
 */
function repeats(view: View, { to, subjectId, cause, reference }: AcceptedFilters): Sql {
  const key = raw('subjectId, cause, reference');
  const isReferenced = view.where({ to, subjectId, cause, reference }, raw('reference IS NOT NULL'));
  const change = join([key, raw('inventoryId, itemId, currency, quantity > 0')]);
  // Most references are unique, and grouping their hashes first takes a fraction of the memory.
  return sql`
    WITH recurring AS (SELECT hash(${key}) FROM commands WHERE ${isReferenced} GROUP BY ALL HAVING count(*) > 1),
    changes AS (
      SELECT position, min(position) OVER (PARTITION BY ${change}) AS "first" FROM ledger
      WHERE ${isReferenced} AND hash(${key}) IN (FROM recurring) AND kind <> 'correction' AND NOT ${isReverted(view)})
    SELECT position FROM changes GROUP BY position HAVING bool_and(position > "first")`;
}
