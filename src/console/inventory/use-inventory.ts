import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import { nullIfMissing } from '../queries';
import { useSession } from '../session/session';
import type { Inventory } from './board';

/** A version, a time, or with undefined now. */
export type InventoryMoment = number | string | undefined;

interface InventoryRead extends Pick<UseQueryResult<Inventory | null>, 'data' | 'error' | 'refetch'> {
  /** The last state stays in view until the wanted one has come. */
  readonly isOfAnotherMoment: boolean;
}

const PRESENT_REFRESH_MS = 3000;
/** A large inventory is megabytes, and scrubbing passes hundreds of versions. */
const KEPT_MS = 5000;

/**
 * Null if it did not exist then. One read is on its way at a time, and the next is for the latest moment wanted,
 * so scrubbing shows states as fast as they can be had and never queues them.
 */
export function useInventory(id: string, wanted: InventoryMoment): InventoryRead {
  const { stowage } = useSession();
  const [moment, setMoment] = useState(wanted);
  const isVersion = typeof moment === 'number';
  const query = useQuery({
    queryKey: ['inventory', id, moment],
    queryFn: ({ signal }) =>
      stowage
        .inventory(id, isVersion ? { version: moment } : { at: moment }, { signal })
        .catch(nullIfMissing),
    placeholderData: keepPreviousData,
    refetchInterval: moment === undefined && PRESENT_REFRESH_MS,
    staleTime: isVersion ? 'static' : 0,
    gcTime: KEPT_MS,
    structuralSharing: (old, fresh) =>
      isSame(old as Inventory | null, fresh as Inventory | null) ? old : fresh,
  });
  if (moment !== wanted && !query.isFetching) setMoment(wanted);
  const { data, error, refetch, isPlaceholderData } = query;
  return { data, error, refetch, isOfAnotherMoment: moment !== wanted || isPlaceholderData };
}

/** Far cheaper than comparing ten thousand stacks. */
function isSame(a: Inventory | null | undefined, b: Inventory | null): boolean {
  return !!a && a.version === b?.version && a.catalogVersion === b.catalogVersion;
}
