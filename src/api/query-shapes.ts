import { EVENT_TYPES } from '../domain/aggregate';
import type { Vector } from '../domain/movement/geometry';
import { LIMITS } from '../limits';
import { DEFAULT_PAGE_ITEMS } from '../paging';
import type { TimelineFilters } from '../queries/timeline';
import type { Moment } from '../state/history';
import { Field, Forms, Optional } from '../validation/field';
import { ID, oneOf } from '../validation/types';
import { COORDINATES, CURSOR, DISTANCE, FLAG, INSTANT, MOMENT, someOf, wholeNumber } from './query-types';

// eslint-disable-next-line @typescript-eslint/no-extraneous-class -- a shape with no fields refuses them all
export class NoQuery {}

export class CommandQuery {
  @Optional(FLAG, 'Answer as usual, but store nothing. No key is needed.') dryRun?: boolean;
  @Optional(oneOf('inventory'), 'Add the inventory as the command left it.') include?: string;
}

export class ContainerQuery {
  @Optional(ID, 'Answer only if this player owns the inventory, or may use it and is in reach.')
  actor?: string;
}

export class CatalogQuery {
  @Optional(wholeNumber(1), 'By default, the latest.') version?: number;
}

export class PublishQuery {
  @Optional(FLAG, 'Confirm that what the catalog drops is to be retired.') retire?: boolean;
  @Optional(FLAG, 'Report who would be affected, and publish nothing.') dryRun?: boolean;
}

export class PositionQuery {
  @Optional(INSTANT, 'As it was at this time.') at?: string;
}

@Forms(['at'], ['version'], [])
export class InventoryQuery extends PositionQuery {
  @Optional(wholeNumber(1), 'As it was at this version.') version?: number;
}

export class DiffQuery {
  @Field(MOMENT, 'A version or a time.') from!: Moment;
  @Optional(MOMENT, 'A version or a time. By default, now.') to?: Moment;
}

export class PageQuery {
  @Optional(wholeNumber(1, LIMITS.pageItems), `By default, ${DEFAULT_PAGE_ITEMS}.`) limit?: number;
  @Optional(CURSOR, 'The `next` of the page before. Send the same filters with it.') cursor?: string;
}

export class PeriodQuery extends PageQuery {
  @Optional(INSTANT, 'From this time on.') from?: string;
  @Optional(INSTANT, 'Before this time.') to?: string;
}

@Forms(['itemId'], ['currency'], [])
export class TimelineQuery extends PeriodQuery implements TimelineFilters {
  @Optional(someOf(EVENT_TYPES), 'Event types, with commas between.') type?: string[];
  @Optional(ID) itemId?: string;
  @Optional(ID) currency?: string;
}

export class NearbyQuery extends PageQuery {
  @Field(COORDINATES, 'x,y,z') near!: Vector;
  @Field(DISTANCE, 'Measured on the floor plane.') radius!: number;
  @Optional(ID, 'By default, "default".') zone?: string;
}
