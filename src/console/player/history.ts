import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { shifted } from '../address';
import type { Entry } from '../events';
import { LARGEST_PAGE, nullIfMissing } from '../queries';
import { useSession } from '../session/session';
import type { Period } from '../ui/period';

export const MOST_ENTRIES = 200_000;
const REFRESH_MS = 3000;
const SHOW_EVERY_MS = 700;
/** A player's streams commit apart, so an event may turn up a little before the last one read. */
const OVERLAP_MS = 1000;

export interface History {
  /** Oldest first. */
  readonly entries: readonly Entry[];
  /** `quiet` once a further read has found nothing new; `cut` if the period has more entries than are kept. */
  readonly status: 'reading' | 'whole' | 'quiet' | 'cut';
}

/** The first index for which `isPast` holds. It must hold for all later ones. */
export function firstIndex(length: number, isPast: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function firstAtOrAfter(entries: readonly Entry[], time: string): number {
  return firstIndex(entries.length, (index) => (entries[index] as Entry).at >= time);
}

/** A player's timeline, shown as it arrives and then kept up to date. Null if there is no such player. */
export function useHistory(id: string, period: Period): UseQueryResult<History | null> {
  const { stowage } = useSession();
  return useQuery({
    queryKey: ['history', id, period],
    structuralSharing: false,
    gcTime: 10_000,
    refetchInterval: period.to === undefined && REFRESH_MS,
    queryFn: ({ client, queryKey, signal }) => {
      const read = async (known?: History | null): Promise<History> => {
        if (known?.status === 'cut') return known;
        const last = known?.entries.at(-1);
        const resumeAt = last && shifted(last.at, known?.status === 'quiet' ? 0 : -OVERLAP_MS);
        const from = resumeAt !== undefined && resumeAt > (period.from ?? '') ? resumeAt : period.from;
        const entries = known?.entries.slice(0, firstAtOrAfter(known.entries, from ?? '')) ?? [];
        let shownAt = performance.now();
        const asked = { id, from, to: period.to, limit: LARGEST_PAGE };
        for await (const { items, next } of stowage.pages('listPlayerHistory', asked, { signal })) {
          entries.push(...(items as Entry[]));
          if (next === null) break;
          if (entries.length >= MOST_ENTRIES) return { entries, status: 'cut' };
          if (performance.now() - shownAt < SHOW_EVERY_MS || entries.length <= (known?.entries.length ?? 0))
            continue;
          client.setQueryData<History>(queryKey, { entries: [...entries], status: 'reading' });
          shownAt = performance.now();
        }
        if (known?.entries.length !== entries.length) return { entries, status: 'whole' };
        return known.status === 'quiet' ? known : { entries: known.entries, status: 'quiet' };
      };
      return read(client.getQueryData(queryKey)).catch(nullIfMissing);
    },
  });
}

/** The events around one that belong to the same command. */
export function commandAround(entries: readonly Entry[], index: number): Entry[] {
  const chosen = entries[index];
  if (!chosen || 'playerId' in chosen) return [];
  const isSame = (entry: Entry | undefined): boolean =>
    entry?.at === chosen.at && entry.commandId === chosen.commandId && entry.subjectId === chosen.subjectId;
  let [start, end] = [index, index + 1];
  while (isSame(entries[start - 1])) start -= 1;
  while (isSame(entries[end])) end += 1;
  return entries.slice(start, end);
}

/** Of the inventory once this entry had happened, if an entry up to it tells. */
export function versionAt(entries: readonly Entry[], index: number, inventoryId: string): number | undefined {
  for (let at = index; at >= 0; at--) {
    const entry = entries[at] as Entry;
    if ('inventoryId' in entry && entry.inventoryId === inventoryId) return entry.version || undefined;
  }
  return undefined;
}
