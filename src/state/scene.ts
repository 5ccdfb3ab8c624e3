import type { PublishedCatalog } from '../domain/catalog/published-catalog';
import type { Rules } from '../domain/catalog/rules';
import { present } from '../domain/invariant';
import type { Inventory } from '../domain/inventory/inventory';
import { RuledInventory } from '../domain/inventory/ruled-inventory';
import type { Player } from '../domain/movement/player';
import { inventoryStream, playerStream, type CATALOG_STREAM, type StreamId } from '../log/streams';
import { notFound } from '../problem';
import type { LiveStream } from './live-stream';

/** The streams that one piece of work has in hand, and the catalog. */
export class Scene {
  constructor(
    readonly streams: ReadonlyMap<StreamId, LiveStream>,
    private readonly catalogStream: LiveStream<typeof CATALOG_STREAM>,
  ) {}

  get catalog(): PublishedCatalog {
    return this.catalogStream.state;
  }

  get rules(): Rules {
    return this.catalog.rules;
  }

  stream<Stream extends StreamId>(stream: Stream): LiveStream<Stream> {
    return present(this.streams.get(stream), 'a loaded stream') as LiveStream<Stream>;
  }

  /** It need not exist. */
  inventory(inventoryId: string): Inventory {
    return this.stream(inventoryStream(inventoryId)).state;
  }

  existingInventory(inventoryId: string): RuledInventory {
    const inventory = this.inventory(inventoryId);
    if (!inventory.exists) throw notFound('inventory', inventoryId);
    return new RuledInventory(inventory, this.rules);
  }

  player(playerId: string): Player {
    return this.stream(playerStream(playerId)).state;
  }
}
