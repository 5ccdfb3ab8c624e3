import { useEffect, useState, useSyncExternalStore } from 'react';
import type { FeedEvent } from '../../client';
import { EVENT_TYPES } from '../../client/schema';
import { useSession } from '../session/session';

const KEPT = 60;
const PAINT_EVERY_MS = 250;
const ALL_BUT_MOVES = EVENT_TYPES.filter((type) => type !== 'PlayerMoved').join(',');

export interface Received {
  /** Newest first. */
  readonly latest: readonly FeedEvent[];
  readonly count: number;
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** The latest events, a few times a second however fast they come. */
export function useFeed(withMoves: boolean): {
  data: Received | undefined;
  error: Error | null;
  refetch: () => void;
} {
  const { stowage } = useSession();
  // A browser has six connections to a host, which six tabs with a feed each would use up.
  const isHidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  const [data, setData] = useState<Received>();
  const [error, setError] = useState<Error | null>(null);

  useEffect(() => {
    if (isHidden || error) return undefined;
    let [fresh, count]: [FeedEvent[], number] = [[], 0];
    const paint = (): void => {
      const [added, more] = [fresh.toReversed(), count];
      [fresh, count] = [[], 0];
      setData((old) => ({
        latest: added.concat(old?.latest ?? []).slice(0, KEPT),
        count: (old?.count ?? 0) + more,
      }));
    };
    const timer = setInterval(() => count > 0 && paint(), PAINT_EVERY_MS);
    const opening = stowage.feed({ type: withMoves ? undefined : ALL_BUT_MOVES });
    const follow = async (): Promise<void> => {
      const feed = await opening;
      paint();
      for await (const event of feed) {
        count += 1;
        if (fresh.push(event) > KEPT) fresh.shift();
      }
    };
    follow().catch(setError);
    return () => {
      clearInterval(timer);
      opening.then((feed) => feed.close()).catch(() => undefined);
    };
  }, [stowage, withMoves, isHidden, error]);

  return { data, error, refetch: () => setError(null) };
}
