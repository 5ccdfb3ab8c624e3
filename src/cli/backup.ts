import { Command } from 'commander';
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { DataFolder, logFileIn } from '../data-folder';
import { EMBEDDED } from '../log/open-log';
import { copyLogFile } from '../log/sqlite/backup';
import { messageOf, SetupError } from '../problem';
import { JSON_OPTION, settingOption } from './options';
import { ProgressSteps } from './progress';
import { print, printJson } from './terminal';

interface BackupOptions {
  readonly data: string;
  readonly store: string;
  readonly json?: boolean;
}

export function backupCommand(): Command {
  return new Command('backup')
    .description('copy the embedded log to one file, while the service runs or not')
    .argument('<file>', 'which must not exist yet')
    .addOption(settingOption('data'))
    .addOption(settingOption('store'))
    .option(...JSON_OPTION)
    .action(async (file: string, { data, store, json }: BackupOptions) => {
      // A log left over from before the move would pass for a backup.
      if (store !== EMBEDDED)
        throw new SetupError('The log is in EventStoreDB. Back that server up, or use "stowage copy".');
      if (existsSync(file)) throw new SetupError(`${file} exists. A backup never replaces one.`);
      if (!existsSync(dirname(file))) throw new SetupError(`There is no folder ${dirname(file)}.`);
      await copy(logFileIn(data), file, json);
    });
}

export function restoreCommand(): Command {
  return new Command('restore')
    .description('put a backup into a data folder that has no log')
    .argument('<file>', 'made by "stowage backup"')
    .addOption(settingOption('data'))
    .option(...JSON_OPTION)
    .action(async (file: string, { data, json }: BackupOptions) => {
      const folder = new DataFolder(data);
      try {
        const present = ['', '-wal']
          .map((suffix) => folder.logFile + suffix)
          .find((each) => existsSync(each));
        if (present)
          throw new SetupError(`${present} exists. Move log.sqlite* out of the folder, or name another.`);
        await copy(file, folder.logFile, json);
      } finally {
        folder.release();
      }
    });
}

async function copy(from: string, to: string, json = false): Promise<void> {
  if (!existsSync(from)) throw new SetupError(`There is no log at ${from}.`);
  const progress = new ProgressSteps();
  const commits = await copyLogFile(from, to, (done, total) =>
    progress.update({ step: 'Copying', done, total }),
  )
    .catch((error: unknown) => {
      throw new SetupError(`Cannot copy ${from} to ${to}: ${messageOf(error)}`, { cause: error });
    })
    .finally(() => progress.stop());
  const bytes = statSync(to).size;
  if (json) printJson({ file: to, commits, bytes });
  else print(`Wrote ${to}: ${commits} commits, ${bytes} bytes.`);
}
