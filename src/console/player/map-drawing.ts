import type { Theme } from '../ui/surface';
import type { Leg, Projection } from './path';

type Pen = CanvasRenderingContext2D;

const COLOURS = { walk: 'map-path', teleport: 'jump', stale: 'series-warn', refused: 'series-bad' };
const KINDS = Object.keys(COLOURS) as Leg['kind'][];
const CROSS = 3;
/** Of each kind. More would only blacken the map, and stall the page while they were drawn. */
const MOST_LEGS_DRAWN = 4000;

function drawGrid(pen: Pen, theme: Theme, view: Projection): void {
  const { width, height } = view.size;
  const step = view.gridStep * view.scale;
  const [x, y] = view.pixelOf({ x: 0, y: 0, z: 0 });
  pen.fillStyle = theme('line');
  for (let at = x % step; at < width; at += step) pen.fillRect(Math.round(at), 0, 1, height);
  for (let at = y % step; at < height; at += step) pen.fillRect(0, Math.round(at), width, 1);
}

function drawLeg(pen: Pen, view: Projection, { kind, from, to }: Leg): void {
  const [x, y] = view.pixelOf(to);
  pen.setLineDash(kind === 'teleport' ? [4, 4] : []);
  pen.beginPath();
  pen.moveTo(...view.pixelOf(from));
  pen.lineTo(x, y);
  pen.stroke();
  if (kind === 'walk') return;
  pen.setLineDash([]);
  pen.beginPath();
  if (kind === 'teleport') pen.arc(x, y, CROSS + 1, 0, 2 * Math.PI);
  else {
    for (const side of [-CROSS, CROSS]) {
      pen.moveTo(x - side, y - CROSS);
      pen.lineTo(x + side, y + CROSS);
    }
  }
  pen.stroke();
}

/** Of legs that cover the same few pixels, one is enough. The grain grows until the rest can be drawn quickly. */
function distinct(legs: readonly Leg[], view: Projection, grain = 2): readonly Leg[] {
  if (legs.length <= MOST_LEGS_DRAWN) return legs;
  const cellOf = ([x, y]: [number, number]): number => Math.round(x / grain) * 4096 + Math.round(y / grain);
  const byCells = new Map<number, Leg>();
  for (const leg of legs)
    byCells.set(cellOf(view.pixelOf(leg.from)) * 2 ** 24 + cellOf(view.pixelOf(leg.to)), leg);
  return distinct([...byCells.values()], view, grain * 1.5);
}

/** All that happened in a zone. It is drawn once, and scrubbing draws only the trail over it. */
export function drawPath(pen: Pen, theme: Theme, view: Projection, legs: readonly Leg[]): void {
  drawGrid(pen, theme, view);
  pen.lineWidth = 1.25;
  for (const kind of KINDS) {
    pen.strokeStyle = theme(COLOURS[kind]);
    const ofKind = legs.filter((leg) => leg.kind === kind);
    for (const leg of distinct(ofKind, view)) drawLeg(pen, view, leg);
  }
}

/** The latest legs, fading with age, and the player at the end of them. */
export function drawTrail(pen: Pen, theme: Theme, view: Projection, trail: readonly Leg[]): void {
  const colours = { ...COLOURS, walk: 'accent' };
  Object.assign(pen, { lineWidth: 2.5, lineCap: 'round' });
  trail.forEach((leg, at) => {
    pen.globalAlpha = (at + 1) / trail.length;
    pen.strokeStyle = theme(colours[leg.kind]);
    drawLeg(pen, view, leg);
  });
  const last = trail.at(-1);
  if (!last) return;
  for (const [radius, colour, alpha] of [
    [12, 'accent', 0.22],
    [7, 'surface', 1],
    [5, 'accent', 1],
  ] as const) {
    Object.assign(pen, { fillStyle: theme(colour), globalAlpha: alpha });
    pen.beginPath();
    pen.arc(...view.pixelOf(last.stands), radius, 0, 2 * Math.PI);
    pen.fill();
  }
}
