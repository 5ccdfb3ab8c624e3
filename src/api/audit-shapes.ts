import { OPERATION } from '../commands/inventory/operation-shapes';
import { Versioned } from '../commands/request';
import { REASONS } from '../domain/rejection';
import { LIMITS } from '../limits';
import type { FiltersOf } from '../projections/telemetry/desk';
import type { Interval } from '../projections/telemetry/questions/intervals';
import type { Order } from '../projections/telemetry/view';
import { MovementChanges } from '../validation/catalog-shapes';
import { Field, Forms, Optional } from '../validation/field';
import { ID, NAME, object, oneOf, TEXT, text, TIME } from '../validation/types';
import { PageQuery, PeriodQuery } from './query-shapes';
import { commaList, CURSOR, FLAG, INSTANT, TIME_ZONE, wholeNumber } from './query-types';

// What the routes under /audit and /telemetry take.

const TAG = text(LIMITS.idLength + 1 + LIMITS.textLength);
const REASON_CODE = oneOf(...Object.keys(REASONS));
const VIOLATION = oneOf(
  'overweight',
  'horizontal_step_exceeded',
  'vertical_step_exceeded',
  'out_of_bounds',
  'speed_exceeded',
);
const ORDER = oneOf('newest', 'oldest');
const INTERVAL = oneOf('minute', 'hour', 'day', 'week', 'month');
const GROUPS = commaList(
  'some of reason, subject, zone, catalogVersion and either tag or tag:<name>, with commas between',
  (groups) =>
    groups.every((group) => /^(reason|subject|zone|catalogVersion|tag(:[^\p{Cc}]+)?)$/u.test(group)) &&
    groups.filter((group) => group.startsWith('tag')).length <= 1,
);

const ORDERED = 'By default, newest first.';
const IN_ZONE = 'Where the intervals begin. By default, UTC.';

class CommandFilterQuery extends PeriodQuery {
  @Optional(ID, 'The inventory or player in the path of the command.') subjectId?: string;
  @Optional(ID) zone?: string;
  @Optional(TAG, 'A name, or name:value.') tag?: string;
}

export class SuspectsQuery extends CommandFilterQuery implements FiltersOf<'suspects'> {
  @Optional(VIOLATION) reasonCode?: string;
}

class LabelQuery extends CommandFilterQuery {
  @Optional(ID, 'A player is the actor of their own moves.') actor?: string;
  @Optional(NAME) cause?: string;
  @Optional(TEXT) reference?: string;
}

class RejectionFilterQuery extends LabelQuery {
  @Optional(oneOf('move', 'inventory')) kind?: 'move' | 'inventory';
  @Optional(oneOf(...OPERATION.tags, 'teleport')) op?: string;
  @Optional(REASON_CODE) reasonCode?: string;
  @Optional(FLAG, 'False for moves that were applied all the same.') enforced?: boolean;
}

export class RejectionsQuery extends RejectionFilterQuery implements FiltersOf<'rejections'> {
  @Optional(ORDER, ORDERED) order?: Order;
}

export class SummaryQuery extends RejectionFilterQuery implements FiltersOf<'summary'> {
  @Optional(GROUPS, 'By default, reason. For example, reason,tag:build,zone.') groupBy?: string[];
  @Optional(INTERVAL) interval?: Interval;
  @Optional(TIME_ZONE, IN_ZONE) timeZone?: string;
}

@Forms(['itemId'], ['currency'], [])
export class ReferencesQuery extends LabelQuery implements FiltersOf<'references'> {
  @Optional(ID, 'Changed what this inventory holds.') inventoryId?: string;
  @Optional(ID) itemId?: string;
  @Optional(ID) currency?: string;
}

@Forms(['itemId'], ['currency'], [])
export class CommandsQuery extends ReferencesQuery implements FiltersOf<'commands'> {
  @Optional(FLAG, 'Only those that did again what an earlier one with the same reference did.')
  repeated?: boolean;
  @Optional(ORDER, ORDERED) order?: Order;
}

export class ProvenanceQuery extends PageQuery {
  @Optional(
    wholeNumber(0, LIMITS.provenanceDepth),
    'How many other stacks to follow it through. By default, 5.',
  )
  depth?: number;
}

export class SearchQuery extends PageQuery implements FiltersOf<'search'> {
  @Field(TEXT, 'Any part of an id or reference, in any case, or the start of a stack id.') text!: string;
}

export class WhatIfRequest extends Versioned {
  @Field(object(MovementChanges), 'The rules to change. The rest stay as they were.')
  movement!: MovementChanges;
  @Optional(TIME, 'From this time on.') from?: string;
  @Optional(TIME, 'Before this time.') to?: string;
  @Optional(ID, 'Only this player.') subjectId?: string;
}

@Forms(['itemId'], ['currency'])
export class EconomyQuery extends PeriodQuery implements FiltersOf<'economy'> {
  @Optional(ID) itemId?: string;
  @Optional(ID) currency?: string;
  @Optional(INTERVAL) interval?: Interval;
  @Optional(TIME_ZONE, IN_ZONE) timeZone?: string;
}

@Forms(['itemId'], ['currency'])
export class HoldersQuery extends PageQuery implements FiltersOf<'holders'> {
  @Optional(ID) itemId?: string;
  @Optional(ID) currency?: string;
  @Optional(INSTANT, 'By default, now.') at?: string;
}

export class ExportQuery {
  @Field(oneOf('parquet', 'csv', 'ndjson')) format!: FiltersOf<'export'>['format'];
  @Optional(INSTANT, 'From this time on.') from?: string;
  @Optional(INSTANT, 'Before this time.') to?: string;
  @Optional(CURSOR, 'The Next-Cursor header of an earlier export: only what came after it.') cursor?: string;
}

@Forms(['itemId'], ['currency'], [])
export class LedgerExportQuery extends ExportQuery {
  @Optional(ID) itemId?: string;
  @Optional(ID) currency?: string;
}
