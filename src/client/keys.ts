import type { Entry } from './types';

/** The key that the entry goes under, however often it is sent. Only what needs none has none. */
export function withKey<Sent extends Entry>(entry: Sent): Sent & { commandId?: string } {
  if (entry.kind === 'create' || entry.kind === 'open' || entry.commandId !== undefined) return entry;
  return Object.assign({}, entry, { commandId: newKey() });
}

export function newKey(): string {
  return crypto.randomUUID();
}
