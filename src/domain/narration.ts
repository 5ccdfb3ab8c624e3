import type { Rules } from './catalog/rules';
import type { InventoryEvent, Portion, Slot, StackChange } from './inventory/events';
import type { PlayerEvent } from './movement/events';
import type { Vector } from './movement/geometry';
import type { Verdict } from './rejection';

/** An event as a sentence, with the names of the catalog that it happened under. For people; never parse it. */
export function narrate(event: InventoryEvent | PlayerEvent, rules: Rules): string {
  return 'playerId' in event
    ? `${event.playerId} ${ofPlayer(event)}`
    : `${event.inventoryId} ${ofInventory(event, rules)}`;
}

export function describePoint({ x, y, z }: Vector): string {
  return `(${[x, y, z].map((coordinate) => Number(coordinate.toFixed(2))).join(', ')})`;
}

function ofPlayer({ type, data }: PlayerEvent): string {
  if (type === 'MoveRejected')
    return `was refused a ${data.op} to ${describePoint(data.request.target)} ${because(data)}`;
  const unenforced = data.violation ? `, which was not enforced ${because(data.violation)}` : '';
  if (type === 'PlayerMoved') return `moved to ${describePoint(data.to)}${unenforced}`;
  return `${data.from ? 'teleported to' : 'appeared at'} ${describePoint(data.to)} in ${data.zone}${unenforced}`;
}

function because({ reasonCode, detail }: Verdict): string {
  return `(${reasonCode}): ${detail}`;
}

function ofInventory({ type, data }: InventoryEvent, rules: Rules): string {
  const items = ({ itemId, quantity }: Portion): string => {
    const item = rules.items.get(itemId);
    return `${quantity} ${(quantity === 1 ? item?.name : item?.plural) ?? itemId}`;
  };
  const parcel = (change: StackChange): string =>
    items(change) + (change.contents ? ` holding ${listed(change.contents.map(items))}` : '');
  const place = ({ container, slotIndex }: Slot): string =>
    `slot ${slotIndex} of ${nameOf(container, rules)}`;

  switch (type) {
    case 'InventoryCreated':
      return `was created as ${data.type}${data.position ? ` at ${describePoint(data.position)}` : ''}`;
    case 'InventoryFrozen':
      return `was frozen: ${data.note}`;
    case 'InventoryUnfrozen':
      return `was unfrozen: ${data.note}`;
    case 'ItemAdded':
      return `${gained(data)} ${items(data)}`;
    case 'ItemRemoved':
      return `${lost(data)} ${items(data)}`;
    case 'ItemSent':
      return `gave ${parcel(data)} to ${data.toInventoryId}`;
    case 'ItemReceived':
      return `received ${parcel(data)} from ${data.fromInventoryId}`;
    case 'ItemMoved':
      return `moved ${items(data)} to ${place(data.to)}`;
    case 'ItemEquipped':
      return `equipped ${items(data)}`;
    case 'ItemUnequipped':
      return `unequipped ${items(data)}`;
    case 'StackSplit':
      return `split off ${items(data)}, leaving ${data.remaining}`;
    case 'StackMerged':
      return `merged ${items(data)} into a stack, making ${data.resultingQuantity}`;
    case 'AttributesChanged':
      return `had the attributes of ${items(data)} set to ${JSON.stringify(data.attributes)}`;
    case 'ContainerResized':
      return `had ${nameOf(data.container, rules)} resized to ${data.slots} slots`;
    case 'CurrencyCredited':
      return `${gained(data)} ${data.amount} ${data.currency}, and has ${data.balance}`;
    case 'CurrencyDebited':
      return `${lost(data)} ${data.amount} ${data.currency}, and has ${data.balance}`;
    case 'CurrencySent':
      return `paid ${data.amount} ${data.currency} to ${data.toInventoryId}, and has ${data.balance}`;
    case 'CurrencyReceived':
      return `was paid ${data.amount} ${data.currency} by ${data.fromInventoryId}, and has ${data.balance}`;
    case 'CommandReverted': {
      const extent = data.done < data.requested ? ` in part (${data.done} of ${data.requested})` : '';
      return `had the command ${data.commandId} reverted${extent}: ${data.note}`;
    }
    case 'CommandAccepted':
      return 'was left unchanged by a command';
    case 'CommandRejected':
      return `was refused ${data.op === null ? 'a command' : `"${data.op}"`} ${because(data)}`;
  }
}

function gained({ recipeId }: { recipeId?: string }): string {
  return recipeId === undefined ? 'got' : 'crafted';
}

function lost({ recipeId }: { recipeId?: string }): string {
  return recipeId === undefined ? 'lost' : 'used up';
}

/** A bag's id is a stack's, which means nothing to a reader. */
function nameOf(container: string, { inventoryTypes }: Rules): string {
  return [...inventoryTypes.values()].some(({ containers }) => containers.has(container))
    ? container
    : 'a bag';
}

const CONTENTS_NAMED = 5;

function listed(names: readonly string[]): string {
  const more = names.length > CONTENTS_NAMED ? ` and ${names.length - CONTENTS_NAMED} more` : '';
  return names.slice(0, CONTENTS_NAMED).join(', ') + more;
}
