import { Command } from 'commander';
import type { ParametersOf, Stowage } from '../../client';
import { LIMITS } from '../../limits';
import { messageOf, SetupError } from '../../problem';
import { Filters } from '../filters';
import { connect, JSON_OPTION, withConnectionOptions, type ConnectionOptions } from '../options';
import { progressBar } from '../progress';
import { print, printError, printJson } from '../terminal';
import { Reverter, type Change, type RevertOutcome, type Target } from './reverter';

const FILTERS = new Filters('reference', 'cause', 'actor', 'tag', 'zone', 'itemId', 'currency', 'from', 'to');

interface RevertOptions extends ConnectionOptions {
  readonly repeated?: boolean;
  readonly partial?: boolean;
  readonly note?: string;
  readonly confirm?: boolean;
  readonly json?: boolean;
}

export function revertCommand(): Command {
  return FILTERS.addTo(withConnectionOptions(new Command('revert')))
    .description('undo accepted commands, by key or by filter; only a preview without --confirm')
    .argument('[inventory]', 'that the commands were addressed to')
    .argument('[keys...]', 'their idempotency keys, in the order to revert them')
    .option('--repeated', 'spare the first command that each inventory got with a cause and reference')
    .option('--partial', 'take back what is left, where the goods are partly gone')
    .option('--note <text>', 'why; it is stored with each revert')
    .option('--confirm', 'do it')
    .option(...JSON_OPTION)
    .action(revert);
}

async function revert(
  inventoryId: string | undefined,
  keys: string[],
  options: RevertOptions,
): Promise<void> {
  const { note, partial, repeated, confirm = false } = options;
  const filters = { ...FILTERS.in(options), ...(repeated && { repeated }) };
  const isFiltered = Object.keys(filters).length > 0;
  if (isFiltered === keys.length > 0)
    throw new SetupError('Give either an inventory and keys, or filters such as --reference.');
  if (repeated && Object.keys(filters).length === 1)
    throw new SetupError(
      '--repeated alone would take every repeat in the game. Add a filter such as --reference.',
    );
  if (confirm && note === undefined) throw new SetupError('--confirm needs a --note that says why.');

  const stowage = connect(options);
  const targets =
    inventoryId !== undefined && !isFiltered
      ? [...new Set(keys)].map((commandId) => ({ inventoryId, commandId }))
      : await matching(stowage, { ...filters, subjectId: inventoryId });
  const reverter = new Reverter(stowage, { note: note ?? 'preview', partial });
  const bar = progressBar(confirm ? 'Reverting' : 'Previewing', targets.length);
  const commands: RevertOutcome[] = [];
  let interrupted: string | undefined;
  try {
    for await (const outcome of reverter[confirm ? 'revert' : 'preview'](targets))
      bar.update(commands.push(outcome));
  } catch (error) {
    if (commands.length === 0) throw error;
    interrupted = messageOf(error);
  } finally {
    bar.stop();
  }

  const count = (status: RevertOutcome['status']): number =>
    commands.filter((each) => each.status === status).length;
  const [reverted, partlyReverted, alreadyReverted, refused] = [
    count('reverted'),
    count('partlyReverted'),
    count('alreadyReverted'),
    count('refused'),
  ];
  if (options.json)
    printJson({
      confirmed: confirm,
      isEstimate: reverter.isEstimate,
      reverted,
      partlyReverted,
      alreadyReverted,
      refused,
      commands,
      interrupted,
    });
  else {
    for (const outcome of commands) print(describe(outcome));
    const done = confirm ? `${reverted} reverted` : `Preview, nothing changed: ${reverted} would be reverted`;
    print(`${done}, ${partlyReverted} in part, ${alreadyReverted} already reverted, ${refused} refused.`);
    if (reverter.isEstimate)
      print('This is an estimate: it was too much for one trial, and the parts may affect each other.');
    if (!confirm && reverted + partlyReverted > 0) print('To do it, add --confirm and a --note.');
    if (interrupted !== undefined)
      printError(`Stopped early: ${interrupted}\nIt is safe to run the same command again.`);
  }
  if (refused > 0 || interrupted !== undefined) process.exitCode = 1;
}

/** Newest first, so that goods go back along the way that they came. */
async function matching(stowage: Stowage, query: ParametersOf<'listCommands'>): Promise<Target[]> {
  const targets: Target[] = [];
  for await (const { items, isCurrent } of stowage.pages('listCommands', {
    ...query,
    limit: LIMITS.pageItems,
  })) {
    if (!isCurrent) throw new SetupError('Telemetry lags, so some commands would be missed. Try again.');
    for (const { subjectId, commandId, changeCount, changes, isRevert } of items) {
      // A second run must not undo the first.
      if (commandId === null || changeCount === 0 || isRevert) continue;
      targets.push({
        inventoryId: subjectId,
        commandId,
        others: changes.map(({ inventoryId }) => inventoryId),
      });
    }
  }
  // Repeats are gone once they are reverted, and a second run is no mistake.
  if (targets.length === 0 && !query.repeated)
    throw new SetupError('No command that changed any holdings matches.');
  return targets;
}

function describe({
  inventoryId,
  commandId,
  status,
  changes,
  reasonCode,
  detail = '',
}: RevertOutcome): string {
  const what = {
    reverted: changes.map(describeChange).join(', ') || 'nothing to undo',
    partlyReverted: `in part: ${changes.map(describeChange).join(', ') || 'nothing is left'}`,
    alreadyReverted: 'already reverted',
    refused: `refused${reasonCode === undefined ? '' : ` (${reasonCode})`}: ${detail}`,
  };
  return `${inventoryId} ${commandId}: ${what[status]}`;
}

function describeChange({ inventoryId, itemId, currency, quantity }: Change): string {
  return `${inventoryId} ${quantity > 0 ? '+' : ''}${quantity} ${String(itemId ?? currency)}`;
}
