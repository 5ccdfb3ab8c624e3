import stringify from 'safe-stable-stringify';

export type JsonObject = Record<string, unknown>;

/** One text for equal values, whatever their key order. */
export function canonicalJson(value: object): string {
  return stringify(value);
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Says why free-form input cannot be stored as it came, if it cannot. It stops at the first excess, so
 * that endless nesting or a YAML alias bomb costs no more than the limit.
 */
export function jsonFault(root: unknown, maxBytes: number, maxLevels: number): string | undefined {
  const tooLarge = `must be at most ${maxBytes} bytes as JSON`;
  let bytesAtLeast = 0;
  function faultIn(value: unknown, level: number): string | undefined {
    if (typeof value === 'string') bytesAtLeast += value.length;
    if (bytesAtLeast > maxBytes) return tooLarge;
    if (typeof value !== 'object' || value === null) return undefined;
    if (level > maxLevels) return `must be nested at most ${maxLevels} levels deep`;
    const isList = Array.isArray(value);
    if (!isList) for (const key of Object.keys(value)) bytesAtLeast += key.length + 2;
    for (const child of isList ? (value as unknown[]) : Object.values(value)) {
      bytesAtLeast += 1;
      const fault = faultIn(child, level + 1);
      if (fault) return fault;
    }
    return undefined;
  }
  return faultIn(root, 1) ?? (jsonBytes(root) > maxBytes ? tooLarge : undefined);
}

/** Parsing has already rounded such a number, so storing it would change the user's data. */
export function hasInexactNumber(value: unknown): boolean {
  if (typeof value === 'number') return !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  return typeof value === 'object' && value !== null && Object.values(value).some(hasInexactNumber);
}

/** JSON.parse silently drops the first of two equal keys. */
export function repeatsAKey(text: string, parsed: unknown): boolean {
  const countKeys = (json: string): number => json.replace(/\\./g, '').replace(/"[^"]*"|[^":]+/g, '').length;
  return countKeys(text) !== countKeys(JSON.stringify(parsed));
}
