import { LIMITS } from '../../limits';
import { derivedId, partsOf } from './encoding';
import type { RawEvent, RawStore, RecordedEvent } from './raw-store';

// A catalog can be larger than one append. Its data then goes first, in parts, to a stream named after the event,
// and the event itself follows as the commit point. Parts whose event never came are never read.

const PART_BYTES = LIMITS.commitBytes;

export interface Part {
  readonly stream: string;
  readonly event: RawEvent;
}

export function splitIfLarge(event: RawEvent): { event: RawEvent; parts: Part[] } {
  const bytes = event.type === 'CatalogPublished' ? Buffer.from(JSON.stringify(event.data)) : undefined;
  if (!bytes || bytes.length <= PART_BYTES) return { event, parts: [] };
  const stream = partsStreamOf(event);
  const parts = Array.from({ length: Math.ceil(bytes.length / PART_BYTES) }, (_, at): Part => {
    const data = bytes.subarray(at * PART_BYTES, (at + 1) * PART_BYTES);
    return {
      stream,
      event: { id: derivedId(event.id, String(at)), type: 'CatalogPart', data, metadata: {} },
    };
  });
  const metadata = { ...event.metadata, parts: parts.length };
  return { event: { ...event, data: { partsIn: stream }, metadata }, parts };
}

export async function rejoin(store: RawStore, append: RecordedEvent[]): Promise<RecordedEvent[]> {
  const whole: RecordedEvent[] = [];
  for (const event of append) {
    const chunks: Uint8Array[] = [];
    for (let at = 0; at < (partsOf(event) ?? 0); at++) {
      const [part] = await store.read(partsStreamOf(event), at, 1);
      if (!part) throw new Error(`Stream ${partsStreamOf(event)} has lost a part of a catalog`);
      chunks.push(part.data as Uint8Array);
    }
    whole.push(
      chunks.length === 0 ? event : { ...event, data: JSON.parse(Buffer.concat(chunks).toString()) },
    );
  }
  return whole;
}

function partsStreamOf({ id }: RawEvent): string {
  return `parts-${id}`;
}
