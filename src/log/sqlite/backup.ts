import { backup } from '@photostructure/sqlite';
import { open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { openDatabase, removeDatabase } from '../../sqlite';
import { logFileFaults } from './inspect';
import { checkBeforeOpening, checkFormat, countCommits } from './schema';

const PAGES_PER_STEP = 4096;

/** Copies the log as it is at one moment, while a service goes on writing to it. Returns the number of commits. */
export async function copyLogFile(
  from: string,
  to: string,
  onProgress: (done: number, total: number) => void,
): Promise<number> {
  const partial = `${to}.part`;
  checkBeforeOpening(from);
  const source = openDatabase(from, 'PRAGMA query_only = ON; BEGIN');
  try {
    // Inside one transaction, or each commit would make the copy start again.
    checkFormat(source);
    const commits = countCommits(source);
    removeDatabase(partial);
    await (await open(partial, 'wx', 0o600)).close();
    await backup(source, partial, {
      rate: PAGES_PER_STEP,
      progress: ({ totalPages, remainingPages }) => onProgress(totalPages - remainingPages, totalPages),
    });
    checkCopy(partial);
    await flush(partial, 'r+');
    await rename(partial, to);
    // Windows cannot flush a folder, and need not.
    if (process.platform !== 'win32') await flush(dirname(to), 'r');
    return commits;
  } finally {
    source.exec('ROLLBACK');
    source.close();
    removeDatabase(partial);
  }
}

/** Also makes it one plain file, which can be read without leaving others beside it. */
function checkCopy(file: string): void {
  openDatabase(file, 'PRAGMA journal_mode = DELETE').close();
  const [fault] = logFileFaults(file);
  if (fault !== undefined) throw new Error(`it is damaged: ${fault}`);
}

async function flush(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}
