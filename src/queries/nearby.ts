import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { readCursor, writeCursor, type Paging } from '../paging';
import { Projections } from '../projections/projections';
import type { NearbySearch } from '../projections/snapshots/places';
import { reply, type Reply } from '../reply';
import { States } from '../state/states';

export class FindNearby extends Query<Reply> {
  constructor(
    readonly area: Pick<NearbySearch, 'near' | 'radius' | 'zone'>,
    readonly paging: Paging,
  ) {
    super();
  }
}

@QueryHandler(FindNearby)
export class FindNearbyHandler implements IQueryHandler<FindNearby> {
  constructor(
    private readonly states: States,
    private readonly projections: Projections,
  ) {}

  async execute({ area, paging: { cursor, limit } }: FindNearby): Promise<Reply> {
    const after = readCursor<NonNullable<NearbySearch['after']>>(
      area,
      cursor,
      ({ distance, inventoryId }) => typeof distance === 'number' && typeof inventoryId === 'string',
    );
    const { upAxis } = await this.states.read([], ({ rules }) => rules.movementIn(area.zone));
    const snapshots = await this.projections.currentSnapshots();
    const found = await snapshots.call('near', { ...area, upAxis, after, limit: limit + 1 });
    const last = found.length > limit ? found[limit - 1] : undefined;
    const next = last ? writeCursor(area, { distance: last.distance, inventoryId: last.inventoryId }) : null;
    return reply({ items: found.slice(0, limit), next });
  }
}
