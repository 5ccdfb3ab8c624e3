import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { onCleanup, scratchFolder } from '../support/cleanup';
import { spawnService } from '../support/process';
import { until } from '../support/until';

// Real faults, made with Linux's own tools. What is called `under` goes before the service's command line.

// Projections and `verify` run at a low priority, so on a busy machine they take long.
jest.setTimeout(180_000);

/** With -D the service keeps the process id that was started, and can be signalled. */
export function traced(calls, options, file = '/dev/null') {
  return ['strace', '-D', '-f', '-qq', '--seccomp-bpf', '-o', file, '-e', `trace=${calls}`, ...options];
}

export const withSlowFlush = (ms) =>
  traced('fsync,fdatasync', ['-e', `inject=fsync,fdatasync:delay_enter=${ms * 1000}`]);

/** In a user namespace with no ids mapped, even root has only the rights of a file's owner. */
export const UNPRIVILEGED = ['unshare', '--user'];

/** A tmpfs at `path`, which only processes started `under` it can see. */
export async function smallDisk(mebibytes) {
  const path = scratchFolder();
  const script = `mount -t tmpfs -o size=${mebibytes}m none "$0" && echo mounted && exec cat`;
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, path], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onCleanup(() => holder.kill());
  await once(holder.stdout, 'data');
  const fromOutside = (name) => join(`/proc/${holder.pid}/root`, path, name);
  const fill = () => {
    const tryFilling = () => appendFileSync(fromOutside('ballast'), Buffer.alloc((mebibytes + 1) * 2 ** 20));
    expect(tryFilling).toThrow('ENOSPC');
  };
  return {
    path,
    under: ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'],
    fromOutside,
    fill,
    free: () => rmSync(fromOutside('ballast')),
  };
}

/** Writes in place, so that a process which has the file open sees it. */
export function overwrite(file, at, bytes) {
  const descriptor = openSync(file, 'r+');
  writeSync(descriptor, bytes, 0, bytes.length, at);
  closeSync(descriptor);
}

/** Every copy of a text, since a file may still hold old ones. */
export function replaceInFile(file, text, other) {
  const bytes = readFileSync(file);
  expect(bytes.includes(text)).toBe(true);
  for (let at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text, at + 1))
    overwrite(file, at, Buffer.from(other));
}

/** It must end with 1 and one line that says why. */
export async function expectRefusedStart(data, message, under = []) {
  const { ended, child, kill } = spawnService({ STOWAGE_DATA: data }, [], under);
  child.stdout.on('data', (lines) => lines.includes('"Ready"') && kill());
  const { code, stderr } = await ended;
  expect({ code, lines: stderr.trim().split('\n') }).toEqual({
    code: 1,
    lines: [expect.stringMatching(message)],
  });
}

export async function untilLogged({ output }, message) {
  const deadline = performance.now() + 60_000;
  await until(() => message.test(output.stdout) || performance.now() > deadline);
  expect(output.stdout).toMatch(message);
}

export const untilReady = (api) => until(async () => (await api.get('/health/ready')).status === 200);

/** The most memory that a process has had, in MiB. */
export function peakMemoryOf({ pid }) {
  return Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024);
}
