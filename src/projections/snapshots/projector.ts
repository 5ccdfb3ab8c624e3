import { Worker } from 'node:worker_threads';
import type { ProjectorSetup } from './projector.worker';

/** Runs the snapshot projection off the request thread. Answers stay exact however far it lags. */
export class Projector {
  private readonly worker: Worker;
  private readonly exited: Promise<void>;

  constructor(setup: ProjectorSetup, onError: (message: string) => void) {
    this.worker = new Worker(require.resolve('./projector.worker'), { workerData: setup });
    this.worker.on('message', onError);
    this.worker.on('error', (error) => onError(error.message));
    this.exited = new Promise((resolve) => this.worker.once('exit', () => resolve()));
  }

  /** By message: terminating a thread that is inside SQLite aborts the whole process. */
  stop(): Promise<void> {
    this.worker.postMessage('stop');
    return this.exited;
  }
}
