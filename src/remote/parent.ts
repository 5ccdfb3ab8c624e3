import { createBirpc } from 'birpc';
import type { EventEmitter } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { packError, STOP, type Listener } from './protocol';

const STOP_PATIENCE_MS = 5000;

/** The other end of a `Remote`: answers its calls, and ends when it says so or is gone. */
export function serveParent(api: object, close: () => Promise<void>): Required<Listener> {
  // Commands come first. Only on Linux has a thread a priority of its own.
  if (!parentPort || process.platform === 'linux') {
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  }
  let closing: Promise<unknown> | undefined;
  // `exit` ends a thread alone. gRPC never gives up a handshake with a silent server, which would keep it alive.
  const end = (): void => void (closing ??= close().finally(() => process.exit()));
  const parent: { on(event: 'message', receive: (message: unknown) => void): unknown } =
    parentPort ?? asChild(end);

  return createBirpc<Required<Listener>, object>(api, {
    post: (message: unknown) => {
      if (parentPort) parentPort.postMessage(message);
      else process.send?.(message, () => undefined);
    },
    on: (receive) => parent.on('message', (message) => (message === STOP ? end() : receive(message))),
    eventNames: ['warn', 'damaged', 'outdated', 'progress'],
    resolver:
      (_name, answer) =>
      async (...args: unknown[]) => {
        try {
          return await answer(...args);
        } catch (error) {
          throw packError(error);
        }
      },
  });
}

function asChild(end: () => void): EventEmitter {
  // A terminal signals the whole group. The parent stops its parts in order.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
  const endSoon = (): void => {
    setTimeout(() => process.kill(process.pid, 'SIGKILL'), STOP_PATIENCE_MS);
    end();
  };
  return process.on('disconnect', endSoon).on('message', (message) => {
    if (message === STOP) endSoon();
  });
}
