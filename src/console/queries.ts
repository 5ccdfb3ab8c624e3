import { keepPreviousData, skipToken, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import type { UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import { StowageError, type CallId, type ItemOf, type ListId, type ParametersOf } from '../client';
import type { ResultOf, Schemas } from '../client';
import { useSession } from './session/session';

export const REFRESH_MS = 10_000;
export const LARGEST_PAGE = 1000;

interface CallSettings {
  readonly refreshMs?: number;
  readonly staleTime?: number | 'static';
  /** Shows the last answer while that to other parameters is on its way. */
  readonly keepsLast?: boolean;
}

/** Any route's answer, cached by its parameters. With null for those, nothing is asked. */
export function useCall<Id extends CallId>(
  operation: Id,
  parameters: ParametersOf<Id> | null,
  { refreshMs, staleTime, keepsLast }: CallSettings = {},
): UseQueryResult<ResultOf<Id>> {
  const { stowage } = useSession();
  return useQuery({
    queryKey: [operation, parameters],
    queryFn:
      parameters === null ? skipToken : ({ signal }) => stowage.call(operation, parameters, { signal }),
    refetchInterval: refreshMs,
    staleTime,
    placeholderData: keepsLast ? keepPreviousData : undefined,
  });
}

export interface List<Id extends ListId> {
  readonly data: ItemOf<Id>[] | undefined;
  /** For what a page says besides its items. */
  readonly first: ResultOf<Id> | undefined;
  readonly error: Error | null;
  readonly refetch: () => unknown;
  /** Undefined once every page is there. */
  readonly loadMore: (() => void) | undefined;
}

/** A list that grows by a page at a time. */
export function useList<Id extends ListId>(operation: Id, parameters: ParametersOf<Id>): List<Id> {
  const { stowage } = useSession();
  const { data, error, refetch, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [operation, parameters, 'pages'],
    initialPageParam: undefined as string | undefined,
    queryFn: async ({ pageParam: cursor, signal }) => {
      const asked = { ...(parameters as object), cursor } as ParametersOf<Id>;
      return (await stowage.call(operation, asked, { signal })) as ResultOf<Id> & {
        items: ItemOf<Id>[];
        next: string | null;
      };
    },
    getNextPageParam: ({ next }) => next,
  });
  const items = useMemo(() => data?.pages.flatMap((page) => page.items), [data]);
  const loadMore = (): void => void fetchNextPage({ cancelRefetch: false });
  return { data: items, first: data?.pages[0], error, refetch, loadMore: hasNextPage ? loadMore : undefined };
}

export function useCatalogInForce(): UseQueryResult<Schemas['CatalogVersion']> {
  return useCall('getCatalog', {}, { staleTime: 60_000 });
}

export function useCatalog(): Schemas['Catalog'] | undefined {
  return useCatalogInForce().data?.catalog;
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof StowageError && error.problem?.status === status;
}

/** For what may well not exist, such as a chest's position. */
export function nullIfMissing(error: unknown): null {
  if (hasStatus(error, 404)) return null;
  throw error;
}
