import { Command } from 'commander';
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { checkSettings, NAMESPACE, NOT_EMPTY, STORE } from '../config';
import { DataFolder, FolderInUse } from '../data-folder';
import { Jobs, type Job, type JobKind, type Results } from '../maintenance/jobs';
import { workWhileStopped } from '../maintenance/work';
import { SetupError } from '../problem';
import { Field } from '../validation/field';
import {
  connect,
  JSON_OPTION,
  settingOption,
  withConnectionOptions,
  type ConnectionOptions,
} from './options';
import { ProgressSteps } from './progress';
import { print, printError, printJson } from './terminal';

const POLL_MS = 100;

class FolderSettings {
  @Field(NOT_EMPTY) data!: string;
  @Field(STORE) store!: string;
  @Field(NAMESPACE) namespace!: string;
}

type MaintenanceOptions = ConnectionOptions & FolderSettings & { readonly json?: boolean };

function maintenanceCommand(name: JobKind): Command {
  return withConnectionOptions(new Command(name))
    .addOption(settingOption('store'))
    .addOption(settingOption('namespace'))
    .option(...JSON_OPTION);
}

export function rebuildCommand(): Command {
  return maintenanceCommand('rebuild')
    .description('make the snapshots and telemetry anew from the log, while commands go on')
    .action(async (options: MaintenanceOptions) => {
      const result = await runJob('rebuild', options);
      if (options.json) printJson(result);
      else print(`Rebuilt the snapshots and telemetry from ${result.commits} commits.`);
    });
}

export function verifyCommand(): Command {
  return maintenanceCommand('verify')
    .description('check the log, its invariants and conservation, and the projections against a replay')
    .action(async (options: MaintenanceOptions) => {
      const report = await runJob('verify', options);
      if (options.json) printJson(report);
      else print(...describeReport(report));
      if (report.faultCount > 0) process.exitCode = 1;
    });
}

function describeReport({
  commits,
  events,
  streams,
  faultCount,
  faults,
  skipped,
}: Results['verify']): string[] {
  const lines = [
    ...faults.map(({ part, message }) => `${part}: ${message}`),
    ...(faultCount > faults.length ? [`and ${faultCount - faults.length} more`] : []),
    ...skipped.map(({ part, message }) => `${part} not checked: ${message}`),
    `Checked ${events} events in ${commits} commits and ${streams} streams: ${faultCount || 'no'} fault(s).`,
  ];
  if (faultCount === 0) return lines;
  const isLogSound = faults.every(({ part }) => part === 'snapshots' || part === 'telemetry');
  const advice = isLogSound
    ? 'The log is consistent, and "stowage rebuild" makes the projections match it. If they have more than the log, first make sure that it has not lost its end.'
    : 'The log is damaged, which no rebuild can mend. Keep a copy, and restore a backup.';
  return [...lines, advice];
}

/** Through the service if one is running, and otherwise here, holding the folder's lock. */
async function runJob<Kind extends JobKind>(kind: Kind, options: MaintenanceOptions): Promise<Results[Kind]> {
  const { url, data, store, namespace } = options;
  checkSettings(FolderSettings, { data, store, namespace });
  const folder = url === undefined ? takeFolder(data) : undefined;
  if (!folder) {
    const stowage = connect(options);
    const started = await stowage.call(kind === 'verify' ? 'startVerify' : 'startRebuild', {});
    return watch(
      started as unknown as Job<Kind>,
      async () => (await stowage.call('getJob', { id: started.id })) as unknown as Job<Kind>,
    );
  }
  try {
    const location = { store, namespace, file: folder.logFile };
    const job = new Jobs(workWhileStopped({ folder, location }, printError)).start(kind) as Job<Kind>;
    return await watch(job, () => Promise.resolve(job));
  } finally {
    folder.release();
  }
}

function takeFolder(data: string): DataFolder | undefined {
  if (!existsSync(data))
    throw new SetupError(`There is no data folder ${data}. Give --data, or set STOWAGE_URL.`);
  try {
    return new DataFolder(data);
  } catch (error) {
    if (error instanceof FolderInUse) return undefined;
    throw error;
  }
}

async function watch<Kind extends JobKind>(
  started: Job<Kind>,
  look: () => Promise<Job<Kind>>,
): Promise<Results[Kind]> {
  const progress = new ProgressSteps();
  try {
    for (let job = started; ; job = await setTimeout(POLL_MS).then(look)) {
      if (job.result) return job.result;
      if (job.status === 'failed') throw new SetupError(`The ${job.kind} failed: ${String(job.error)}`);
      progress.update(job.progress);
    }
  } finally {
    progress.stop();
  }
}
