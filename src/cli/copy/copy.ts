import { Command, Option } from 'commander';
import { existsSync } from 'node:fs';
import { checkSettings, NAMESPACE, NOT_EMPTY, STORE } from '../../config';
import { DataFolder, logFileIn } from '../../data-folder';
import { EventsLost, LogUnavailable, type EventLog } from '../../log/event-log';
import { EMBEDDED, openLog } from '../../log/open-log';
import { CATALOG_STREAM } from '../../log/streams';
import { SetupError } from '../../problem';
import { Field, Optional } from '../../validation/field';
import { JSON_OPTION, settingOption } from '../options';
import { ProgressSteps } from '../progress';
import { print, printJson } from '../terminal';
import { copyLog, type CopyReport } from './copy-log';

class CopySettings {
  @Field(STORE) from!: string;
  @Field(STORE) to!: string;
  @Field(NOT_EMPTY) data!: string;
  @Field(NAMESPACE) namespace!: string;
  @Optional(NAMESPACE) toNamespace?: string;
}

export function copyCommand(): Command {
  return new Command('copy')
    .description('copy a whole history between the embedded log and EventStoreDB; safe to run again')
    .addOption(new Option('--from <store>', 'embedded, or a connection string').env('STOWAGE_FROM'))
    .addOption(new Option('--to <store>', 'embedded, or a connection string').env('STOWAGE_TO'))
    .addOption(settingOption('data'))
    .addOption(settingOption('namespace'))
    .addOption(new Option('--to-namespace <name>', 'by default, the same').env('STOWAGE_TO_NAMESPACE'))
    .option(...JSON_OPTION)
    .action(async ({ json, ...settings }: CopySettings & { json?: boolean }) => {
      checkSettings(CopySettings, settings);
      const report = await copy(settings);
      const { copied, commits, events, streams } = report;
      if (json) printJson(report);
      else
        print(
          `Copied ${copied} of ${commits} commits. Checked: ${events} events in ${streams} streams match.`,
        );
    });
}

async function copy({
  from,
  to,
  data,
  namespace,
  toNamespace = namespace,
}: CopySettings): Promise<CopyReport> {
  const file = logFileIn(data);
  if (from === to && (from === EMBEDDED || namespace === toNamespace))
    throw new SetupError('--from and --to are the same log.');
  if (from === EMBEDDED && !existsSync(file)) throw new SetupError(`There is no embedded log at ${file}.`);

  const folder = [from, to].includes(EMBEDDED) ? new DataFolder(data) : undefined;
  const logs: EventLog[] = [];
  async function open(store: string, name: string): Promise<EventLog> {
    const log = await openLog({ store, namespace: name, file });
    logs.push(log);
    // A server that is silent would keep a follower waiting longer than a read.
    await log.read(CATALOG_STREAM, 0, 1);
    await log.checkLatest();
    return log;
  }

  const progress = new ProgressSteps();
  try {
    return await copyLog(await open(from, namespace), await open(to, toNamespace), (step, done, total) =>
      progress.update({ step, done, total }),
    );
  } catch (error) {
    if (error instanceof EventsLost) throw new SetupError(error.message);
    if (!(error instanceof LogUnavailable)) throw error;
    throw new SetupError(`${error.message}\nRun the same command again to go on from where it stopped.`);
  } finally {
    progress.stop();
    for (const log of logs) await log.close();
    folder?.release();
  }
}
