import { ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import { useCallback, useEffect, useEffectEvent, type ReactNode } from 'react';
import { violationOf, type Entry } from '../events';
import { clock, day, dayAndClock, number } from '../format';
import { useCanvas, useSize, type Theme } from '../ui/surface';

const PLAY_STEP_MS = 160;
const BAR_WIDTH = 4;

interface ScrubberProps {
  readonly entries: readonly Entry[];
  /** Of the entry at the playhead. One past the last is the present. */
  readonly position: number;
  readonly at: string | undefined;
  readonly isPlaying: boolean;
  readonly onSeek: (position: number, playsOn?: boolean) => void;
}

/** A slider with a stop for each entry, over a strip that shows where goods changed and commands were rejected. */
export function Scrubber({ entries, position, at, isPlaying, onSeek }: ScrubberProps): ReactNode {
  const count = entries.length;
  const advance = useEffectEvent(() => onSeek(position + 1, true));
  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setInterval(advance, PLAY_STEP_MS);
    return () => clearInterval(timer);
  }, [isPlaying]);

  const [track, size] = useSize<HTMLDivElement>();
  const strip = useCanvas(
    size,
    useCallback((pen, theme) => drawStrip(pen, theme, entries, size.width, size.height), [entries, size]),
  );

  return (
    <section className="card scrubber" aria-label="Replay">
      <button
        className="icon primary"
        aria-label={isPlaying ? 'Pause' : 'Play'}
        disabled={count === 0}
        onClick={() => onSeek(at === undefined ? 0 : Math.max(0, position), !isPlaying)}
      >
        {isPlaying ? <Pause /> : <Play />}
      </button>
      <button
        className="icon"
        aria-label="Previous event"
        disabled={position <= 0}
        onClick={() => onSeek(position - 1)}
      >
        <ChevronLeft />
      </button>
      <button
        className="icon"
        aria-label="Next event"
        disabled={at === undefined}
        onClick={() => onSeek(position + 1)}
      >
        <ChevronRight />
      </button>
      <div
        className="track"
        ref={track}
        title="Above the line, changes to the inventory. Below it, rejections."
      >
        <canvas ref={strip} aria-hidden />
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={
            at === undefined ? 'Now' : `${dayAndClock(at)}, event ${number(position + 1)} of ${number(count)}`
          }
          min={0}
          max={count}
          value={Math.max(0, position)}
          onChange={(event) => onSeek(event.target.valueAsNumber)}
        />
      </div>
      <div className="readout">
        <strong>{at === undefined ? 'Now' : clock(at)}</strong>
        <span className="muted">{at === undefined ? 'following live' : day(at)}</span>
      </div>
      <button disabled={at === undefined} onClick={() => onSeek(count)}>
        Back to now
      </button>
    </section>
  );
}

function drawStrip(
  pen: CanvasRenderingContext2D,
  theme: Theme,
  entries: readonly Entry[],
  width: number,
  height: number,
): void {
  const bars = Math.floor(width / BAR_WIDTH);
  const counts = Array.from({ length: bars }, () => ({ all: 0, goods: 0, rejections: 0 }));
  entries.forEach((entry, index) => {
    const bar = counts[Math.floor((index / entries.length) * bars)];
    if (!bar) return;
    bar.all += 1;
    if (violationOf(entry)) bar.rejections += 1;
    else if ('inventoryId' in entry) bar.goods += 1;
  });
  const middle = height / 2;

  pen.fillStyle = theme('line-strong');
  pen.fillRect(0, middle - 1, width, 2);
  for (const [kind, colour, direction] of [
    ['goods', 'series-1', -1],
    ['rejections', 'series-bad', 1],
  ] as const) {
    pen.fillStyle = theme(colour);
    counts.forEach((bar, at) => {
      const length = bar[kind] && 3 + (bar[kind] / bar.all) * (middle - 7);
      pen.fillRect(at * BAR_WIDTH, middle + 2 * direction, BAR_WIDTH - 1, length * direction);
    });
  }
}
