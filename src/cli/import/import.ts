import { Command, Option } from 'commander';
import { access, constants, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { LOAD_MODES, type LoadMode } from '../../domain/inventory/operations';
import { messageOf, SetupError } from '../../problem';
import { connect, JSON_OPTION, withConnectionOptions, type ConnectionOptions } from '../options';
import { progressBar } from '../progress';
import { print, printJson } from '../terminal';
import { readImportFile, type ImportLine } from './import-file';
import { Importer, type EntryOutcome } from './importer';

const CONCURRENCY = 32;

interface ImportOptions extends ConnectionOptions {
  readonly mode: LoadMode;
  readonly type?: string;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

type LineOutcome = EntryOutcome & { readonly line: number; readonly inventoryId: string | undefined };

interface Report extends Record<EntryOutcome['status'] | 'adjusted', number> {
  readonly dryRun: boolean;
  /** Those refused or adjusted. */
  readonly lines: LineOutcome[];
  /** Why it ended early. */
  interrupted?: string;
}

export function importCommand(): Command {
  return withConnectionOptions(new Command('import'))
    .description("load many players' saves; safe to run again")
    .argument('<file>', 'NDJSON: one { inventoryId, type, save } a line')
    .addOption(
      new Option('--mode <mode>', 'what to do with a save that has problems')
        .choices(LOAD_MODES)
        .default('strict'),
    )
    .option('--type <type>', 'the inventory type for lines that give none')
    .option('--dry-run', 'report as usual, and store nothing')
    .option(...JSON_OPTION)
    .action(importFile);
}

async function importFile(file: string, options: ImportOptions): Promise<void> {
  const size = await sizeOf(file);
  const importer = new Importer(connect(options), options);
  const dryRun = options.dryRun ?? false;
  const report: Report = { dryRun, imported: 0, alreadyImported: 0, refused: 0, adjusted: 0, lines: [] };
  const bar = progressBar(dryRun ? 'Checking' : 'Importing', size);

  async function importLine(read: ImportLine): Promise<void> {
    const { inventoryId } = 'entry' in read ? read.entry : read;
    const outcome: EntryOutcome =
      'entry' in read ? await importer.import(read.entry) : { status: 'refused', detail: read.fault };
    const isAdjusted = outcome.status !== 'refused' && Boolean(outcome.problems?.length);
    report[outcome.status] += 1;
    if (isAdjusted) report.adjusted += 1;
    if (isAdjusted || outcome.status === 'refused')
      report.lines.push({ line: read.line, inventoryId, ...outcome });
    bar.update(read.bytesRead, { note: `line ${read.line}, ${report.refused} refused` });
  }

  try {
    await Readable.from(readImportFile(file, options.type)).forEach(importLine, { concurrency: CONCURRENCY });
  } catch (error) {
    if (error instanceof SetupError) throw error;
    report.interrupted = messageOf(error);
  } finally {
    bar.stop();
  }
  if (report.imported + report.alreadyImported + report.refused === 0 && report.interrupted === undefined) {
    // A failed export leaves such a file, and a script must not take that for a finished migration.
    throw new SetupError(`${file} is empty, so nothing was imported.`);
  }
  report.lines.sort((a, b) => a.line - b.line);
  if (options.json) printJson(report);
  else printReport(report);
  if (report.refused > 0 || report.interrupted !== undefined) process.exitCode = 1;
}

async function sizeOf(file: string): Promise<number> {
  try {
    const stats = await stat(file);
    if (stats.isDirectory()) throw new Error('it is a folder');
    await access(file, constants.R_OK);
    return stats.size;
  } catch (error) {
    throw new SetupError(`Cannot read ${file}: ${messageOf(error)}`, { cause: error });
  }
}

function printReport({
  dryRun,
  imported,
  alreadyImported,
  refused,
  adjusted,
  lines,
  interrupted,
}: Report): void {
  for (const { line, inventoryId, status, reasonCode, detail, problems = [] } of lines) {
    const who = inventoryId === undefined ? '' : ` (${inventoryId})`;
    const why = [reasonCode, problems.length > 0 ? undefined : detail].flatMap((part) =>
      part ? `: ${part}` : [],
    );
    print(`Line ${line}${who} ${status === 'refused' ? 'refused' : 'adjusted'}${why.join('')}`);
    for (const { path, message } of problems) print(`  ${path}: ${message}`);
  }
  const done = dryRun ? `Dry run, nothing stored: ${imported} would be imported` : `${imported} imported`;
  print(`${done}, ${alreadyImported} already imported, ${refused} refused; ${adjusted} adjusted.`);
  if (interrupted !== undefined)
    print(`Stopped early: ${interrupted}`, 'It is safe to run the same command again.');
}
