import sql, { join, raw, type Sql } from 'sql-template-tag';
import type { Table } from '../tables';
import type { Findings, View } from '../view';

/** Stack ids are random, so a shorter text is the start of many. */
const STACK_PREFIX = 4;

/** Exact matches come first. Then the kinds take turns, so that a thousand references cannot hide one player. */
export function search(view: View, { text }: { readonly text: string }): Promise<Findings> {
  const { limit, after = 0 } = view;
  const holdsText = sql`contains(lower(id), lower(${text}))`;
  const closestFirst = sql`id <> ${text}, NOT starts_with(lower(id), lower(${text})), length(id), id`;
  const idsIn = (table: Table, column: string, matches = holdsText): Sql =>
    sql`FROM (SELECT ${raw(column)} AS id FROM ${raw(table)} WHERE ${view.where({})}) WHERE ${matches}`;
  const beginsWithText = text.length < STACK_PREFIX ? raw('false') : sql`starts_with(id, ${text})`;
  const stacksIn = (table: Table): Sql => idsIn(table, 'stackId', beginsWithText);

  const kinds = Object.entries({
    player: sql`FROM players`,
    inventory: sql`(${idsIn('commands', 'subjectId')} UNION ${idsIn('ledger', 'inventoryId')}) EXCEPT FROM players`,
    reference: sql`${idsIn('commands', 'reference')} UNION ${idsIn('rejections', 'reference')}`,
    stack: sql`${stacksIn('ledger')} UNION ${stacksIn('regroups')}`,
  }).map(
    ([kind, ids], turn) => sql`
      SELECT ${kind}::VARCHAR AS kind, id, ${turn}::INTEGER AS turn, row_number() OVER (ORDER BY ${closestFirst}) AS place
      FROM (FROM (${ids}) ORDER BY ${closestFirst} LIMIT ${after + limit + 1})`,
  );
  return view.ranked(sql`
    WITH players AS MATERIALIZED (SELECT DISTINCT id FROM (${idsIn('moves', 'subjectId')}))
    SELECT kind, id FROM (${join(kinds, ' UNION ALL ')}) ORDER BY id <> ${text}, place, turn`);
}
