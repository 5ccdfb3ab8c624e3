import { isString, matches } from 'class-validator';
import type { JsonObject } from '../domain/json';
import type { Vector } from '../domain/movement/geometry';
import { Field, Optional } from '../validation/field';
import { ANY_OBJECT, BOOLEAN, COUNT, FINITE, ID, POINT, STRING, TAGS, TIME } from '../validation/types';
import { listOf, nullable, object, oneOf, tableOf, valueType } from '../validation/types';
import { REASON_CODE, Violation } from './event-shapes';
import { Page } from './history-replies';

// What the routes under /audit and /telemetry answer. Their rows are flat: what does not apply is null.

const MAYBE_TEXT = nullable(STRING);
const MAYBE_COUNT = nullable(COUNT);
const SUM = valueType(
  { type: 'string', pattern: '^\\d+$' },
  'digits',
  (value) => isString(value) && matches(value, /^\d+$/),
);
const EXACT = 'In digits, since it can pass 2^53.';

class TelemetryPage extends Page {
  @Field(TIME, 'The time of the last command in view.') asOf!: string;
  @Field(BOOLEAN, 'False if telemetry lags, so that later commands are missing.') isCurrent!: boolean;
}

class LogPage extends TelemetryPage {
  @Field(STRING, 'The cursor, for order=oldest, of what is committed after this answer.') resume!: string;
}

class AboutCommand {
  @Field(TIME) at!: string;
  @Field(ID, 'The inventory or player in the path.') subjectId!: string;
  @Field(MAYBE_TEXT) commandId!: string | null;
  @Field(STRING, 'The name of the API key.') caller!: string;
  @Field(MAYBE_TEXT) actor!: string | null;
  @Field(MAYBE_TEXT) cause!: string | null;
  @Field(MAYBE_TEXT) reference!: string | null;
  @Field(TAGS) tags!: Record<string, string>;
  @Field(MAYBE_TEXT) zone!: string | null;
  @Field(COUNT) catalogVersion!: number;
}

export class AuditedRejection extends AboutCommand {
  @Field(oneOf('move', 'inventory')) kind!: 'move' | 'inventory';
  @Field(MAYBE_TEXT) op!: string | null;
  @Field(MAYBE_COUNT) operationIndex!: number | null;
  @Field(REASON_CODE) reasonCode!: string;
  @Field(BOOLEAN, 'False if the move was applied all the same.') enforced!: boolean;
  @Field(STRING) detail!: string;
  @Field(ANY_OBJECT) details!: JsonObject;
  @Field(ANY_OBJECT) request!: JsonObject;
  @Field(MAYBE_COUNT, "The inventory's at that moment.") version!: number | null;
  @Field(MAYBE_COUNT, "The player's at that moment.") sequence!: number | null;
  @Field(nullable(POINT), 'Where the player stood.') position!: Vector | null;
}

export class RejectionPage extends LogPage {
  @Field(listOf(AuditedRejection)) items!: AuditedRejection[];
}

export class RejectionCount {
  @Optional(TIME, 'Of the interval.') start?: string;
  @Optional(REASON_CODE) reasonCode?: string;
  @Optional(ID) subjectId?: string;
  @Optional(MAYBE_TEXT) zone?: string | null;
  @Optional(COUNT) catalogVersion?: number;
  @Optional(MAYBE_TEXT, 'name:value') tag?: string | null;
  @Field(COUNT) rejections!: number;
  @Field(COUNT, 'In the same group, whatever the reason.') accepted!: number;
  @Field(COUNT, 'Accepted, or refused for any reason.') attempts!: number;
  @Field(FINITE, 'rejections / attempts') rate!: number;
}

export class SummaryPage extends TelemetryPage {
  @Field(listOf(RejectionCount)) items!: RejectionCount[];
}

class GoodsChange {
  @Field(oneOf('source', 'sink', 'transfer', 'correction')) kind!: string;
  @Field(ID) inventoryId!: string;
  @Field(MAYBE_TEXT) itemId!: string | null;
  @Field(MAYBE_TEXT) currency!: string | null;
  @Field(MAYBE_TEXT) stackId!: string | null;
  @Field(COUNT, 'Negative for a loss.') quantity!: number;
  @Field(MAYBE_TEXT) counterparty!: string | null;
}

export class AuditedCommand extends AboutCommand {
  @Field(BOOLEAN, 'Whether it reverted another.') isRevert!: boolean;
  @Field(BOOLEAN) isReverted!: boolean;
  @Field(COUNT) changeCount!: number;
  @Field(listOf(GoodsChange), 'The first 20.') changes!: GoodsChange[];
}

export class CommandPage extends LogPage {
  @Field(listOf(AuditedCommand)) items!: AuditedCommand[];
}

class RepeatedReference {
  @Field(STRING) reference!: string;
  @Field(MAYBE_TEXT) cause!: string | null;
  @Field(COUNT, 'Commands after the first to each inventory.') repeats!: number;
  @Field(COUNT, 'That got a repeat.') inventories!: number;
  @Field(TIME) firstAt!: string;
  @Field(TIME) lastAt!: string;
}

export class ReferencePage extends TelemetryPage {
  @Field(listOf(RepeatedReference)) items!: RepeatedReference[];
}

class Suspect {
  @Field(ID) playerId!: string;
  @Field(COUNT, 'Rejections in a row are one. Stale moves are none.') incidents!: number;
  @Field(COUNT, 'The moves in those incidents.') violations!: number;
  @Field(tableOf(COUNT), 'Incidents by the reason that began them.') reasons!: Record<string, number>;
  @Field(nullable(TIME)) firstAt!: string | null;
  @Field(nullable(TIME)) lastAt!: string | null;
  @Field(nullable(FINITE), 'Of those too long or too fast.') longestStep!: number | null;
  @Field(COUNT) acceptedMoves!: number;
  @Field(COUNT) staleMoves!: number;
  @Field(FINITE, 'The longest between the game seeing a move and its receipt.') maxLagSeconds!: number;
  @Field(listOf(AuditedRejection), 'What began the last three incidents.') examples!: AuditedRejection[];
}

export class SuspectPage extends TelemetryPage {
  @Field(listOf(Suspect)) items!: Suspect[];
}

class ChangedOutcome {
  @Field(TIME) at!: string;
  @Field(oneOf('move', 'teleport')) op!: string;
  @Field(ID) zone!: string;
  @Field(nullable(POINT)) position!: Vector | null;
  @Field(POINT) target!: Vector;
  @Field(MAYBE_TEXT, 'The recorded reason code.') was!: string | null;
  @Field(nullable(object(Violation))) wouldBe!: Violation | null;
}

class AffectedPlayer {
  @Field(ID) playerId!: string;
  @Field(COUNT) attempts!: number;
  @Field(COUNT) newlyRefused!: number;
  @Field(COUNT) newlyCleared!: number;
  @Field(object(ChangedOutcome), 'The first that changes.') example!: ChangedOutcome;
}

export class WhatIfPage extends TelemetryPage {
  @Field(COUNT) attempts!: number;
  @Field(COUNT) newlyRefused!: number;
  @Field(COUNT) newlyCleared!: number;
  @Field(COUNT, 'For whom anything changes.') players!: number;
  @Field(listOf(AffectedPlayer)) items!: AffectedPlayer[];
}

class StackStep extends AboutCommand {
  @Field(COUNT) operationIndex!: number;
  @Field(STRING) event!: string;
  @Field(oneOf('source', 'sink', 'transfer', 'correction', 'regroup')) kind!: string;
  @Field(ID) inventoryId!: string;
  @Field(MAYBE_TEXT) itemId!: string | null;
  @Field(MAYBE_TEXT, 'In a craft.') currency!: string | null;
  @Field(MAYBE_TEXT) stackId!: string | null;
  @Field(COUNT, 'Negative for what left the stack.') quantity!: number;
  @Field(MAYBE_TEXT) counterparty!: string | null;
  @Field(MAYBE_TEXT, 'The stack at the other end.') counterpartyStackId!: string | null;
  @Field(MAYBE_TEXT) recipeId!: string | null;
}

export class ProvenancePage extends TelemetryPage {
  @Field(BOOLEAN, 'False if the trail goes on past the depth, or past 500 stacks.') isComplete!: boolean;
  @Field(listOf(StackStep), 'Oldest first.') items!: StackStep[];
}

class Flow {
  @Optional(TIME, 'Of the interval.') start?: string;
  @Optional(SUM, 'The whole supply as the interval began.') opening?: string;
  @Optional(SUM, 'The whole supply as it ended.') closing?: string;
  @Field(MAYBE_TEXT) cause!: string | null;
  @Field(SUM) sources!: string;
  @Field(SUM) sinks!: string;
}

export class EconomyPage extends TelemetryPage {
  @Field(SUM, EXACT) opening!: string;
  @Field(SUM, EXACT) sources!: string;
  @Field(SUM, EXACT) sinks!: string;
  @Field(SUM, 'opening + sources - sinks') closing!: string;
  @Field(listOf(Flow), 'By interval and cause.') items!: Flow[];
}

class Holder {
  @Field(ID) inventoryId!: string;
  @Field(COUNT) quantity!: number;
}

export class HolderPage extends TelemetryPage {
  @Field(listOf(Holder)) items!: Holder[];
}

class SearchMatch {
  @Field(oneOf('player', 'inventory', 'reference', 'stack')) kind!: string;
  @Field(STRING) id!: string;
}

export class SearchPage extends TelemetryPage {
  @Field(listOf(SearchMatch), 'Exact matches first.') items!: SearchMatch[];
}
