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
  const pending: [value: unknown, level: number][] = [[root, 1]];
  let bytesAtLeast = 0;
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, level] = next;
    if (typeof value === 'string') bytesAtLeast += value.length;
    if (typeof value === 'object' && value !== null) {
      if (level > maxLevels) return `must be nested at most ${maxLevels} levels deep`;
      const isList = Array.isArray(value);
      for (const [key, child] of Object.entries(value)) {
        bytesAtLeast += isList ? 1 : key.length + 3;
        pending.push([child, level + 1]);
      }
    }
    if (bytesAtLeast > maxBytes) return tooLarge;
  }
  return jsonBytes(root) > maxBytes ? tooLarge : undefined;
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
