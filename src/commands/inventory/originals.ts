import type { PastCommand } from '../../domain/inventory/draft';
import type { InventoryEvent } from '../../domain/inventory/events';
import type { InventoryCommand } from '../../domain/inventory/operations';
import { tokens } from '../../log/record';
import { inventoryStream, type StreamId } from '../../log/streams';
import type { History } from '../../state/history';
import type { Occasion } from '../intent';

/** The commands that a command would revert. They are read first, since they say which streams it must hold. */
export class Originals {
  readonly inventories = new Set<string>();
  /** Whether one is already reverted can change, so that is looked up when the command is decided. */
  readonly recalls: [StreamId, string][] = [];
  private readonly events = new Map<string, readonly InventoryEvent[]>();

  static async find(history: History, addressedId: string, command: InventoryCommand): Promise<Originals> {
    const originals = new Originals();
    for (const operation of command.operations) {
      if (operation.op !== 'revert') continue;
      const { inventoryId = addressedId, commandId } = operation;
      const [stream, token] = [inventoryStream(inventoryId), tokens.revert(inventoryId, commandId)];
      const record = await history.command(inventoryId, commandId);
      if (!record) continue;
      const events = record.events as readonly InventoryEvent[];
      originals.events.set(token, events);
      originals.recalls.push([stream, token]);
      for (const event of events) originals.inventories.add(event.inventoryId);
    }
    return originals;
  }

  get(inventoryId: string, commandId: string, known: Occasion['known']): PastCommand | undefined {
    const token = tokens.revert(inventoryId, commandId);
    const events = this.events.get(token);
    return events && { events, revertedBy: known.get(token) };
  }
}
