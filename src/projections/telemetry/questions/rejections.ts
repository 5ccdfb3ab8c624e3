import sql, { type Sql } from 'sql-template-tag';
import { PAGE_BYTES } from '../../../paging';
import { parseTags } from '../tags';
import { atPositions, equal, type CommandFilters, type Findings, type Order, type View } from '../view';

export interface RejectionFilters extends CommandFilters {
  readonly kind?: 'move' | 'inventory';
  readonly op?: string;
  readonly reasonCode?: string;
  readonly enforced?: boolean;
}

interface RejectionRow {
  readonly position: number;
  readonly time: string;
  readonly tags: string | null;
  readonly details: string;
  readonly request: string;
  readonly fromX: number | null;
  readonly fromY: number;
  readonly fromZ: number;
}

export async function listRejections(
  view: View,
  filters: RejectionFilters & { order?: Order },
): Promise<Findings> {
  const condition = view.where(filters, ...equal(filters, 'kind'), ...byVerdict(filters));
  const { items, after, isResumable } = await view.listed<{ position: number; bytes: number }>(
    sql`SELECT position, bytes FROM rejections WHERE ${condition}`,
    filters.order ?? 'newest',
  );
  let total = 0;
  const positions = items
    .filter(({ bytes }) => (total += bytes) - bytes < PAGE_BYTES)
    .map(({ position }) => position);
  const found = await rejectionsAt(view, positions);
  return {
    items: positions.flatMap((position) => found.get(position) ?? []),
    after: positions.length < items.length ? positions.at(-1) : after,
    isResumable,
  };
}

export function byVerdict(filters: RejectionFilters): Sql[] {
  return equal(filters, 'op', 'reasonCode', 'enforced');
}

/** As the API shows them, by position. */
export async function rejectionsAt(view: View, positions: readonly number[]): Promise<Map<number, object>> {
  const rows = await view.all<RejectionRow>(
    sql`SELECT * EXCLUDE (stepLength, bytes) FROM rejections WHERE ${atPositions(positions)}`,
  );
  return new Map(
    rows.map(({ position, time, tags, details, request, fromX: x, fromY: y, fromZ: z, ...rest }) => [
      position,
      {
        at: time,
        ...rest,
        position: x === null ? null : { x, y, z },
        tags: parseTags(tags),
        details: JSON.parse(details) as unknown,
        request: JSON.parse(request) as unknown,
      },
    ]),
  );
}
