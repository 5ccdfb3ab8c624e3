import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { newSecret, secretFault } from './api-keys';
import { messageOf, SetupError } from './problem';
import { openDatabase, type Database } from './sqlite';

const SQLITE_BUSY = 5;
const CONTACT_FILE = 'service.json';
const SIGN_IN_PAGE = 'console.html';

/** How the CLI on the same machine reaches a running service. */
export interface Contact {
  readonly url: string;
  readonly secret: string;
}

export function readContact(folder: string): Contact | undefined {
  const file = join(folder, CONTACT_FILE);
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Contact) : undefined;
}

export function logFileIn(folder: string): string {
  return join(folder, 'log.sqlite');
}

export class FolderInUse extends SetupError {}

/** The files of one instance, held by one process at a time. */
export class DataFolder {
  readonly logFile: string;
  readonly snapshotFile: string;
  readonly telemetryFile: string;
  readonly keyFile: string;
  private readonly lock: Database;

  constructor(readonly path: string) {
    this.logFile = logFileIn(path);
    this.snapshotFile = join(path, 'snapshots.sqlite');
    this.telemetryFile = join(path, 'telemetry.duckdb');
    this.keyFile = join(path, 'api-key');
    try {
      mkdirSync(path, { recursive: true, mode: 0o700 });
      // SQLite would open a file that it may not write, and fail at the first command.
      for (const each of [path, this.logFile, this.snapshotFile, this.telemetryFile])
        if (existsSync(each)) accessSync(each, constants.W_OK);
      // The operating system frees SQLite's lock however the process ends, so none is ever left stale.
      this.lock = openDatabase(join(path, 'lock'), 'PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE', 0);
    } catch (error) {
      const isHeld = (error as { errcode?: number }).errcode === SQLITE_BUSY;
      const why = isHeld ? 'it is in use by another Stowage process' : messageOf(error);
      throw new (isHeld ? FolderInUse : SetupError)(`Cannot use the data folder ${path}: ${why}.`, {
        cause: error,
      });
    }
  }

  /** The secret of the generated ops key, made on first use. */
  generatedKey(): { secret: string; isNew: boolean } {
    const isNew = !existsSync(this.keyFile);
    if (isNew) writePrivately(this.keyFile, `${newSecret()}\n`);
    const secret = readFileSync(this.keyFile, 'utf8').trim();
    const fault = secretFault(secret);
    if (fault) throw new SetupError(`${this.keyFile} ${fault}. Delete it to get a new key.`);
    return { secret, isNew };
  }

  announce(contact: Contact): void {
    writePrivately(join(this.path, CONTACT_FILE), JSON.stringify(contact));
  }

  get signInPageUrl(): string {
    return pathToFileURL(join(this.path, SIGN_IN_PAGE)).href;
  }

  writeSignInPage(html: string): void {
    writePrivately(join(this.path, SIGN_IN_PAGE), html);
  }

  release(): void {
    try {
      for (const name of [CONTACT_FILE, SIGN_IN_PAGE]) rmSync(join(this.path, name), { force: true });
    } catch {
      // In a folder that has become read-only, they stay as they do after a crash.
    }
    this.lock.close();
  }
}

/** Through a rename, so that a crash never leaves half a file. */
function writePrivately(file: string, content: string): void {
  writeFileSync(`${file}.new`, content, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}
