import { Command } from 'commander';
import type { Schemas } from '../client';
import type { PlayerMoved } from '../domain/movement/events';
import { describePoint } from '../domain/narration';
import { LIMITS } from '../limits';
import { Chronicle, labelsOf, timeZoneOption } from './chronicle';
import { Filters } from './filters';
import { connect, JSON_LINES_OPTION, withConnectionOptions, type ConnectionOptions } from './options';
import { drained, print, printJsonLine } from './terminal';

const FILTERS = new Filters('from', 'to', 'type', 'itemId', 'currency');
/** A longer stop ends a walk. */
const PAUSE_MS = 60_000;

type TimelineEntry = Schemas['TimelineEntry'];

interface ReplayOptions extends ConnectionOptions {
  readonly everyMove?: boolean;
  readonly timeZone?: string;
  readonly json?: boolean;
}

export function replayCommand(): Command {
  return FILTERS.addTo(withConnectionOptions(new Command('replay')))
    .description("tell a player's or an inventory's history in words")
    .argument('<id>', 'a player or an inventory')
    .option('--every-move', 'a line for each step, instead of one for each walk')
    .addOption(timeZoneOption())
    .option(...JSON_LINES_OPTION)
    .action(replay);
}

async function replay(id: string, options: ReplayOptions): Promise<void> {
  const query = { id, ...FILTERS.in(options), limit: LIMITS.pageItems };
  const teller = new Teller(new Chronicle(options.timeZone), options.everyMove);
  let count = 0;
  for await (const { items } of connect(options).pages('listPlayerHistory', query)) {
    count += items.length;
    for (const entry of items) {
      if (options.json) printJsonLine(entry);
      else teller.tell(entry);
    }
    if (!(await drained())) return;
  }
  teller.endWalk();
  if (count === 0 && !options.json) print('Nothing happened that matches.');
}

class Teller {
  private walk: { first: TimelineEntry; last: TimelineEntry; steps: number } | undefined;

  constructor(
    private readonly chronicle: Chronicle,
    private readonly tellsEveryMove = false,
  ) {}

  tell(entry: TimelineEntry): void {
    const isStep = entry.type === 'PlayerMoved' && !entry.data.violation && !this.tellsEveryMove;
    if (!isStep || (this.walk && Date.parse(entry.at) - Date.parse(this.walk.last.at) > PAUSE_MS))
      this.endWalk();
    if (isStep)
      this.walk = { first: this.walk?.first ?? entry, last: entry, steps: (this.walk?.steps ?? 0) + 1 };
    else this.chronicle.print(entry.at, entry.text + labelsOf(entry, keyOf(entry)));
  }

  endWalk(): void {
    if (!this.walk) return;
    const { first, last, steps } = this.walk;
    const [{ from }, { to }] = [first.data, last.data] as unknown as [
      PlayerMoved['data'],
      PlayerMoved['data'],
    ];
    const seconds = Math.round((Date.parse(last.at) - Date.parse(first.at)) / 1000);
    const way = `from ${describePoint(from)} to ${describePoint(to)}, in ${steps} steps over ${seconds} s`;
    this.chronicle.print(first.at, steps === 1 ? first.text : `${first.subjectId} moved ${way}`);
    this.walk = undefined;
  }
}

/** As `stowage revert` needs it. */
function keyOf({ commandId, subjectId, inventoryId }: TimelineEntry): string | undefined {
  if (commandId === null || inventoryId === undefined) return undefined;
  return `key ${commandId}${subjectId === inventoryId ? '' : ` of ${subjectId}`}`;
}
