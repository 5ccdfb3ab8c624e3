import { LIMITS } from '../../limits';
import type { Rules } from '../catalog/rules';
import { present } from '../invariant';
import { Journal } from '../journal';
import { jsonBytes } from '../json';
import { Rejection } from '../rejection';
import { refusesActor, type Actor } from './access';
import type { InventoryEvent, InventoryEventData, InventoryEventType } from './events';
import type { Inventory } from './inventory';
import { RuledInventory } from './ruled-inventory';
import type { SaveProblem } from './saves/save';

export interface EarlierCommand {
  readonly commandId: string | null;
  readonly time: string;
}

export interface PastCommand {
  readonly events: readonly InventoryEvent[];
  readonly revertedBy: EarlierCommand | undefined;
}

/** Everything that a decision rests on. */
export interface Circumstances {
  readonly rules: Rules;
  /** Gives any inventory that the command names, existing or not. */
  readonly inventory: (id: string) => Inventory;
  /** Gives any command that this one would revert, if there is such. */
  readonly pastCommand: (inventoryId: string, commandId: string) => PastCommand | undefined;
  readonly actor: Actor | undefined;
  readonly isOps: boolean;
  readonly newId: () => string;
  /** What the log adds to each event. */
  readonly bytesPerEvent: () => number;
}

export type Adjustment = SaveProblem & { readonly operationIndex: number };

/** A command being tried out. Its events change the real state at once, until `discard` takes them back. */
export class Draft {
  readonly events: InventoryEvent[] = [];
  readonly adjustments: Adjustment[] = [];
  /** Stacks named with `as`, by their name with its "@". */
  readonly names = new Map<string, string | undefined>();
  operationIndex = 0;
  private readonly journal = new Journal();
  private readonly opened = new Map<string, RuledInventory>();
  private readonly nextVersions = new Map<string, number>();
  private bytes = 0;
  private eventsMeasured = 0;
  private bytesPerEvent: number | undefined;

  constructor(readonly given: Circumstances) {}

  /** Once true, the command will be refused, so loops can stop. */
  get isTooLarge(): boolean {
    return this.bytes > LIMITS.commitBytes;
  }

  /** The present version of each inventory touched. */
  get versions(): Record<string, number> {
    // Without a prototype any id is a safe key, and V8 makes no hidden class for each.
    const versions = Object.create(null) as Record<string, number>;
    for (const [id, { state }] of this.opened) versions[id] = state.version;
    return versions;
  }

  /** The only way to an inventory, so no operation can skip the checks on who may touch it. */
  open(inventoryId: string): RuledInventory | Rejection {
    const known = this.opened.get(inventoryId);
    if (known) return known;
    const { rules, actor, isOps } = this.given;
    const state = this.given.inventory(inventoryId);
    if (!state.exists) {
      return new Rejection('unknown_inventory', `There is no inventory "${inventoryId}".`, { inventoryId });
    }
    if (state.frozen && !isOps) {
      return new Rejection('inventory_frozen', `"${inventoryId}" is frozen.`, { inventoryId });
    }
    const inventory = new RuledInventory(state, rules);
    const refusal = actor && refusesActor(inventory, actor);
    if (refusal) return refusal;
    this.opened.set(inventoryId, inventory);
    return inventory;
  }

  emit<Type extends InventoryEventType>(
    inventoryId: string,
    type: Type,
    data: InventoryEventData[Type],
  ): void {
    const state = this.given.inventory(inventoryId);
    if (!this.nextVersions.has(inventoryId)) this.nextVersions.set(inventoryId, state.version + 1);
    const version = present(this.nextVersions.get(inventoryId), 'a version');
    const event = { type, inventoryId, version, operationIndex: this.operationIndex, data } as InventoryEvent;
    state.evolve(event, this.journal);
    this.events.push(event);
    if (this.events.length > EVENTS_SURE_TO_FIT || this.bytes > 0 || ('contents' in data && data.contents))
      this.measure();
  }

  adjust(problem: SaveProblem): void {
    this.adjustments.push({ operationIndex: this.operationIndex, ...problem });
    this.bytes += jsonBytes(problem) + ADJUSTMENT_OVERHEAD_BYTES;
    this.measure();
  }

  /** Runs `work`, and takes back what it emitted. */
  rehearse(work: () => void): void {
    const { bytes, eventsMeasured } = this;
    const [events, undos] = [this.events.length, this.journal.length];
    work();
    this.journal.rollBack(undos);
    this.events.length = events;
    this.bytes = bytes;
    this.eventsMeasured = eventsMeasured;
  }

  discard(): void {
    this.journal.rollBack();
  }

  private measure(): void {
    this.bytesPerEvent ??= this.given.bytesPerEvent();
    for (; this.eventsMeasured < this.events.length && !this.isTooLarge; this.eventsMeasured++) {
      this.bytes += jsonBytes(this.events[this.eventsMeasured]) + this.bytesPerEvent;
    }
  }
}

const ADJUSTMENT_OVERHEAD_BYTES = 24;
/** But for a bag's contents, the limits on a request keep an event with its labels under 50 KiB. Most commands need no measuring. */
const EVENTS_SURE_TO_FIT = 8;
