import type { CatalogPublished } from '../domain/catalog/published-catalog';
import type { Rules } from '../domain/catalog/rules';
import { RuledInventory } from '../domain/inventory/ruled-inventory';
import { commitsAfter, commitsSoFar, type LogReader } from '../log/event-log';
import { tokens, tokensOf } from '../log/record';
import { CATALOG_STREAM, inventoryStream, isInventoryStream } from '../log/streams';
import type { InventoryStream, StreamId } from '../log/streams';
import { Fold, type StateOf } from '../projections/fold';
import type { SnapshotStore } from '../projections/snapshots/snapshot-store';
import type { FoundRecord } from './live-stream';
import type { States } from './states';

const LIST_PAGE = 1000;

/** Past commands, and state as they left it. */
export class History {
  constructor(
    private readonly log: LogReader,
    private readonly snapshots: SnapshotStore,
    private readonly states: States,
  ) {}

  async catalogVersion(version: number): Promise<CatalogPublished | undefined> {
    const found = await this.find(CATALOG_STREAM, tokens.catalogVersion(version));
    return found?.record.events[0] as CatalogPublished | undefined;
  }

  find(stream: StreamId, token: string): Promise<FoundRecord | undefined> {
    return this.states.read([stream], (scene) => scene.stream(stream).find(token));
  }

  /** The inventory as a command addressed to it left it, under the catalog of that moment. */
  async inventoryAfter(inventoryId: string, commandId: string): Promise<RuledInventory> {
    const { state, catalogVersion } = await this.replayTo(
      inventoryStream(inventoryId),
      tokens.key(commandId),
    );
    return new RuledInventory(state, await this.rules(catalogVersion));
  }

  /** Every inventory stream, each once. What the projection has yet to reach is read from the log. */
  async *inventoryStreams(): AsyncGenerator<InventoryStream> {
    const recent = new Set<InventoryStream>();
    for await (const { streams } of commitsSoFar(this.log, this.snapshots.checkpoint)) {
      for (const { stream } of streams) if (isInventoryStream(stream)) recent.add(stream);
    }
    yield* recent;
    for (let last: InventoryStream | undefined = inventoryStream(''); last !== undefined;) {
      const page: InventoryStream[] = this.snapshots.inventoriesAfter(last, LIST_PAGE);
      yield* page.filter((stream) => !recent.has(stream));
      last = page.at(-1);
    }
  }

  private async rules(version: number): Promise<Rules> {
    const current = await this.states.read([], ({ rules }) => rules);
    if (current.version === version) return current;
    return (await this.replayTo(CATALOG_STREAM, tokens.catalogVersion(version))).state.rules;
  }

  private async replayTo<Stream extends StreamId>(
    stream: Stream,
    token: string,
  ): Promise<{ state: StateOf<Stream>; catalogVersion: number }> {
    const found = await this.find(stream, token);
    const fold = new Fold(stream, this.snapshots.latest(stream, found?.after ?? 0));
    for await (const { records } of commitsAfter(this.log, stream, fold.revision)) {
      for (const record of records) {
        fold.apply(record);
        if (record.home === stream && tokensOf(record).includes(token)) {
          return { state: fold.state, catalogVersion: record.catalogVersion };
        }
      }
    }
    throw new Error(`Stream ${stream} does not hold ${token}`);
  }
}
