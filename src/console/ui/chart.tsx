import { useLayoutEffect, useMemo, useState, type ReactNode } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { clock, compact, day, dayAndClock, number } from '../format';
import { sum, type Buckets, type Series } from './buckets';
import './chart.css';
import { choosePeriod } from './period';
import { useSize, useTheme, type Theme } from './surface';

const DAY_MS = 86_400_000;

interface ChartProps {
  readonly label: string;
  readonly buckets: Pick<Buckets<unknown>, 'edges' | 'interval'>;
  /** Bars have a value for each interval, and are stacked. A line has one for each edge. */
  readonly shape: 'bars' | 'line';
  readonly series: readonly Series[];
}

function Swatch({ colour }: { colour: string }): ReactNode {
  return <i className="swatch" style={{ background: `var(--${colour})` }} />;
}

/** Values over time. Dragging across it narrows the page's period. */
export function Chart({ label, buckets: { edges, interval }, shape, series }: ChartProps): ReactNode {
  const [ref, { width, height }] = useSize<HTMLDivElement>();
  const theme = useTheme();
  const [hover, setHover] = useState<{ index: number; left: number }>();
  const data = useMemo(() => dataOf(edges, shape, series), [edges, shape, series]);

  useLayoutEffect(() => {
    if (!ref.current || width === 0) return undefined;
    const hooks: uPlot.Hooks.Arrays = {
      setCursor: [
        ({ cursor: { idx, left = 0 }, over }) =>
          setHover(typeof idx === 'number' ? { index: idx, left: left + over.offsetLeft } : undefined),
      ],
      setSelect: [(plot) => zoomInto(plot, edges)],
    };
    const options = { width, height, hooks, ...looksOf(edges, shape, series, theme) };
    const plot = new uPlot(options, data, ref.current);
    return () => plot.destroy();
  }, [ref, width, height, edges, shape, series, data, theme]);

  const hoveredAt = hover && edges[hover.index];
  return (
    <figure className="chart">
      <div className="plot">
        <div ref={ref} role="img" aria-label={label} />
        {hover && hoveredAt !== undefined && (
          <div
            className={`chart-tip ${hover.left > width / 2 ? 'flipped' : ''}`}
            style={{ left: hover.left }}
          >
            <strong>{interval === 'day' ? day(hoveredAt) : dayAndClock(hoveredAt)}</strong>
            {series.map(({ label, colour, values, exact }) => (
              <div key={colour}>
                <Swatch colour={colour} />
                <span className="clipped">{label}</span>
                <b>{number((exact ?? values)[hover.index] ?? 0)}</b>
              </div>
            ))}
          </div>
        )}
      </div>
      {shape === 'bars' && (
        <figcaption>
          {series.map(({ label, colour, values }) => (
            <span key={colour}>
              <Swatch colour={colour} />
              <span className="clipped">{label}</span>
              <b>{number(sum(values))}</b>
            </span>
          ))}
        </figcaption>
      )}
    </figure>
  );
}

/** Bars are stacked by drawing running totals, the tallest first. */
function dataOf(edges: readonly number[], shape: string, series: readonly Series[]): uPlot.AlignedData {
  if (shape === 'line') return [[...edges], ...series.map(({ values }) => [...values])];
  const middles = edges.slice(1).map((end, at) => (end + (edges[at] ?? end)) / 2);
  const stacked = series.map((_, depth) =>
    middles.map((_, at) => sum(series.slice(0, depth + 1).map(({ values }) => values[at] ?? 0))),
  );
  return [middles, ...stacked.reverse()];
}

function zoomInto(plot: uPlot, edges: readonly number[]): void {
  const { left, width } = plot.select;
  if (width === 0) return;
  const from = edges.findLast((edge) => edge <= plot.posToVal(left, 'x')) ?? edges[0];
  const to = edges.find((edge) => edge >= plot.posToVal(left + width, 'x')) ?? edges.at(-1);
  if (from !== undefined && to !== undefined && from < to)
    choosePeriod({ from: new Date(from).toISOString(), to: new Date(to).toISOString() });
}

function tickLabel(time: number, step: number): string {
  if (step >= DAY_MS || clock(time) === '00:00:00') return day(time).replace(/ \d+$/, '');
  return step < 60_000 ? clock(time) : clock(time).slice(0, 5);
}

function looksOf(
  edges: readonly number[],
  shape: string,
  series: readonly Series[],
  theme: Theme,
): Omit<uPlot.Options, 'width' | 'height'> {
  const axis = { stroke: theme('muted'), font: `11px ${theme('font')}`, ticks: { show: false } };
  const looks = series.map(({ colour }): uPlot.Series => {
    const points = { show: false };
    if (shape === 'line') return { points, width: 2, stroke: theme(colour), fill: `${theme(colour)}22` };
    return { points, width: 0, fill: theme(colour), paths: uPlot.paths.bars?.({ size: [0.72, 44] }) };
  });
  return {
    ms: 1,
    padding: [8, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 6 } },
    scales: {
      x: { range: [edges[0] ?? 0, edges.at(-1) ?? 1] },
      y: { range: (_plot, _least, most) => [0, Math.max(1, most) * 1.08] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        space: 72,
        grid: { show: false },
        values: (_plot, ticks, _axis, _space, step) => ticks.map((time) => tickLabel(time, step)),
      },
      {
        ...axis,
        size: 44,
        grid: { stroke: theme('line'), width: 1 },
        values: (_plot, ticks) => ticks.map((tick) => (Number.isInteger(tick) ? compact(tick) : '')),
      },
    ],
    series: [{}, ...(shape === 'line' ? looks : looks.reverse())],
  };
}
