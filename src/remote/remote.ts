import { createBirpc, type BirpcReturn } from 'birpc';
import { fork, type Serializable } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Problem } from '../problem';
import { STOP, unpackError, type Listener } from './protocol';

type Call = (...args: never[]) => unknown;

/** A thread or a child process, whose functions can be called from here. */
export class Remote<Api extends Record<keyof Api, Call>> {
  /** Resolves with why it ended. */
  readonly ended: Promise<string>;
  private readonly rpc: BirpcReturn<Record<string, (...args: unknown[]) => unknown>, Listener>;

  private constructor(
    name: string,
    peer: EventEmitter,
    private readonly post: (message: unknown) => void,
    listener: Listener,
  ) {
    this.rpc = createBirpc(listener, { post, on: (receive) => peer.on('message', receive), timeout: -1 });
    this.ended = new Promise<string>((resolve) => {
      peer.on('error', (error: Error) => resolve(error.message));
      peer.on('exit', (code: number | null, signal?: string) =>
        resolve(signal ?? `exit code ${String(code)}`),
      );
    }).then((why) => {
      this.rpc.$close(new Problem('unavailable', `${name} has stopped (${why}). Try again.`));
      return why;
    });
  }

  static thread<Api extends Record<keyof Api, Call>>(
    name: string,
    file: string,
    listener: Listener,
  ): Remote<Api> {
    const worker = new Worker(file);
    return new Remote(name, worker, (message) => worker.postMessage(message), listener);
  }

  /** For DuckDB, whose faults end the whole process that it is in. */
  static process<Api extends Record<keyof Api, Call>>(
    name: string,
    file: string,
    listener: Listener,
  ): Remote<Api> {
    const child = fork(file, {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 2, 'ipc'],
    });
    // A message can only be lost to a child that is ending, and its end fails every open call.
    return new Remote(
      name,
      child,
      (message) => child.send(message as Serializable, () => undefined),
      listener,
    );
  }

  async call<Name extends keyof Api & string>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    try {
      return (await this.rpc.$call(name, ...args)) as Awaited<ReturnType<Api[Name]>>;
    } catch (error) {
      throw unpackError(error);
    }
  }

  /** By message: terminating a thread that is inside SQLite aborts the whole process. */
  async stop(): Promise<void> {
    this.post(STOP);
    await this.ended;
  }
}
