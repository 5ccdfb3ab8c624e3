import { useCallback, useMemo, type MouseEvent, type ReactNode } from 'react';
import type { Entry } from '../events';
import { counted, number, point } from '../format';
import { useCatalog } from '../queries';
import { Empty } from '../ui/states';
import { useCanvas, useSize } from '../ui/surface';
import { firstIndex } from './history';
import { drawPath, drawTrail } from './map-drawing';
import './map.css';
import { legsOf, Projection, type Leg } from './path';

const TRAIL_LEGS = 30;
const CLICK_RADIUS = 16;

interface PathMapProps {
  readonly entries: readonly Entry[];
  /** Of the last entry that has happened. */
  readonly index: number;
  readonly onSeek?: (index: number) => void;
}

/** The player's path through the zone that they are in at that entry. */
export function PathMap({ entries, index, onSeek }: PathMapProps): ReactNode {
  const legs = useMemo(() => legsOf(entries), [entries]);
  const zone = legs[Math.max(0, countUpTo(legs, index) - 1)]?.zone;
  const inZone = useMemo(() => legs.filter((leg) => leg.zone === zone), [legs, zone]);
  if (zone === undefined) return <Empty>No movement in this period.</Empty>;
  return <ZoneMap zone={zone} legs={inZone} done={countUpTo(inZone, index)} onSeek={onSeek} />;
}

function countUpTo(legs: readonly Leg[], index: number): number {
  return firstIndex(legs.length, (at) => (legs[at] as Leg).index > index);
}

interface ZoneMapProps extends Pick<PathMapProps, 'onSeek'> {
  readonly zone: string;
  readonly legs: readonly Leg[];
  /** How many of them have happened. */
  readonly done: number;
}

function ZoneMap({ zone, legs, done, onSeek }: ZoneMapProps): ReactNode {
  const movement = useCatalog()?.movement;
  const upAxis = movement?.zones?.find(({ id }) => id === zone)?.upAxis ?? movement?.upAxis;
  const [ref, size] = useSize<HTMLDivElement>();
  const view = useMemo(() => new Projection(legs, upAxis === 'z' ? 'y' : 'z', size), [legs, upAxis, size]);
  const path = useCanvas(
    size,
    useCallback((pen, theme) => drawPath(pen, theme, view, legs), [view, legs]),
  );
  const trail = useCanvas(
    size,
    useCallback(
      (pen, theme) => drawTrail(pen, theme, view, legs.slice(Math.max(0, done - TRAIL_LEGS), done)),
      [view, legs, done],
    ),
  );
  const counts = useMemo(() => {
    const byKind = { walk: 0, teleport: 0, refused: 0, stale: 0 };
    for (const { kind } of legs) byKind[kind] += 1;
    return byKind;
  }, [legs]);

  const seekNearest = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent): void => {
    let nearest: { index?: number; distance: number } = { distance: CLICK_RADIUS };
    for (const { index, to } of legs) {
      const [x, y] = view.pixelOf(to);
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < nearest.distance) nearest = { index, distance };
    }
    if (nearest.index !== undefined) onSeek?.(nearest.index);
  };

  const stands = legs[done - 1]?.stands;
  return (
    <figure className="map">
      <div ref={ref} className={`floor ${onSeek ? 'seekable' : ''}`} onClick={seekNearest}>
        <canvas ref={path} role="img" aria-label={`The path through ${zone}`} />
        <canvas ref={trail} aria-hidden />
        <span className="where clipped">
          <b>{zone}</b> {stands && point(stands)}
        </span>
        <span className="scale">grid {number(view.gridStep)}</span>
      </div>
      <figcaption>
        <span className="walk">{counted(counts.walk, 'move')}</span>
        <span className="teleport">{counted(counts.teleport, 'teleport')}</span>
        <span className="refused">{number(counts.refused)} rejected</span>
        {counts.stale > 0 && <span className="stale">{number(counts.stale)} stale</span>}
      </figcaption>
    </figure>
  );
}
