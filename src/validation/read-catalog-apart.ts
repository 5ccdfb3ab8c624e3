import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { CatalogReading, readCatalog } from './read-catalog';

type CatalogInput = Parameters<typeof readCatalog>;

const HEAP_MB = 2048;

let lastReading: Promise<unknown> = Promise.resolve();

/** In a thread with a cap on its memory, one at a time: a large YAML text takes seconds, and a gigabyte. */
export function readCatalogApart(...input: CatalogInput): Promise<CatalogReading> {
  const reading = lastReading.then(() => readInThread(input));
  lastReading = reading.then(
    () => undefined,
    () => undefined,
  );
  return reading;
}

async function readInThread(input: CatalogInput): Promise<CatalogReading> {
  const worker = new Worker(require.resolve('./read-catalog.worker'), {
    workerData: input,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  try {
    return (await once(worker, 'message'))[0] as CatalogReading;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    return { mistakes: [{ path: [], message: `takes more than ${HEAP_MB} MiB of memory to read` }] };
  }
}
