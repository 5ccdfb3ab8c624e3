import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/cleanup';
import { SECRETS } from '../support/http';
import { startService } from '../support/service';
import { blocksOf, page } from './pages';

const ROOT = join(__dirname, '../..');

/** Resolves to what went wrong, or to '' if nothing did. */
const node = (args, options) =>
  new Promise((resolve) => {
    execFile(process.execPath, args, { timeout: 100_000, ...options }, (error, stdout) =>
      resolve(error ? error.message + stdout : ''),
    );
  });

it('has examples that compile against the built client, and run as one program', async () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/stowage'), 'junction');
  writeFileSync(join(cwd, 'guide.mts'), blocksOf(page('integrating.md'), 'ts').join('\n'));
  const flags = '--strict --skipLibCheck --target es2023 --lib es2023 --module node20 --types node'.split(
    ' ',
  );
  const tsc = [
    require.resolve('typescript/bin/tsc'),
    ...flags,
    '--typeRoots',
    join(ROOT, 'node_modules/@types'),
  ];
  expect(await node([...tsc, 'guide.mts'], { cwd })).toBe('');

  const api = await startService();
  const env = { STOWAGE_URL: api.url, STOWAGE_API_KEY: SECRETS.backend };
  expect(await node(['guide.mjs'], { cwd, env })).toBe('');
  expect((await api.inventory('ada')).currencies.gold).toBe(50);
}, 120_000);
