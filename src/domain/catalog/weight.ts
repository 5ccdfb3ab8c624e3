/** Thousandths of a unit. A bigint, so that totals stay exact even when a patch multiplies a weight. */
export type Weight = bigint;

export function hasAtMostThreeDecimals(decimal: number): boolean {
  return Math.round(decimal * 1000) / 1000 === decimal;
}

export function toWeight(decimal: number): Weight {
  return BigInt(Math.round(decimal * 1000));
}

export function toDecimal(weight: Weight): number {
  return Number(weight) / 1000;
}
