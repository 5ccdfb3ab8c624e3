import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { present } from '../domain/invariant';
import { difference } from '../domain/inventory/diff';
import type { InventoryEvent } from '../domain/inventory/events';
import { viewInventory, type InventoryView } from '../domain/inventory/view';
import type { PlayerEvent } from '../domain/movement/events';
import { actorElsewhere, eventsIn, type CommandRecord } from '../log/record';
import {
  inventoryStream,
  playerStream,
  subjectOf,
  type InventoryStream,
  type StreamId,
} from '../log/streams';
import type { Paging } from '../paging';
import { Problem } from '../problem';
import { Projections } from '../projections/projections';
import { reply, type Reply } from '../reply';
import { History, type Moment } from '../state/history';
import { States } from '../state/states';
import { checkGoods } from './goods';
import { noSuchMoment } from './inventories';
import { timelinePage, type Source, type TimelineFilters } from './timeline';

export class GetDifference extends Query<Reply> {
  constructor(
    readonly inventoryId: string,
    readonly from: Moment,
    readonly to?: Moment,
  ) {
    super();
  }
}

@QueryHandler(GetDifference)
export class GetDifferenceHandler implements IQueryHandler<GetDifference> {
  constructor(
    private readonly states: States,
    private readonly history: History,
  ) {}

  /** Before its creation, and at version 0, an inventory holds nothing. */
  async execute({ inventoryId, from, to }: GetDifference): Promise<Reply> {
    const now = await this.states.read([inventoryStream(inventoryId)], (scene) =>
      viewInventory(scene.existingInventory(inventoryId)),
    );
    const viewAt = async (moment: Moment): Promise<InventoryView | undefined> => {
      const inventory = await this.history.inventoryAt(inventoryId, moment);
      if (!inventory && typeof moment === 'number' && moment > 0) throw noSuchMoment(inventoryId, moment);
      return inventory && viewInventory(inventory);
    };
    const [before, after] = [await viewAt(from), to === undefined ? now : await viewAt(to)];
    const versions = { fromVersion: before?.version ?? 0, toVersion: after?.version ?? 0 };
    return reply({ inventoryId, ...versions, ...difference(before, after) });
  }
}

class ListTimeline extends Query<Reply> {
  constructor(
    readonly id: string,
    readonly filters: TimelineFilters,
    readonly paging: Paging,
  ) {
    super();
  }
}

export class ListInventoryEvents extends ListTimeline {}

@QueryHandler(ListInventoryEvents)
export class ListInventoryEventsHandler implements IQueryHandler<ListInventoryEvents> {
  constructor(
    private readonly states: States,
    private readonly history: History,
  ) {}

  async execute({ id, filters, paging }: ListInventoryEvents): Promise<Reply> {
    const stream = inventoryStream(id);
    await this.states.read([stream], (scene) => checkGoods(scene.existingInventory(id).rules, filters));
    const sources = [streamSource(this.history, stream)];
    return reply(await timelinePage([stream], sources, filters, paging, this.history.catalogs));
  }
}

export class ListPlayerHistory extends ListTimeline {}

@QueryHandler(ListPlayerHistory)
export class ListPlayerHistoryHandler implements IQueryHandler<ListPlayerHistory> {
  constructor(
    private readonly states: States,
    private readonly history: History,
    private readonly projections: Projections,
  ) {}

  async execute({ id, filters, paging }: ListPlayerHistory): Promise<Reply> {
    const { history } = this;
    const [ofPlayer, ofInventory] = [playerStream(id), inventoryStream(id)];
    await this.projections.currentSnapshots();
    const hasStream = await this.states.read([ofPlayer, ofInventory], (scene) => {
      checkGoods(scene.rules, filters);
      return [...scene.streams.values()].some(({ time }) => time !== '');
    });
    if (!hasStream && (await history.actsSince(id, '').next()).done) {
      throw new Problem('not_found', `There is no player, inventory or actor "${id}".`);
    }

    const sources = [streamSource(history, ofPlayer), ...inventorySources(history, id)];
    return reply(await timelinePage([ofPlayer], sources, filters, paging, history.catalogs));
  }
}

function streamSource({ replays }: History, stream: StreamId): Source {
  return {
    recordsSince: (time) => replays.recordsSince(stream, time),
    eventsOf: (record) => eventsIn(stream, record) as (InventoryEvent | PlayerEvent)[],
  };
}

/**
 * A command of the player's own comes whole, with what it did to others. If it touched the player's inventory it is
 * told from that stream, wherever it was addressed, so that the inventory's events keep their order in a millisecond.
 */
function inventorySources(history: History, id: string): Source[] {
  const own = streamSource(history, inventoryStream(id));
  const touchesOwn = (record: CommandRecord): boolean => own.eventsOf(record).length > 0;
  const whole = ({ events }: CommandRecord): InventoryEvent[] => toldOnce(id, events as InventoryEvent[]);
  const atHome = async ({ home, commandId }: CommandRecord): Promise<CommandRecord> =>
    present(
      await history.command(subjectOf(home as InventoryStream), present(commandId ?? undefined, 'a key')),
      'a stored command',
    );
  return [
    {
      async *recordsSince(time) {
        for await (const record of own.recordsSince(time)) {
          if (touchesOwn(record)) yield actorElsewhere(record) === id ? await atHome(record) : record;
        }
      },
      eventsOf: (record) => (record.actor === id ? whole(record) : own.eventsOf(record)),
    },
    {
      recordsSince: (time) => history.actsSince(id, time),
      eventsOf: (record) => (touchesOwn(record) ? [] : whole(record)),
    },
  ];
}

/** A transfer has an event at each end. This keeps the player's end, or else the sender's. */
function toldOnce(playerId: string, events: readonly InventoryEvent[]): InventoryEvent[] {
  return events.filter(({ inventoryId, data }) => {
    if ('fromInventoryId' in data) return inventoryId === playerId;
    return !('toInventoryId' in data) || data.toInventoryId !== playerId;
  });
}
