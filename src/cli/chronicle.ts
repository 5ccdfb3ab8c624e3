import { InvalidArgumentError, Option } from 'commander';
import { isTimeZone } from 'class-validator';
import { print } from './terminal';

export function timeZoneOption(): Option {
  return new Option(
    '--time-zone <zone>',
    "to show times in, such as Europe/Berlin; by default this machine's",
  ).argParser((zone) => {
    if (isTimeZone(zone)) return zone;
    throw new InvalidArgumentError('It is not a known time zone.');
  });
}

/** Prints what happened by the time of day, under a heading for each date. */
export class Chronicle {
  readonly timeZone: string;
  private readonly format: Intl.DateTimeFormat;
  private date = '';

  constructor(timeZone?: string) {
    // Swedish writes dates and times as ISO 8601 does.
    this.format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
    this.timeZone = this.format.resolvedOptions().timeZone;
  }

  local(at: string): string {
    return this.format.format(Date.parse(at));
  }

  print(at: string, text: string): void {
    const [date = '', time = ''] = this.local(at).split(' ');
    if (date !== this.date) print(`${date} (${this.timeZone})`);
    this.date = date;
    print(`  ${time}  ${text}`);
  }
}

/** The game's own labels of a command, in brackets. */
export function labelsOf(
  { cause, reference, actor, tags = {} }: Labels,
  ...more: (string | null | undefined)[]
): string {
  const labels = [
    cause,
    reference,
    actor && `by ${actor}`,
    ...Object.entries(tags).map((tag) => tag.join(':')),
    ...more,
  ];
  const shown = labels.filter(Boolean).join(', ');
  return shown && `  [${shown}]`;
}

export interface Labels {
  readonly cause?: string | null;
  readonly reference?: string | null;
  readonly actor?: string | null;
  readonly tags?: Record<string, string>;
}
