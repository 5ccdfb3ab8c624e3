import type { Weight } from '../catalog/weight';

/** What something counts for in every container around it. */
export interface Load {
  /** Stacks, at any depth. */
  readonly items: number;
  readonly weight: Weight;
  /** Stacks of each `slotKind` that some container forbids. */
  readonly kinds: ReadonlyMap<string, number>;
}

export const NO_LOAD: Load = { items: 0, weight: 0n, kinds: new Map() };

export function plus(a: Load, b: Load): Load {
  if (b === NO_LOAD) return a;
  return { items: a.items + b.items, weight: a.weight + b.weight, kinds: addKinds(a.kinds, b.kinds, 1) };
}

export function minus(a: Load, b: Load): Load {
  return { items: a.items - b.items, weight: a.weight - b.weight, kinds: addKinds(a.kinds, b.kinds, -1) };
}

function addKinds(a: Load['kinds'], b: Load['kinds'], sign: 1 | -1): Load['kinds'] {
  if (b.size === 0) return a;
  const sum = new Map(a);
  for (const [kind, count] of b) {
    const total = (sum.get(kind) ?? 0) + sign * count;
    if (total === 0) sum.delete(kind);
    else sum.set(kind, total);
  }
  return sum;
}
