import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { CATALOG } from './game';

export const MAIN = join(__dirname, '../dist/main.js');
export const SECRET = randomUUID();
export const OPS_SECRET = randomUUID();

export const unique = (): string => randomUUID().slice(0, 8);

export interface Server {
  readonly url: string;
  readonly pid: number;
  stop(): Promise<void>;
}

async function launch(args: string[], env: Record<string, string> = {}): Promise<Server> {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const kill = (): boolean => child.kill();
  process.once('exit', kill);
  let url = '';
  for await (const line of createInterface({ input: child.stdout })) {
    url ||= /Listening on (http:[^"]+)/.exec(line)?.[1] ?? '';
    if (!line.includes('Ready')) continue;
    child.stdout.resume();
    const stop = async (): Promise<void> => {
      process.off('exit', kill);
      kill();
      await exited;
    };
    return { url, pid: child.pid ?? 0, stop };
  }
  throw new Error(`${args.join(' ')} did not start`);
}

const scratchFolders: string[] = [];
process.once('exit', () =>
  scratchFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true })),
);

/** Beside this file rather than in the temporary folder, which may be memory, where a flush is free. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(__dirname, 'scratch-'));
  scratchFolders.push(folder);
  return folder;
}

/** The built service on its default settings. */
export function startStowage(env: Record<string, string> = {}, data = scratchFolder()): Promise<Server> {
  const catalog = join(data, 'catalog.json');
  writeFileSync(catalog, JSON.stringify(CATALOG));
  return launch([MAIN, 'serve'], {
    STOWAGE_PORT: '0',
    STOWAGE_DATA: data,
    STOWAGE_CATALOG: catalog,
    STOWAGE_API_KEYS: `bench:backend:${SECRET},bench-ops:ops:${OPS_SECRET}`,
    ...env,
  });
}

export function eventStoreUrl(): string {
  const store = process.env.BENCH_ESDB;
  if (store) return store;
  throw new Error('Set BENCH_ESDB to the connection string of a server that can be filled with junk.');
}

export function startPeer(name: 'postgres' | 'emmett', ...args: string[]): Promise<Server> {
  return launch(['--import', 'tsx', join(__dirname, 'peers', `${name}.mts`), ...args]);
}

export async function call<Body>(
  server: Server,
  method: string,
  path: string,
  body?: unknown,
): Promise<Body> {
  const response = await fetch(`${server.url}/game/inventories/${path}`, {
    method,
    headers: {
      authorization: `Bearer ${SECRET}`,
      'content-type': 'application/json',
      'idempotency-key': randomUUID(),
    },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  if (!response.ok)
    throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as Body;
}

/** Creates inventories `<prefix>0` and up, and sends each the same commands. */
export async function seed(
  server: Server,
  prefix: string,
  count: number,
  commands: object[][],
  type = 'player',
): Promise<void> {
  const ids = Array.from({ length: count }, (_, n) => prefix + n);
  const seedOne = async (id: string): Promise<void> => {
    await call(server, 'PUT', id, { type });
    for (const operations of commands) await call(server, 'POST', `${id}/commands`, { operations });
  };
  await Readable.from(ids).forEach(seedOne, { concurrency: 16 });
}
