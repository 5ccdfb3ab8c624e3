import type * as Inventory from '../domain/inventory/events';
import type { JsonObject } from '../domain/json';
import type * as Movement from '../domain/movement/events';
import type { Vector } from '../domain/movement/geometry';
import { REASONS, type ReasonCode, type Verdict } from '../domain/rejection';
import { Field, Optional, type Shape } from '../validation/field';
import { ANY_OBJECT, COUNT, FINITE, ID, POINT, STRING, TIME } from '../validation/types';
import { listOf, nullable, object, oneOf } from '../validation/types';
import { union } from '../validation/union';

// These describe events for OpenAPI. The tests check an event of every type against them.

type DataOf<Type extends Inventory.InventoryEventType> = Inventory.InventoryEventData[Type];

export const REASON_CODE = {
  ...oneOf(...Object.keys(REASONS)),
  schema: { type: 'string', enum: Object.keys(REASONS), enumName: 'ReasonCode' },
};

export class Violation implements Verdict {
  @Field(REASON_CODE) reasonCode!: ReasonCode;
  @Field(STRING) detail!: string;
  @Field(ANY_OBJECT, 'The evidence, in numbers.') details!: JsonObject;
}

class Profile implements Inventory.Profile {
  @Field(ID) type!: string;
  @Field(ID) owner!: string;
  @Optional(POINT) position?: Vector;
  @Optional(ID) zone?: string;
}

class Note {
  @Field(STRING) note!: string;
}

class Slot implements Inventory.Slot {
  @Field(ID) container!: string;
  @Field(COUNT) slotIndex!: number;
}

class Portion implements Inventory.Portion {
  @Field(ID) stackId!: string;
  @Field(ID) itemId!: string;
  @Field(ANY_OBJECT) attributes!: JsonObject;
  @Field(COUNT, 'How many the event is about.') quantity!: number;
}

class PlacedStack extends Portion implements Inventory.PlacedStack {
  @Field(ID) container!: string;
  @Field(COUNT) slotIndex!: number;
  @Optional(COUNT, "A resized bag's size.") slots?: number;
}

class StackGainOrLoss extends PlacedStack implements Inventory.StackChange {
  @Field(COUNT) resultingQuantity!: number;
  @Optional(ID, 'In a craft.') recipeId?: string;
  @Optional(listOf(PlacedStack), 'What a transferred bag holds, at any depth.') contents?: PlacedStack[];
}

class StackDeparture extends StackGainOrLoss implements DataOf<'ItemSent'> {
  @Field(ID) toInventoryId!: string;
  @Field(ID) toStackId!: string;
  @Field(object(Slot)) to!: Slot;
}

class StackArrival extends StackGainOrLoss implements DataOf<'ItemReceived'> {
  @Field(ID) fromInventoryId!: string;
  @Field(ID) fromStackId!: string;
  @Field(object(Slot)) from!: Slot;
}

class StackShift extends Portion implements Inventory.StackShift {
  @Field(object(Slot)) from!: Slot;
  @Field(object(Slot)) to!: Slot;
  @Field(ID, 'The same as stackId if it moves whole.') toStackId!: string;
  @Field(COUNT) remaining!: number;
  @Field(COUNT) resultingQuantity!: number;
}

class AttributeChange extends PlacedStack implements DataOf<'AttributesChanged'> {
  @Field(ANY_OBJECT) previousAttributes!: JsonObject;
}

class Resizing implements DataOf<'ContainerResized'> {
  @Field(ID) container!: string;
  @Field(COUNT) slots!: number;
  @Field(nullable(COUNT)) previousSlots!: number | null;
}

class BalanceChange implements Inventory.BalanceChange {
  @Field(ID) currency!: string;
  @Field(COUNT) amount!: number;
  @Field(COUNT) balance!: number;
  @Optional(ID, 'In a craft.') recipeId?: string;
}

class Payment extends BalanceChange implements DataOf<'CurrencySent'> {
  @Field(ID) toInventoryId!: string;
}

class Takings extends BalanceChange implements DataOf<'CurrencyReceived'> {
  @Field(ID) fromInventoryId!: string;
}

class Reversion extends Note implements DataOf<'CommandReverted'> {
  @Field(STRING) commandId!: string;
  @Field(COUNT) requested!: number;
  @Field(COUNT) done!: number;
}

class Refusal extends Violation implements DataOf<'CommandRejected'> {
  @Field(nullable(STRING)) op!: string | null;
  @Field(ANY_OBJECT, 'As it was sent.') request!: JsonObject;
}

class Whereabouts implements Movement.Whereabouts {
  @Field(POINT) position!: Vector;
  @Field(ID) zone!: string;
  @Field(COUNT) sequence!: number;
  @Field(COUNT) epoch!: number;
}

class Arrival {
  @Field(POINT) to!: Vector;
  @Field(ID) zone!: string;
  @Field(COUNT) sequence!: number;
  @Field(COUNT) epoch!: number;
  @Field(TIME) at!: string;
  @Optional(object(Violation), 'What would have refused it, had the rules been enforced.')
  violation?: Violation;
}

class Teleportation extends Arrival {
  @Field(nullable(POINT)) from!: Vector | null;
  @Field(nullable(ID)) fromZone!: string | null;
  @Field(nullable(TIME)) notBefore!: string | null;
}

class Step extends Arrival {
  @Field(POINT) from!: Vector;
  @Field(FINITE) speedMultiplier!: number;
  @Field(nullable(FINITE), 'Distance left to spend.') budget!: number | null;
}

class RefusedStep extends Violation {
  @Field(oneOf('move', 'teleport')) op!: string;
  @Field(ANY_OBJECT, 'As it was sent.') request!: JsonObject;
  @Field(TIME) at!: string;
  @Field(nullable(object(Whereabouts))) stays!: Whereabouts | null;
  @Field(nullable(FINITE)) budget!: number | null;
}

class Publication {
  @Field(COUNT, 'GET /catalog has the catalog itself.') version!: number;
}

class OfInventory {
  @Field(ID) inventoryId!: string;
  @Field(COUNT, "The inventory's, once the command is done.") version!: number;
  @Field(nullable(COUNT)) operationIndex!: number | null;
}

class OfPlayer {
  @Field(ID) playerId!: string;
}

function eventShapes(Base: Shape, dataByType: Record<string, Shape | null>): Shape[] {
  return Object.entries(dataByType).map(([type, data]) => {
    class Event extends Base {
      @Field(oneOf(type)) type!: string;
      @Field(data ? object(data) : ANY_OBJECT) data!: object;
    }
    return Object.defineProperty(Event, 'name', { value: type });
  });
}

const OF_INVENTORIES = eventShapes(OfInventory, {
  InventoryCreated: Profile,
  InventoryFrozen: Note,
  InventoryUnfrozen: Note,
  ItemAdded: StackGainOrLoss,
  ItemRemoved: StackGainOrLoss,
  ItemSent: StackDeparture,
  ItemReceived: StackArrival,
  ItemMoved: StackShift,
  ItemEquipped: StackShift,
  ItemUnequipped: StackShift,
  StackSplit: StackShift,
  StackMerged: StackShift,
  AttributesChanged: AttributeChange,
  ContainerResized: Resizing,
  CurrencyCredited: BalanceChange,
  CurrencyDebited: BalanceChange,
  CurrencySent: Payment,
  CurrencyReceived: Takings,
  CommandReverted: Reversion,
  CommandAccepted: null,
  CommandRejected: Refusal,
} satisfies Record<Inventory.InventoryEventType, Shape | null>);

const OF_PLAYERS = eventShapes(OfPlayer, {
  PlayerTeleported: Teleportation,
  PlayerMoved: Step,
  MoveRejected: RefusedStep,
} satisfies Record<Movement.PlayerEvent['type'], Shape>);

export const INVENTORY_EVENT = union('InventoryEvent', 'type', OF_INVENTORIES);
export const GAME_EVENT = union('GameEvent', 'type', [
  ...OF_INVENTORIES,
  ...OF_PLAYERS,
  ...eventShapes(Object, { CatalogPublished: Publication }),
]);
