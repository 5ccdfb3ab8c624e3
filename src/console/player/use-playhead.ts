import { useEffect, useState } from 'react';
import { changeAddress, shifted, timeIn, useAddress } from '../address';
import type { Entry } from '../events';
import { firstAtOrAfter } from './history';

/** Browsers refuse more than about ten changes of the URL a second. */
const WRITE_AFTER_MS = 150;

/** A time, and which of that millisecond's entries is meant. Unlike an index, it holds for any period. */
interface Moment {
  readonly at: string | undefined;
  readonly step: string | undefined;
}

export interface Playhead {
  /** Undefined for the present. */
  readonly at: string | undefined;
  /** Of the last entry that has happened by then; -1 if none has. */
  readonly index: number;
  readonly isPlaying: boolean;
  /** With undefined, to the present. It stops a replay, unless that `playsOn`. */
  readonly seek: (index: number | undefined, playsOn?: boolean) => void;
}

/** Where the slider stands. It moves at once, and the URL follows when it rests. */
export function usePlayhead(entries: readonly Entry[]): Playhead {
  const address = useAddress();
  const [unwritten, setUnwritten] = useState<Moment>();
  const [isPlaying, setPlaying] = useState(false);
  useEffect(() => {
    if (!unwritten) return undefined;
    const timer = setTimeout(() => {
      changeAddress({ ...unwritten, key: undefined }, { replace: true });
      // It may have moved again since the last render.
      setUnwritten((latest) => (latest === unwritten ? undefined : latest));
    }, WRITE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [unwritten]);

  const { at, step } = unwritten ?? { at: timeIn(address, 'at'), step: address.get('step') ?? undefined };
  const seek = (index: number | undefined, playsOn = false): void => {
    const entry = index === undefined ? undefined : entries[index];
    const step = entry && String((index ?? 0) - firstAtOrAfter(entries, entry.at));
    setUnwritten({ at: entry?.at, step });
    setPlaying(playsOn && entry !== undefined);
  };
  if (at === undefined) return { at, index: entries.length - 1, isPlaying: false, seek };
  const first = firstAtOrAfter(entries, at);
  const then = entries.slice(first, firstAtOrAfter(entries, shifted(at, 1)));
  // A link from another page names a command by its key, since it cannot know the step.
  const key = address.get('key') ?? undefined;
  const wanted = step === undefined ? then.findIndex(({ commandId }) => commandId === key) : Number(step);
  return { at, index: first + (wanted in then ? wanted : then.length - 1), isPlaying, seek };
}
