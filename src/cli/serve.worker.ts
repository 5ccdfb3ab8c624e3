import 'reflect-metadata';
import { once } from 'node:events';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { collectDefaultMetrics } from 'prom-client';
import type { Config } from '../config';
import { logAsJson } from '../json-logger';
import { SetupError } from '../problem';
import { Service } from '../service';

// The request thread. The process's first thread only passes on signals and output.

export type News =
  { readonly newSecret: string } | { readonly signInLink: string } | { readonly refusal: string };

const port = parentPort as MessagePort;

async function serve(): Promise<void> {
  const signalled = once(port, 'message').then(([name]) => name as string);
  const logger = logAsJson();
  collectDefaultMetrics();
  const service = await Service.start(workerData as Config);
  const key = service.generatedKey;
  if (key) logger.log(`The ops key is in ${key.file}`);
  if (key?.isNew) port.postMessage({ newSecret: key.secret } satisfies News);
  try {
    logger.log(`Listening on ${service.url}`);
    logger.log(`The console is at ${service.url}/console. To sign in, open ${service.signInLinks.fileLink}`);
    if ((await Promise.race([signalled, service.ready])) === undefined) {
      logger.log('Ready');
      port.postMessage({ signInLink: service.signInLinks.printableLink() } satisfies News);
    }
    logger.log(`Stopping on ${await signalled}`);
  } finally {
    await service.stop();
  }
  logger.log('Stopped');
}

void serve()
  .catch((error: unknown) => {
    if (!(error instanceof SetupError)) throw error;
    port.postMessage({ refusal: error.message } satisfies News);
  })
  // Ends this thread alone, which a handshake with a silent EventStoreDB would keep alive.
  .then(() => process.exit());
