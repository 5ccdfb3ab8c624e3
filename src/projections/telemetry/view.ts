import sql, { join, raw, type Sql } from 'sql-template-tag';
import type { Connection } from './database';
import type { Table } from './tables';
import { hasTag } from './tags';
import type { Extent } from './telemetry-projection';

/** `from` is included, and `to` is not. */
export interface Period {
  readonly from?: string;
  readonly to?: string;
}

/** The filters that every table has the columns for. */
export interface CommandFilters extends Period {
  readonly subjectId?: string;
  readonly actor?: string;
  readonly cause?: string;
  readonly reference?: string;
  readonly zone?: string;
  /** A name, or `name:value`. */
  readonly tag?: string;
}

export interface Findings<Item = object> {
  readonly items: readonly Item[];
  /** Where the next page starts, if there is one. */
  readonly after?: number;
  /** Whether `after` is a position, in a list that later commands extend. */
  readonly isResumable?: boolean;
}

export type Order = 'newest' | 'oldest';

interface Window {
  readonly extent: Extent;
  readonly limit: number;
  /** Where the page before ended, or the list that this one resumes. */
  readonly after: number | undefined;
  readonly isFirstPage: boolean;
}

/** The tables up to one position of the log, as one page of one question sees them. */
export class View implements Window {
  readonly extent: Extent;
  readonly limit: number;
  readonly after: number | undefined;
  readonly isFirstPage: boolean;

  constructor(
    readonly connection: Connection,
    readonly scratch: string,
    { extent, limit, after, isFirstPage }: Window,
  ) {
    this.extent = extent;
    this.limit = limit;
    this.after = after;
    this.isFirstPage = isFirstPage;
  }

  all<Row>(query: Sql): Promise<Row[]> {
    return this.connection.all(query);
  }

  /** The condition for rows that are in view and match. */
  where(filters: CommandFilters, ...more: Sql[]): Sql {
    const { from, to, tag } = filters;
    const conditions = [sql`position <= ${this.extent.upTo}`, ...more];
    conditions.push(...equal(filters, 'subjectId', 'actor', 'cause', 'reference', 'zone'));
    if (from !== undefined) conditions.push(sql`time >= ${from}::TIMESTAMP`);
    if (to !== undefined) conditions.push(sql`time < ${to}::TIMESTAMP`);
    if (tag !== undefined) conditions.push(hasTag(tag));
    return join(conditions, ' AND ');
  }

  /** A page of a query that has a total order. */
  async ranked<Row extends object>(query: Sql): Promise<Findings<Row>> {
    const { limit, after = 0 } = this;
    return this.pageOf(await this.all<Row>(sql`${query} LIMIT ${limit + 1} OFFSET ${after}`));
  }

  /** `rows` start where the page does, and have one to spare if there are more. */
  pageOf<Row extends object>(rows: Row[]): Findings<Row> {
    const { limit, after = 0 } = this;
    return { items: rows.slice(0, limit), after: rows.length > limit ? after + limit : undefined };
  }

  /** A page of rows that each have a position of their own. */
  async listed<Row extends { position: number }>(query: Sql, order: Order): Promise<Findings<Row>> {
    const { limit, after } = this;
    const [beyond, direction] = order === 'oldest' ? [raw('>'), raw('ASC')] : [raw('<'), raw('DESC')];
    const isLeft = after === undefined ? raw('true') : sql`position ${beyond} ${after}`;
    const rows = await this.all<Row>(
      sql`FROM (${query}) WHERE ${isLeft} ORDER BY position ${direction} LIMIT ${limit + 1}`,
    );
    const items = rows.slice(0, limit);
    return { items, after: rows.length > limit ? items.at(-1)?.position : undefined, isResumable: true };
  }

  /** The first and last position that match; null if none does. */
  span(table: Table, condition: Sql): Promise<{ first: number | null; last: number | null }> {
    return this.connection.one(
      sql`SELECT min(position) AS "first", max(position) AS "last" FROM ${raw(table)} WHERE ${condition}`,
    );
  }
}

/** A condition for each of these columns that has a filter. */
export function equal<Filters extends object>(
  filters: Filters,
  ...columns: (keyof Filters & string)[]
): Sql[] {
  return columns.flatMap((column) =>
    filters[column] === undefined ? [] : [sql`${raw(column)} = ${filters[column]}`],
  );
}

/** The bounds let DuckDB skip most of a table. */
export function atPositions(positions: readonly number[]): Sql {
  if (positions.length === 0) return raw('false');
  return sql`position BETWEEN ${Math.min(...positions)} AND ${Math.max(...positions)} AND position IN (${join(positions)})`;
}
