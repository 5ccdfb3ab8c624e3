import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { median, ROUNDS } from '../contest';
import { MAIN, OPS_SECRET, type Server } from '../servers';

/** Quick things are repeated until they have had this long. */
const AT_LEAST_MS = 300;
/** Slow things are run once. */
const ONCE_FROM_MS = 2000;
const SAMPLE_MS = 200;

/** The median time in milliseconds. `act` is told which run it is. */
export async function timeOf(act: (run: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let total = 0; times.length <= ROUNDS || total < AT_LEAST_MS;) {
    const start = performance.now();
    await act(times.length);
    const time = performance.now() - start;
    if (time >= ONCE_FROM_MS) return time;
    if (times.push(time) > 1) total += time;
  }
  return median(times.slice(1));
}

export async function ask<Body>(
  server: Pick<Server, 'url'>,
  path: string,
  body?: object,
  method = body ? 'POST' : 'GET',
): Promise<Body> {
  const headers = { authorization: `Bearer ${OPS_SECRET}`, 'content-type': 'application/json' };
  const response = await fetch(server.url + path, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  const isJson = response.headers.get('content-type')?.includes('json');
  return (await (isJson ? response.json() : response.text())) as Body;
}

export async function stowage(data: string, ...args: string[]): Promise<void> {
  const env = { ...process.env, STOWAGE_DATA: data };
  await promisify(execFile)(process.execPath, [MAIN, ...args], { env, maxBuffer: 2 ** 30 });
}

/** The most memory, in MiB, that the service and its child processes held together during `work`. Linux only. */
export async function peakMemory<Result>(
  { pid }: Server,
  work: () => Promise<Result>,
): Promise<[Result, mib: number]> {
  const residentOf = (id: string): number =>
    Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  const children = (): string[] =>
    readdirSync(`/proc/${pid}/task`).flatMap((thread) =>
      readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').split(' ').filter(Boolean),
    );
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(
      peak,
      [String(pid), ...children()].reduce((sum, id) => sum + residentOf(id), 0),
    );
  }, SAMPLE_MS);
  return [await work().finally(() => clearInterval(sampler)), Math.round(peak)];
}
