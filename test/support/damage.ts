import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, credit, debit } from '../api/helpers';
import { scratchFolder } from './cleanup';
import { playEveryEvent } from './every-event';
import { caughtUp } from './maintenance';

/** Every type of event, and a row in every table of both projections. */
export async function playRichHistory() {
  const api = await playEveryEvent();
  await api.command('bob', { actor: 'ada', operations: [debit(999)] });
  await accepted(api.command('cy', Array(120).fill(credit(1)), { key: 'wages' }));
  await caughtUp(api);
  return api;
}

export function copyOf(data) {
  const copy = scratchFolder();
  cpSync(data, copy, { recursive: true });
  return copy;
}

// In a process of their own, since the drivers hold a file's locks until they are collected.
const SCRIPTS = {
  sqlite: `const database = new (require('@photostructure/sqlite').DatabaseSync)(file);
    database.function('log_checksum', require('../../dist/log/sqlite/schema').checksumOf);
    const { sealOf } = require('../../dist/sealed-rows');
    database.function('row_checksum', { varargs: true }, (...values) => sealOf(values));
    database.exec(sql + '; PRAGMA wal_checkpoint(TRUNCATE)')`,
  duckdb: `require('@duckdb/node-api').DuckDBInstance.create(file).then(async (instance) =>
    (await instance.connect()).run(sql + '; CHECKPOINT'))`,
};

/** Runs SQL on a file of a data folder on which no service runs. With `log_checksum` and `row_checksum` it can plant what a bug would write. */
export function plant(data, name, ...statements) {
  const script = `const [, file, sql] = process.argv; ${SCRIPTS[name.split('.').at(-1)]}`;
  execFileSync(process.execPath, ['-e', script, join(data, name), statements.join('; ')], { cwd: __dirname });
}
