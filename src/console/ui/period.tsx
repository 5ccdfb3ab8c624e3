import { useQuery, useQueryClient } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { changeAddress, filtersIn, timeIn, useAddress, type Parameters } from '../address';
import { clock, day, dayAndClock, TIME_ZONE } from '../format';
import { Dialog } from './dialog';
import { Field, Options, textIn, type Choices } from './fields';

export interface Period {
  readonly from?: string;
  readonly to?: string;
}

const MINUTE_MS = 60_000;
const PRESETS = new Map([
  ['15m', { label: 'Last 15 minutes', minutes: 15 }],
  ['1h', { label: 'Last hour', minutes: 60 }],
  ['24h', { label: 'Last 24 hours', minutes: 24 * 60 }],
  ['7d', { label: 'Last 7 days', minutes: 7 * 24 * 60 }],
  ['30d', { label: 'Last 30 days', minutes: 30 * 24 * 60 }],
  ['all', { label: 'All time', minutes: undefined }],
]);
const PRESET_CHOICES: Choices = [...PRESETS].map(([value, { label }]) => [value, label]);

function thisMinute(): number {
  return Math.floor(Date.now() / MINUTE_MS);
}

function useChosenPeriod(byDefault: string): Period & { last: string } {
  const address = useAddress();
  const last = address.get('last') ?? '';
  return {
    from: timeIn(address, 'from'),
    to: timeIn(address, 'to'),
    last: PRESETS.has(last) ? last : byDefault,
  };
}

/** A preset's start moves on only at a refresh, since a list's later pages must have the same filters. */
export function usePeriod(byDefault = '24h', refreshMs?: number): Period {
  const { from, to, last } = useChosenPeriod(byDefault);
  const { data: minute } = useQuery({
    queryKey: ['minute', last],
    queryFn: thisMinute,
    initialData: thisMinute,
    refetchInterval: refreshMs,
    gcTime: 0,
  });
  const minutes = (from ?? to) === undefined ? PRESETS.get(last)?.minutes : undefined;
  const start = minutes === undefined ? from : new Date((minute - minutes) * MINUTE_MS).toISOString();
  return useMemo(() => ({ from: start, to }), [start, to]);
}

/** For a link to another page that keeps the period. */
export function usePeriodParameters(): Parameters {
  return filtersIn(useAddress(), ['last', 'from', 'to']);
}

export function choosePeriod({ from, to }: Period): void {
  changeAddress({ from, to, last: (from ?? to) === undefined ? 'all' : undefined });
}

function describe({ from, to }: Period): string | undefined {
  if (from === undefined) return to && `Until ${dayAndClock(to)}`;
  if (to === undefined) return `Since ${dayAndClock(from)}`;
  return `${dayAndClock(from)} – ${day(from) === day(to) ? clock(to) : dayAndClock(to)}`;
}

function asLocalInput(time: string | undefined): string | undefined {
  if (time === undefined) return undefined;
  return new Date(Date.parse(time) - new Date(time).getTimezoneOffset() * MINUTE_MS)
    .toISOString()
    .slice(0, 19);
}

export function PeriodPicker({ byDefault = '24h' }: { byDefault?: string }): ReactNode {
  const period = useChosenPeriod(byDefault);
  const [isAsking, setAsking] = useState(false);
  const cache = useQueryClient();
  const own = describe(period);
  const apply = (form: FormData): void => {
    const [from, to] = ['from', 'to'].map((name) =>
      textIn(form, name) ? new Date(textIn(form, name)).toISOString() : undefined,
    );
    choosePeriod({ from, to });
    setAsking(false);
  };
  return (
    <>
      <select
        aria-label="Period"
        className={own && 'applied'}
        value={own ? 'own' : period.last}
        onChange={({ target: { value } }) => {
          if (value === 'ask') setAsking(true);
          else changeAddress({ last: value, from: undefined, to: undefined });
        }}
      >
        {own && <option value="own">{own}</option>}
        <Options of={[...PRESET_CHOICES, ['ask', 'Choose times…']]} />
      </select>
      <button
        className="icon"
        aria-label="Refresh"
        title="Refresh"
        onClick={() => void cache.invalidateQueries()}
      >
        <RotateCw />
      </button>
      {isAsking && (
        <Dialog title="Choose a period" action="Apply" onSubmit={apply} onClose={() => setAsking(false)}>
          <Field label="From">
            <input name="from" type="datetime-local" step={1} defaultValue={asLocalInput(period.from)} />
          </Field>
          <Field label="Until">
            <input name="to" type="datetime-local" step={1} defaultValue={asLocalInput(period.to)} />
          </Field>
          <p className="muted">Times are in {TIME_ZONE}. Leave one empty for an open end.</p>
        </Dialog>
      )}
    </>
  );
}
