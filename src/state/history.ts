import { setImmediate } from 'node:timers/promises';
import { present } from '../domain/invariant';
import type { Inventory } from '../domain/inventory/inventory';
import { RuledInventory } from '../domain/inventory/ruled-inventory';
import { commitsSoFar, type LogReader } from '../log/event-log';
import { tokens, type CommandRecord } from '../log/record';
import { inventoryStream, isInventoryStream, type InventoryStream } from '../log/streams';
import type { Act, SnapshotStore } from '../projections/snapshots/snapshot-store';
import { CatalogHistory } from './catalog-history';
import { Replays, type Replayed } from './replays';
import type { States } from './states';

const LIST_PAGE = 1000;

/** A version of an inventory, or a time in UTC. */
export type Moment = number | string;

/** Past commands, and state as they left it. */
export class History {
  readonly replays: Replays;
  readonly catalogs: CatalogHistory;

  constructor(
    private readonly log: LogReader,
    private readonly snapshots: SnapshotStore,
    private readonly states: States,
  ) {
    this.replays = new Replays(log, snapshots);
    this.catalogs = new CatalogHistory(states, this.replays);
  }

  async command(inventoryId: string, commandId: string): Promise<CommandRecord | undefined> {
    return (await this.states.find(inventoryStream(inventoryId), tokens.key(commandId)))?.record;
  }

  /** The inventory as a command addressed to it left it, under the catalog of that moment. */
  async inventoryAfter(inventoryId: string, commandId: string): Promise<RuledInventory> {
    const [stream, token] = [inventoryStream(inventoryId), tokens.key(commandId)];
    const { after } = present(await this.states.find(stream, token), 'a stored command');
    return this.ruled(await this.replays.toToken(stream, token, after));
  }

  /** Under the catalog of that moment. Undefined if it did not exist then, or has no such version. */
  async inventoryAt(inventoryId: string, moment: Moment): Promise<RuledInventory | undefined> {
    const stream = inventoryStream(inventoryId);
    if (typeof moment === 'number') {
      const replayed = await this.replays.toVersion(stream, moment);
      return replayed?.state.exists ? this.ruled(replayed) : undefined;
    }
    const { state, catalogVersion } = await this.replays.toTime(stream, moment);
    if (!state.exists) return undefined;
    // The clocks of two instances can differ, and an inventory cannot be read under a catalog older than itself.
    return this.ruled({
      state,
      catalogVersion: Math.max(catalogVersion, await this.catalogs.versionAt(moment)),
    });
  }

  /** What a player did as the actor of commands to others' inventories, as far as the projection has got. */
  async *actsSince(actor: string, time: string): AsyncGenerator<CommandRecord> {
    for (let last: Act | undefined = { time, stream: inventoryStream(''), after: 0 }; last;) {
      const acts: Act[] = this.snapshots.actsAfter(actor, last, LIST_PAGE);
      for (const act of acts) {
        const { commits } = await this.log.read(act.stream, act.after, 1);
        yield* (
          commits[0]?.records.filter((record) => record.actor === actor && record.time === act.time) ?? []
        );
      }
      last = acts.at(-1);
      await setImmediate();
    }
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

  private async ruled({ state, catalogVersion }: Replayed<Inventory>): Promise<RuledInventory> {
    return new RuledInventory(state, await this.catalogs.rules(catalogVersion));
  }
}
