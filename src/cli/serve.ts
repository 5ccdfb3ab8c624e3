import { Command } from 'commander';
import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { readConfig, SETTINGS, type Settings } from '../config';
import { SetupError } from '../problem';
import { PRINTED_LINK_MINUTES } from '../sign-in-links';
import { JSON_OPTION, settingOption } from './options';
import type { News } from './serve.worker';
import { printError } from './terminal';

/**
 * Each collection of the young heap copies every request in flight, so a larger one serves more commands.
 * Only a worker's can be set without a flag on the command line.
 */
const YOUNG_HEAP_MB = 192;
/** Left to itself, V8 lets the old heap grow to four times what is in use, and the cache is most of that. */
const HEAP_GROWTH_PERCENT = 20;

export function serveCommand(): Command {
  const command = new Command('serve').description('run the service');
  for (const name of Object.keys(SETTINGS)) command.addOption(settingOption(name as keyof Settings));
  return command.option(JSON_OPTION[0], 'accepted as elsewhere; the logs are always JSON').action(serve);
}

/** The handlers stay, because a terminal and npm each pass on the same Ctrl-C. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stopping.abort(name));
  return stopping.signal;
}

export function printSignInLink(link: string): void {
  printToTerminal(`Open the console (works once, within ${PRINTED_LINK_MINUTES} minutes): ${link}`);
}

/** For what must stay out of collected logs. */
function printToTerminal(line: string): void {
  if (process.stderr.isTTY) printError(`\n${line}\n`);
}

async function serve({ json, ...settings }: Settings & { json?: boolean }): Promise<void> {
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  // Or, once the cache has filled, V8 goes on putting each loaded inventory straight into the old heap.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_HEAP_MB };
  const worker = new Worker(require.resolve('./serve.worker'), {
    workerData: readConfig(settings),
    resourceLimits,
    stdout: true,
  });
  // A log line that cannot be written, as on a full disk, is dropped. A pipe would stop for good.
  process.stdout.removeAllListeners('error').on('error', () => undefined);
  worker.stdout.on('data', (lines: Buffer) => process.stdout.write(lines));
  const signal = stopSignal();
  signal.addEventListener('abort', () => worker.postMessage(signal.reason));
  let refusal: string | undefined;
  worker.on('message', (news: News) => {
    if ('refusal' in news) ({ refusal } = news);
    else if ('signInLink' in news) printSignInLink(news.signInLink);
    else printToTerminal(`Your API key (role ops): ${news.newSecret}`);
  });
  await once(worker, 'exit');
  if (refusal !== undefined) throw new SetupError(refusal);
}
