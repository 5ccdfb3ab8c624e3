import { Argument, Command, Option } from 'commander';
import { createWriteStream, existsSync } from 'node:fs';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { extname, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { messageOf, SetupError } from '../problem';
import { Filters, isAge } from './filters';
import { connect, JSON_OPTION, withConnectionOptions, type ConnectionOptions } from './options';
import { progressCounter } from './progress';
import { print, printError, printJson } from './terminal';

const FILTERS = new Filters('from', 'to', 'itemId', 'currency');
const OPERATIONS = { ledger: 'exportLedger', rejections: 'exportRejections', moves: 'exportMoves' } as const;
const FORMATS = ['parquet', 'csv', 'ndjson'] as const;
const STANDARD_OUTPUT = '-';

type Format = (typeof FORMATS)[number];

interface ExportOptions extends ConnectionOptions {
  readonly from?: string;
  readonly to?: string;
  readonly output?: string;
  readonly format?: Format;
  readonly cursorFile?: string;
  readonly overwrite?: boolean;
  readonly json?: boolean;
}

export function exportCommand(): Command {
  return FILTERS.addTo(withConnectionOptions(new Command('export')))
    .description('write the ledger, the rejections or the moves to a file')
    .addArgument(new Argument('<table>').choices(Object.keys(OPERATIONS)))
    .option('--output <file>', 'by default <table>.<format>; - for standard output')
    .addOption(
      new Option('--format <format>', "by default the file's extension, or else parquet").choices(FORMATS),
    )
    .option('--cursor-file <file>', 'export only what is new since the last run with this file')
    .option('--overwrite', 'replace the output if it exists')
    .option(...JSON_OPTION)
    .action(exportTable);
}

async function exportTable(table: keyof typeof OPERATIONS, options: ExportOptions): Promise<void> {
  const format = options.format ?? formatOf(options.output);
  const { output = `${table}.${format}`, cursorFile } = options;
  checkOutput(output, options);
  if (cursorFile !== undefined && [options.from, options.to].some(isAge)) {
    throw new SetupError(
      'A cursor needs the same filters at each run, so give --from and --to as times, not ages.',
    );
  }
  const cursor = cursorFile === undefined ? undefined : await readCursor(cursorFile);
  const query = { ...FILTERS.in(options), format, cursor };
  const { headers, body } = await connect(options).download(OPERATIONS[table], query);
  const [next, asOf] = [headers.get('next-cursor') ?? '', headers.get('as-of')];

  const progress = progressCounter('Exporting', 'MB');
  let bytes = 0;
  const content = Readable.from(body ?? []).map((chunk: Uint8Array) => {
    progress.update(Math.round((bytes += chunk.length) / 1e6));
    return chunk;
  });
  // The cursor moves only once the rows are safe, and is written first so that it cannot then fail to.
  const partials = [`${output}.part`, `${cursorFile ?? output}.next`] as const;
  try {
    if (cursorFile !== undefined) await writeFile(partials[1], `${next}\n`, { flush: true });
    if (output === STANDARD_OUTPUT) await pipeline(content, process.stdout, { end: false });
    else
      await pipeline(content, createWriteStream(partials[0], { flush: true })).then(() =>
        rename(partials[0], output),
      );
    if (cursorFile !== undefined) await rename(partials[1], cursorFile);
  } catch (error) {
    for (const file of partials) await rm(file, { force: true }).catch(() => undefined);
    if (
      output === STANDARD_OUTPUT &&
      cursorFile === undefined &&
      (error as NodeJS.ErrnoException).code === 'EPIPE'
    )
      return;
    throw new SetupError(`The export is incomplete, and can be run again: ${messageOf(error)}`, {
      cause: error,
    });
  } finally {
    progress.stop();
  }

  const isCurrent = headers.get('is-current') === 'true';
  if (!isCurrent) printError('Telemetry lags, so the latest commands are left for the next export.');
  if (options.json) printJson({ output, format, bytes, asOf, isCurrent, cursor: next });
  else if (output !== STANDARD_OUTPUT)
    print(`Wrote ${output} (${bytes} bytes), with commands up to ${String(asOf)}.`);
}

function formatOf(output: string | undefined): Format {
  if (output === undefined) return 'parquet';
  const extension = extname(output).slice(1).toLowerCase().replace('jsonl', 'ndjson');
  const format = FORMATS.find((each) => each === extension);
  if (format) return format;
  throw new SetupError(`Give --format, since the name ${output} does not tell it.`);
}

function checkOutput(output: string, { overwrite, json, cursorFile }: ExportOptions): void {
  if (cursorFile !== undefined && resolve(cursorFile) === resolve(output))
    throw new SetupError('The output and the cursor need a file each.');
  if (output !== STANDARD_OUTPUT) {
    // Last night's rows would be gone, and the cursor would not bring them back.
    if (existsSync(output) && !overwrite)
      throw new SetupError(`${output} exists. Name another, or give --overwrite.`);
  } else if (json) throw new SetupError('--json would mix with the rows on standard output.');
  else if (process.stdout.isTTY)
    throw new SetupError("Rows hold users' text unchanged, so send them to a file or a pipe.");
}

async function readCursor(file: string): Promise<string | undefined> {
  if (!existsSync(file)) return undefined;
  const text = await readFile(file, 'utf8').catch((error: unknown) => {
    throw new SetupError(`Cannot read ${file}: ${messageOf(error)}`, { cause: error });
  });
  if (text.trim() === '') throw new SetupError(`${file} is empty. Delete it to export everything again.`);
  return text.trim();
}
