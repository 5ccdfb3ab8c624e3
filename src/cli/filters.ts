import { InvalidArgumentError, Option, type Command } from 'commander';
import ms, { type StringValue } from 'ms';

const FILTERS = {
  from: ['--from <time>', 'from this time on: 2030-01-31T18:00+01:00, or 2h for two hours ago'],
  to: ['--to <time>', 'before this time'],
  subjectId: ['--subject <id>', 'addressed to this inventory or player'],
  actor: ['--actor <id>', 'done by this player'],
  cause: ['--cause <cause>', 'with this cause'],
  reference: ['--reference <reference>', 'with this reference'],
  tag: ['--tag <tag>', 'with this tag: name, or name:value'],
  zone: ['--zone <zone>', 'in this zone'],
  itemId: ['--item <id>', 'about this item'],
  currency: ['--currency <id>', 'about this currency'],
  type: ['--type <types>', 'of these event types, with commas between'],
  kind: ['--kind <kind>', 'move or inventory'],
  op: ['--op <op>', 'of this operation'],
  enforced: ['--enforced <true|false>', 'false for moves that were applied all the same'],
  reasonCode: ['--reason <code>', 'with this reason code'],
} as const;

type Filter = keyof typeof FILTERS;

/** Flags for some of the API's query parameters. The service checks their values. */
export class Filters {
  private readonly options: [Filter, Option][];

  constructor(...names: Filter[]) {
    this.options = names.map((name) => [name, new Option(FILTERS[name][0], FILTERS[name][1])]);
  }

  addTo(command: Command): Command {
    for (const [, option] of this.options) command.addOption(option);
    return command;
  }

  /** Those that were given, as a query. */
  in(values: object): object {
    const query: Record<string, string> = {};
    for (const [name, option] of this.options) {
      const given = (values as Record<string, string | undefined>)[option.attributeName()];
      if (given !== undefined) query[name] = name === 'from' || name === 'to' ? timeOf(given) : given;
    }
    return query;
  }
}

export function isAge(given: string | undefined): boolean {
  return /^\d{1,4}[smhdw]$/.test(given ?? '');
}

function timeOf(given: string): string {
  return isAge(given) ? new Date(Date.now() - ms(given as StringValue)).toISOString() : given;
}

export function wholeNumber(given: string): number {
  if (/^\d+$/.test(given)) return Number(given);
  throw new InvalidArgumentError('It must be a whole number.');
}
