import type { Entry } from './types';

/** The key that the entry goes under, however often it is sent. Only what needs none has none. */
export function withKey<Sent extends Entry>(entry: Sent): Sent & { commandId?: string } {
  if (entry.kind === 'create' || entry.kind === 'open' || entry.commandId !== undefined) return entry;
  return Object.assign({}, entry, { commandId: newKey() });
}

export function newKey(): string {
  return crypto.randomUUID();
}

export function withKeyIfMovement(entry: Entry): Entry {
  return entry.kind === 'move' || entry.kind === 'teleport' ? withKey(entry) : entry;
}

export function keyAsHeader(key: string): string {
  // A header would lose white space at its ends, and so turn two keys into one.
  if (!/^[!-~]+$/.test(key)) throw new RangeError('A key is visible ASCII characters, with no spaces.');
  // The service takes a pair of quotes for wrapping, so a key that has its own needs another.
  return key.startsWith('"') ? JSON.stringify(key) : key;
}
