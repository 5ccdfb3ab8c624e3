import { crc32 } from 'node:zlib';

/** Each layer takes tokens until it has one for every two bytes. The last takes all the rest, and slowly gets vaguer. */
const LAYER_BYTES = [2 ** 9, 2 ** 11, 2 ** 13, 2 ** 14, 2 ** 15, 2 ** 16];
const LAYER_BYTES_PER_TOKEN = 2;
const BITS_SET = 4;
/** By then it rules out too few to be worth its memory, and is dropped. */
const MAX_TOKENS = 250_000;

/** As it is stored. */
export type SavedFilter = [count: number, base64: string];

/** A Bloom filter that grows in layers. It can tell that a token is new to a stream, as nearly all are, without a search. */
export class TokenFilter {
  private count: number;
  private bits: Buffer;

  constructor([count, base64]: SavedFilter = [0, '']) {
    this.count = count;
    // Not from the shared pool, which one small filter would keep alive whole.
    this.bits = Buffer.alloc(Buffer.byteLength(base64, 'base64'), base64, 'base64');
  }

  get bytes(): number {
    return this.bits.length;
  }

  /** Never false for a token that was added. */
  mayHold(token: string): boolean {
    if (this.count > MAX_TOKENS) return true;
    const { bits } = this;
    const hash = crc32(token);
    for (let layer = 0, start = 0; start < bits.length; layer++) {
      const size = LAYER_BYTES[layer] as number;
      let found = 0;
      while (found < BITS_SET && isSet(bits, 8 * start + bitOf(hash, found, size))) found += 1;
      if (found === BITS_SET) return true;
      start += size;
    }
    return false;
  }

  add(token: string): void {
    this.count += 1;
    if (this.count > MAX_TOKENS) {
      if (this.bits.length > 0) this.bits = Buffer.alloc(0);
      return;
    }
    let [start, size] = [0, 0];
    for (const next of LAYER_BYTES) {
      if (this.count * LAYER_BYTES_PER_TOKEN > start + size) [start, size] = [start + size, next];
    }
    if (this.bits.length < start + size) this.bits = Buffer.concat([this.bits], start + size);
    const hash = crc32(token);
    for (let nth = 0; nth < BITS_SET; nth++) set(this.bits, 8 * start + bitOf(hash, nth, size));
  }

  save(): SavedFilter {
    return [this.count, this.bits.toString('base64')];
  }
}

/** Scrambled, since the CRCs of keys that count up lie in a pattern. */
function bitOf(hash: number, nth: number, layerBytes: number): number {
  const mixed = Math.imul(hash + Math.imul(nth, 0x9e3779b9), 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 13) & (8 * layerBytes - 1);
}

function isSet(bits: Buffer, at: number): boolean {
  return ((bits[at >> 3] as number) & (1 << (at & 7))) !== 0;
}

function set(bits: Buffer, at: number): void {
  bits[at >> 3] = (bits[at >> 3] as number) | (1 << (at & 7));
}
