import sql, { join, raw, type Sql } from 'sql-template-tag';
import { Problem } from '../../../problem';
import { parseTags } from '../tags';
import type { Findings, View } from '../view';

const MAX_STACKS = 500;

/** More than a commit can hold, so that position and entry make one number that orders all steps. */
const ENTRIES = 2 ** 20;
const STEP = raw(`(position * ${ENTRIES} + entry)`);

/** The stacks that fed the one asked about, or those that it fed. */
interface Side {
  readonly sign: 1 | -1;
  /** For each stack, the last step at which it passed something on, or the first at which it got something. */
  readonly bounds: ReadonlyMap<string, number>;
}

/** The ledger entries of a stack, of those that it came from before they fed it, and of those that it went into after. */
export async function provenance(
  view: View,
  { stackId, depth }: { readonly stackId: string; readonly depth: number },
): Promise<Findings & { readonly isComplete: boolean }> {
  const [before, after] = [await explore(view, stackId, 1, depth), await explore(view, stackId, -1, depth)];
  const page = await view.ranked<{ tags: string | null }>(sql`
    SELECT time AS "at", * EXCLUDE (time, position, entry, relative) FROM (
      SELECT DISTINCT ON (position, entry) * FROM ((${steps(view, before)}) UNION ALL (${steps(view, after)})))
    ORDER BY position, entry`);
  if (page.items.length === 0) throw new Problem('not_found', `There has never been a stack "${stackId}".`);
  const items = page.items.map((item) => ({ ...item, tags: parseTags(item.tags) }));
  return { isComplete: before.isComplete && after.isComplete, ...page, items };
}

async function explore(
  view: View,
  stackId: string,
  sign: 1 | -1,
  depth: number,
): Promise<Side & { isComplete: boolean }> {
  const bounds = new Map([[stackId, sign > 0 ? (view.extent.upTo + 1) * ENTRIES : 0]]);
  let frontier = new Map(bounds);
  for (let level = 0; frontier.size > 0; level++) {
    const relatives = await view.all<{ relative: string; bound: number }>(sql`
      SELECT relative, ${raw(sign > 0 ? 'max' : 'min')}(${STEP}) AS bound FROM (${steps(view, { sign, bounds: frontier })})
      WHERE relative IS NOT NULL GROUP BY relative ORDER BY bound, relative LIMIT ${MAX_STACKS + 1}`);
    const widened = relatives.filter(
      ({ relative, bound }) => sign * (bound - (bounds.get(relative) ?? -sign * Infinity)) > 0,
    );
    frontier = new Map(widened.map(({ relative, bound }) => [relative, bound]));
    const isOver = relatives.length > MAX_STACKS || bounds.size + frontier.size > MAX_STACKS;
    if (isOver || (level === depth && frontier.size > 0)) return { sign, bounds, isComplete: false };
    for (const [id, bound] of frontier) bounds.set(id, bound);
  }
  return { sign, bounds, isComplete: true };
}

/** What flowed into (or out of) these stacks, and the other half of each craft. `relative` is the stack beyond. */
function steps(view: View, { sign, bounds }: Side): Sql {
  const stacks = JSON.stringify([...bounds].map(([stackId, bound]) => ({ stackId, bound })));
  const [along, against] = sign > 0 ? [raw('>'), raw('<')] : [raw('<'), raw('>')];
  const inView = view.where({});
  return sql`
    WITH stacks AS (SELECT unnest(from_json(${stacks}, '[{"stackId":"VARCHAR","bound":"BIGINT"}]'), recursive := true)),
    own AS MATERIALIZED (
      SELECT entries.* FROM (FROM ledger UNION ALL FROM regroups) AS entries JOIN stacks USING (stackId)
      WHERE stackId IN (${join([...bounds.keys()])}) AND ${inView} AND quantity ${along} 0 AND NOT ${STEP} ${along} bound)
    SELECT *, counterpartyStackId AS relative FROM own
    UNION ALL
    SELECT ledger.*, stackId FROM ledger SEMI JOIN (FROM own WHERE recipeId IS NOT NULL) USING (position, operationIndex)
    WHERE recipeId IS NOT NULL AND quantity ${against} 0`;
}
