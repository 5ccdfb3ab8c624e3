import { LIMITS } from '../../limits';
import { canonicalJson, hasInexactNumber, isJsonObject, jsonFault, type JsonObject } from '../json';
import type { PlacedStack, Slot } from './events';

/** A value: a change replaces it. */
export interface Stack extends Slot {
  readonly id: string;
  readonly itemId: string;
  readonly quantity: number;
  /** Canonical JSON, so that matching is a comparison of text. */
  readonly attributes: string;
  /** A resized bag's size. */
  readonly slots: number | undefined;
}

export const NO_ATTRIBUTES = '{}';

export function encodeAttributes(attributes: JsonObject | undefined): string {
  return attributes ? canonicalJson(attributes) : NO_ATTRIBUTES;
}

export function decodeAttributes(attributes: string): JsonObject {
  return attributes === NO_ATTRIBUTES ? {} : (JSON.parse(attributes) as JsonObject);
}

export function attributesFault(value: unknown): string | undefined {
  if (!isJsonObject(value)) return 'must be an object';
  return (
    jsonFault(value, LIMITS.attributeBytes, LIMITS.jsonLevels) ??
    (hasInexactNumber(value) ? 'holds a number too large to keep exactly; send it as text' : undefined)
  );
}

export function stacksMatch(a: Stack, b: Pick<Stack, 'itemId' | 'attributes'>): boolean {
  return a.itemId === b.itemId && a.attributes === b.attributes;
}

export function slotOf({ container, slotIndex }: Slot): Slot {
  return { container, slotIndex };
}

/** A stack as events and snapshots write it. */
export function placed(stack: Stack, quantity = stack.quantity): PlacedStack {
  const { id, itemId, container, slotIndex, slots } = stack;
  const attributes = decodeAttributes(stack.attributes);
  return { stackId: id, itemId, attributes, quantity, container, slotIndex, slots };
}

export function withQuantity(
  { id, itemId, attributes, container, slotIndex, slots }: Stack,
  quantity: number,
): Stack {
  return { id, itemId, quantity, attributes, container, slotIndex, slots };
}

export function stackFrom(written: PlacedStack, quantity = written.quantity): Stack {
  const { stackId, itemId, container, slotIndex, slots } = written;
  const attributes = encodeAttributes(written.attributes);
  return { id: stackId, itemId, quantity, attributes, container, slotIndex, slots };
}
