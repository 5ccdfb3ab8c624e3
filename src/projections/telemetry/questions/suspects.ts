import sql, { join, raw } from 'sql-template-tag';
import { notFound } from '../../../problem';
import { equal, type CommandFilters, type Findings, type View } from '../view';
import { rejectionsAt } from './rejections';

const EXAMPLES = 3;

interface Suspect {
  readonly playerId: string;
  readonly reasons: readonly { key: string; value: string }[] | null;
  readonly examples: readonly number[] | null;
}

interface Conduct {
  readonly playerId: string;
}

/**
 * A refused player stays where they are, at the same sequence, so the rejections at one sequence are one incident.
 * A player who is asked for by name is shown even with none, since that is evidence too.
 */
export async function suspects(
  view: View,
  filters: CommandFilters & { reasonCode?: string },
): Promise<Findings> {
  const { subjectId } = filters;
  if (subjectId !== undefined) await checkPlayer(view, subjectId);
  const isMove = raw("op = 'move'");
  const isViolation = [
    isMove,
    raw("kind = 'move' AND reasonCode <> 'stale_move'"),
    ...equal(filters, 'reasonCode'),
  ];
  const page = await view.ranked<Suspect>(sql`
    WITH incidents AS (
      SELECT subjectId, min(position) AS opener, arg_min(reasonCode, position) AS reason, count(*) AS length,
        min(time) AS began, max(time) AS ended, max(stepLength) AS step
      FROM rejections WHERE ${view.where(filters, ...isViolation)} GROUP BY subjectId, sequence
      UNION ALL BY NAME SELECT ${subjectId ?? null}::VARCHAR AS subjectId)
    SELECT subjectId AS playerId, count(opener) AS incidents, coalesce(sum(length), 0)::BIGINT AS violations,
      min(began) AS firstAt, max(ended) AS lastAt, max(step) AS longestStep, histogram(reason) AS reasons,
      max(opener, ${raw(String(EXAMPLES))}) AS examples
    FROM incidents WHERE subjectId IS NOT NULL GROUP BY subjectId ORDER BY incidents DESC, violations DESC, playerId`);
  if (page.items.length === 0) return page;

  const isListed = sql`subjectId IN (${join(page.items.map(({ playerId }) => playerId))})`;
  const conduct = await view.all<Conduct>(sql`
    SELECT subjectId AS playerId, count(*) FILTER (accepted) AS acceptedMoves,
      count(*) FILTER (reasonCode = 'stale_move') AS staleMoves,
      max(epoch_ms(time) - epoch_ms(seenAt)) / 1000 AS maxLagSeconds
    FROM moves WHERE ${view.where(filters, isMove, isListed)} GROUP BY subjectId`);
  const conductOf = new Map(conduct.map((each) => [each.playerId, each]));
  const rejections = await rejectionsAt(
    view,
    page.items.flatMap(({ examples }) => examples ?? []),
  );

  const items = page.items.map(({ reasons, examples, ...suspect }) => ({
    ...suspect,
    ...(conductOf.get(suspect.playerId) ?? { acceptedMoves: 0, staleMoves: 0, maxLagSeconds: 0 }),
    reasons: Object.fromEntries(reasons?.map(({ key, value }) => [key, Number(value)]) ?? []),
    examples: examples?.map((position) => rejections.get(position)) ?? [],
  }));
  return { ...page, items };
}

export async function checkPlayer(view: View, subjectId: string): Promise<void> {
  const moves = await view.all(sql`SELECT position FROM moves WHERE ${view.where({ subjectId })} LIMIT 1`);
  if (moves.length === 0) throw notFound('player', subjectId);
}
