import { Command, Option } from 'commander';
import { setTimeout } from 'node:timers/promises';
import { StowageError, type ParametersOf, type Schemas } from '../client';
import { LIMITS } from '../limits';
import { messageOf, SetupError } from '../problem';
import { Chronicle, labelsOf, timeZoneOption } from './chronicle';
import { Filters, wholeNumber } from './filters';
import { connect, JSON_LINES_OPTION, withConnectionOptions, type ConnectionOptions } from './options';
import { drained, print, printError, printJsonLine, printTable } from './terminal';

const FILTERS = new Filters(
  'from',
  'to',
  'kind',
  'reasonCode',
  'op',
  'enforced',
  'subjectId',
  'actor',
  'zone',
  'tag',
  'cause',
  'reference',
);
const LINES = 50;
const POLL_MS = 1000;
const LAGGING = 'Telemetry lags, so the latest commands are missing.';

type AuditedRejection = Schemas['AuditedRejection'];

interface RejectionsOptions extends ConnectionOptions {
  readonly limit?: number;
  readonly follow?: boolean;
  readonly groupBy?: string;
  readonly interval?: ParametersOf<'summariseRejections'>['interval'];
  readonly timeZone?: string;
  readonly json?: boolean;
}

export function rejectionsCommand(): Command {
  return FILTERS.addTo(withConnectionOptions(new Command('rejections')))
    .description('list the latest rejections, follow them, or count them')
    .option('--limit <count>', `how many lines; by default ${LINES}, or all with --interval`, wholeNumber)
    .addOption(new Option('--follow', 'go on printing new ones').conflicts(['groupBy', 'interval', 'to']))
    .option(
      '--group-by <groups>',
      'count by reason, subject, zone, catalogVersion or tag:<name>, with commas between',
    )
    .option('--interval <interval>', 'count by minute, hour, day, week or month')
    .addOption(timeZoneOption())
    .option(...JSON_LINES_OPTION)
    .action((options: RejectionsOptions) =>
      ((options.groupBy ?? options.interval) === undefined ? list : count)(options),
    );
}

async function list(options: RejectionsOptions): Promise<void> {
  const query = FILTERS.in(options);
  const chronicle = new Chronicle(options.timeZone);
  const show = (rejection: AuditedRejection): void => {
    if (options.json) printJsonLine(rejection);
    else chronicle.print(rejection.at, describe(rejection));
  };

  const { items, resume, isCurrent } = await first(options.limit ?? LINES, (limit) =>
    connect(options).pages('listRejections', { ...query, limit }),
  );
  items.toReversed().forEach(show);
  if (options.follow) return follow(options, query, resume, show);
  if (items.length === 0 && !options.json) print('No rejection matches.');
  if (!isCurrent) printError(LAGGING);
}

/** Outlasts a restart of the service, and then goes on from where it was. */
async function follow(
  options: ConnectionOptions,
  query: object,
  start: string,
  show: (rejection: AuditedRejection) => void,
): Promise<void> {
  for (let cursor = start, isLost = false, wasRefused = false; await drained();) {
    try {
      // Each time anew, since a local service has another key after a restart, and perhaps another port.
      for await (const page of connect(options).pages('listRejections', {
        ...query,
        order: 'oldest',
        cursor,
        limit: LIMITS.pageItems,
      })) {
        page.items.forEach(show);
        cursor = page.next ?? page.resume;
      }
      isLost = wasRefused = false;
    } catch (error) {
      const isAway = error instanceof SetupError || (error instanceof StowageError && error.isOutcomeUnknown);
      // One refusal may be of a key that a restart replaced during the request.
      if (!isAway && wasRefused) throw error;
      if (isAway && !isLost) printError(`${messageOf(error)} Waiting for it.`);
      isLost ||= isAway;
      wasRefused = !isAway;
    }
    await setTimeout(POLL_MS);
  }
}

function describe(rejection: AuditedRejection): string {
  const { subjectId, op, reasonCode, enforced, detail, zone, actor, cause, reference, tags } = rejection;
  const labels = labelsOf(
    { cause, reference, tags, actor: actor === subjectId ? null : actor },
    zone && `zone ${zone}`,
  );
  return `${subjectId}  ${op ?? 'command'}  ${reasonCode}${enforced ? '' : ' (not enforced)'}: ${detail}${labels}`;
}

async function count(options: RejectionsOptions): Promise<void> {
  // Intervals come oldest first, so a cut would hide the latest.
  const { groupBy, interval, limit = interval === undefined ? LINES : Infinity } = options;
  const chronicle = new Chronicle(options.timeZone);
  const query = { ...FILTERS.in(options), groupBy, interval, timeZone: interval && chronicle.timeZone };
  const page = await first(limit, (size) =>
    connect(options).pages('summariseRejections', { ...query, limit: size }),
  );
  if (options.json) page.items.forEach(printJsonLine);
  else if (page.items.length === 0) print('No rejection matches.');
  else {
    printTable(
      page.items.map(({ start, accepted, rate, ...row }) => ({
        ...(start && { [chronicle.timeZone]: chronicle.local(start) }),
        ...row,
        rate: `${(rate * 100).toFixed(2)}%`,
      })),
    );
  }
  if (page.hasMore)
    printError(`There are more than ${limit} lines. Raise --limit, or narrow it with --from.`);
  if (!page.isCurrent) printError(LAGGING);
}

/** The start of a list, as one page. */
async function first<Page extends { items: unknown[] }>(
  count: number,
  pagesOf: (limit: number) => AsyncIterable<Page>,
): Promise<Page & { hasMore: boolean }> {
  const items: Page['items'] = [];
  let last: Page | undefined;
  for await (last of pagesOf(Math.min(count + 1, LIMITS.pageItems)))
    if (items.push(...last.items) > count) break;
  return { ...(last as Page), items: items.slice(0, count), hasMore: items.length > count };
}
