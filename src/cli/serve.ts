import { Command } from 'commander';
import { once } from 'node:events';
import { readConfig, SETTINGS, type Settings } from '../config';
import { JSON_OPTION, settingOption } from './options';
import { printError } from './terminal';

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

async function serve({ json, ...settings }: Settings & { json?: boolean }): Promise<void> {
  const config = readConfig(settings);
  const signal = stopSignal();
  const signalled = once(signal, 'abort').then(() => signal.reason as string);

  // Loaded here so that the other commands start without the server.
  const logger = (await import('../json-logger.js')).logAsJson();
  const { Service } = await import('../service.js');
  (await import('prom-client')).collectDefaultMetrics();
  const service = await Service.start(config);
  const key = service.generatedKey;
  if (key) logger.log(`The ops key is in ${key.file}`);
  if (key?.isNew && process.stderr.isTTY) printError(`\nYour API key (role ops): ${key.secret}\n`);
  try {
    logger.log(`Listening on ${service.url}`);
    if ((await Promise.race([signalled, service.ready])) === undefined) logger.log('Ready');
    logger.log(`Stopping on ${await signalled}`);
  } finally {
    await service.stop();
  }
  logger.log('Stopped');
}
