import { Worker } from 'node:worker_threads';
import type { ProjectorSetup } from './projector.worker';

/** Runs the snapshot projection off the request thread. Answers stay exact however far it lags. */
export class Projector {
  private running: { readonly worker: Worker; readonly exited: Promise<unknown> } | undefined;

  constructor(
    private readonly setup: ProjectorSetup,
    private readonly onError: (message: string) => void,
  ) {}

  start(): void {
    const worker = new Worker(require.resolve('./projector.worker'), { workerData: this.setup });
    worker.on('message', this.onError);
    worker.on('error', (error) => this.onError(error.message));
    this.running = { worker, exited: new Promise((resolve) => worker.once('exit', resolve)) };
  }

  /** By message: terminating a thread that is inside SQLite aborts the whole process. */
  async stop(): Promise<void> {
    this.running?.worker.postMessage('stop');
    await this.running?.exited;
    this.running = undefined;
  }
}
