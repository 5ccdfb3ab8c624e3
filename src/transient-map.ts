const DELETIONS_BEFORE_RENEWAL = 256;

/**
 * A map for entries that come and go with each command. V8 links every table that a `Map` has outgrown to the next.
 * Once one of them is in the old heap, all later ones outlive young collections, with whatever they held.
 * Beginning a new `Map` now and then cuts that chain.
 */
export class TransientMap<Key, Value> {
  private entries = new Map<Key, Value>();
  private deletions = 0;

  get size(): number {
    return this.entries.size;
  }

  get(key: Key): Value | undefined {
    return this.entries.get(key);
  }

  set(key: Key, value: Value): void {
    this.entries.set(key, value);
  }

  delete(key: Key): void {
    this.entries.delete(key);
    if ((this.deletions += 1) < DELETIONS_BEFORE_RENEWAL + 4 * this.size) return;
    this.entries = new Map(this.entries);
    this.deletions = 0;
  }

  clear(): void {
    this.entries = new Map();
  }

  values(): Value[] {
    return [...this.entries.values()];
  }
}
