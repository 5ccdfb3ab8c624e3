import { rmSync } from 'node:fs';

/** For what a query spills, and exports on their way out. */
export function scratchOf(file: string): string {
  return `${file}.tmp`;
}

export function removeTelemetry(file: string): void {
  for (const each of [`${file}.wal`, scratchOf(file), file]) rmSync(each, { recursive: true, force: true });
}

/** What `verify` compares the file with. */
export function replicaOf(file: string): string {
  return `${file}.check`;
}
