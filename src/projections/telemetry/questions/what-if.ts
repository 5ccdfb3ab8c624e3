import { LRUCache } from 'lru-cache';
import sql, { raw } from 'sql-template-tag';
import type { MovementDefinition } from '../../../domain/catalog/catalog';
import { NO_DEFINITIONS } from '../../../domain/catalog/retirement';
import { Rules } from '../../../domain/catalog/rules';
import { present } from '../../../domain/invariant';
import { amendMovement, Retrial, type Pace, type RecordedAttempt } from '../../../domain/movement/retrial';
import type { Verdict } from '../../../domain/rejection';
import { digest } from '../../../paging';
import { malformed } from '../../../problem';
import type { CommandFilters, Findings, View } from '../view';
import { checkPlayer } from './suspects';

/** The projection gets its turn between two windows. */
const WINDOW_POSITIONS = 20_000;

export interface WhatIf extends Pick<CommandFilters, 'from' | 'to' | 'subjectId'> {
  readonly movement: Partial<MovementDefinition>;
}

interface Tally {
  attempts: number;
  newlyRefused: number;
  newlyCleared: number;
}

interface PlayerTally extends Tally {
  readonly playerId: string;
  /** The first attempt whose outcome changes. */
  example?: object;
}

interface MoveRow extends Omit<RecordedAttempt, 'from' | 'request'> {
  readonly catalogVersion: number;
  readonly fromX: number | null;
  readonly fromY: number;
  readonly fromZ: number;
  readonly toX: number;
  readonly toY: number;
  readonly toZ: number;
  readonly speedMultiplier: number | null;
  readonly sentEpoch: number | null;
}

/** So that each later page does not judge everything again. */
const recent = new LRUCache<string, { totals: Tally; players: PlayerTally[] }>({ max: 2 });

export async function whatIf(view: View, question: WhatIf): Promise<Findings & Tally & { players: number }> {
  const key = digest([view.extent, question]);
  const { totals, players } = recent.get(key) ?? (await judgeAll(view, question));
  recent.set(key, { totals, players });
  const { after = 0, limit } = view;
  return { ...totals, players: players.length, ...view.pageOf(players.slice(after, after + limit + 1)) };
}

async function judgeAll(view: View, question: WhatIf): Promise<{ totals: Tally; players: PlayerTally[] }> {
  await checkNames(view, question);
  const rules = await amendedRules(view, question);
  const retrial = new Retrial(await pacesBefore(view, question));
  const totals: Tally = { attempts: 0, newlyRefused: 0, newlyCleared: 0 };
  const players = new Map<string, PlayerTally>();
  for await (const rows of windowsOf(view, question)) {
    for (const row of rows) {
      const { playerId, catalogVersion, zone, reasonCode } = row;
      const attempt = attemptOf(row);
      const verdict = retrial.judge(
        attempt,
        present(rules.get(catalogVersion), 'a catalog').movementIn(zone),
      );
      let tally = players.get(playerId);
      if (!tally)
        players.set(playerId, (tally = { playerId, attempts: 0, newlyRefused: 0, newlyCleared: 0 }));
      for (const each of [totals, tally]) {
        each.attempts += 1;
        each.newlyRefused += Number(verdict !== undefined && reasonCode === null);
        each.newlyCleared += Number(verdict === undefined && reasonCode !== null);
      }
      if (!verdict !== !reasonCode) tally.example ??= exampleOf(attempt, verdict);
    }
  }
  const changed = [...players.values()].filter(({ example }) => example);
  changed.sort(
    (a, b) =>
      b.newlyRefused - a.newlyRefused ||
      b.newlyCleared - a.newlyCleared ||
      (a.playerId < b.playerId ? -1 : 1),
  );
  return { totals, players: changed };
}

/** A misspelt name would pass for a change that harms nobody. */
async function checkNames(view: View, { movement, subjectId }: WhatIf): Promise<void> {
  if (subjectId !== undefined) await checkPlayer(view, subjectId);
  if (!movement.zones) return;
  const zones = new Set(
    (await view.all<{ zone: string }>(sql`SELECT DISTINCT zone FROM moves`)).map(({ zone }) => zone),
  );
  const mistakes = movement.zones.flatMap(({ id }, at) =>
    zones.has(id)
      ? []
      : [{ path: ['movement', 'zones', at, 'id'], message: 'is no zone in which anyone has moved' }],
  );
  if (mistakes.length > 0) throw malformed(mistakes);
}

async function amendedRules(view: View, { movement: changes }: WhatIf): Promise<Map<number, Rules>> {
  const catalogs = await view.all<{ version: number; movement: string }>(
    sql`SELECT version, movement FROM catalogs`,
  );
  return new Map(
    catalogs.map(({ version, movement }) => {
      const amended = amendMovement(JSON.parse(movement) as MovementDefinition, changes);
      return [version, new Rules(version, NO_DEFINITIONS, amended)];
    }),
  );
}

/** Each player enters the period with the budget that they really had. */
async function pacesBefore(view: View, question: WhatIf): Promise<Map<string, Pace>> {
  if (question.from === undefined) return new Map();
  const takesPart = sql`subjectId IN (SELECT subjectId FROM moves WHERE ${view.where(question)})`;
  const rows = await view.all<Pace & { playerId: string }>(sql`
    SELECT subjectId AS playerId, arg_max_null(notBefore, position) AS notBefore, arg_max_null(budget, position) AS budget
    FROM moves WHERE ${view.where({ to: question.from }, raw('accepted'), takesPart)} GROUP BY subjectId`);
  return new Map(rows.map((row) => [row.playerId, row]));
}

async function* windowsOf(view: View, question: WhatIf): AsyncGenerator<MoveRow[]> {
  const { first, last } = await view.span('moves', view.where(question));
  for (let start = first ?? 1; start <= (last ?? 0); start += WINDOW_POSITIONS) {
    const isInWindow = sql`position >= ${start} AND position < ${start + WINDOW_POSITIONS}`;
    yield await view.all<MoveRow>(sql`
      SELECT subjectId AS playerId, time, seenAt AS "at", zone, catalogVersion, op, accepted, reasonCode,
        fromX, fromY, fromZ, toX, toY, toZ, speedMultiplier, sequence, epoch, sentEpoch, budget,
        CASE WHEN op = 'teleport' THEN notBefore END AS notBefore
      FROM moves WHERE ${view.where(question, isInWindow)} ORDER BY position`);
  }
}

function attemptOf(row: MoveRow): RecordedAttempt {
  const { fromX, fromY, fromZ, toX, toY, toZ, at, speedMultiplier, sentEpoch } = row;
  const target = { x: toX, y: toY, z: toZ };
  return Object.assign(row, {
    from: fromX === null ? null : { x: fromX, y: fromY, z: fromZ },
    request: { target, at, speedMultiplier: speedMultiplier ?? undefined, epoch: sentEpoch ?? undefined },
  });
}

function exampleOf(
  { time, op, zone, from, request, reasonCode }: RecordedAttempt,
  verdict?: Verdict,
): object {
  const wouldBe = verdict
    ? { reasonCode: verdict.reasonCode, detail: verdict.detail, details: verdict.details }
    : null;
  return { at: time, op, zone, position: from, target: request.target, was: reasonCode, wouldBe };
}
