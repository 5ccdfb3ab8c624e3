import { DuckDBInstance } from '@duckdb/node-api';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { STARTER_CATALOG } from '../../src/domain/catalog/starter';
import { onCleanup, scratchFolder } from '../support/cleanup';
import { SECRETS } from '../support/http';
import { blocksOf, page } from './pages';
import { startSmallGame } from './small-game';

const MAIN = join(__dirname, '../../dist/main.js');
const API_FUNCTION = /^api\(\).*/m.exec(blocksOf(page('analysts.md'), 'sh')[0])[0];

/** Runs a line as a reader would. One that never ends by itself is stopped once it has printed `enough`. */
async function type(line, { cwd, url, role }, enough) {
  const script = `${API_FUNCTION}\nstowage() { exec "$NODE" "$MAIN" "$@"; }\n${line}`;
  const env = {
    PATH: process.env.PATH,
    NODE: process.execPath,
    MAIN,
    STOWAGE_URL: url,
    STOWAGE_API_KEY: SECRETS[role],
  };
  const child = spawn('bash', ['-c', script], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  onCleanup(() => child.kill());
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      printed += text;
      if (enough !== undefined && printed.length >= enough.length) child.kill();
    });
  }
  await once(child, 'close');
  return printed;
}

/** A command goes on over indented lines. In what it prints, "… " stands for a number. */
async function checkExample(example, shell) {
  const [, line, shown] = /^(.*(?:\n {4}.*)*)\n([^]*)$/.exec(example);
  const printed = await type(line, shell, line.includes('--follow') ? shown : undefined);
  if (line.startsWith('api ')) {
    expect({ line, answer: JSON.parse(printed) }).toMatchObject({ line, answer: JSON.parse(shown) });
    return;
  }
  const pattern = shown.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('… ', '\\d+ ');
  expect(`${line}\n${printed}`).toMatch(new RegExp(`\n${pattern}$`));
}

/** A YAML block is a change to game.yaml, which starts as the starter catalog. */
function amended(catalog, { items = [], movement = {} }) {
  return {
    ...catalog,
    items: catalog.items.map((item) => items.find(({ id }) => id === item.id) ?? item),
    movement: { ...catalog.movement, ...movement },
  };
}

async function follow(name, role) {
  const { api, runAgain } = await startSmallGame();
  const shell = { cwd: scratchFolder(), url: api.url, role };
  let catalog = STARTER_CATALOG;
  let examples = 0;
  for (const [, language, block] of page(name).matchAll(/^```(console|yaml)\n(.*?)^```/gms)) {
    if (language === 'yaml') {
      catalog = amended(catalog, parse(block));
      writeFileSync(join(shell.cwd, 'game.yaml'), stringify(catalog));
      continue;
    }
    for (const example of block.split(/^\$ /m).slice(1)) {
      await checkExample(example, shell);
      if (example.includes('Published version')) await runAgain();
      examples += 1;
    }
  }
  expect(examples).toBe(page(name).match(/^\$ /gm).length);
  return { api, folder: shell.cwd };
}

it('gets what analysts.md shows with an analyst key, and its SQL reads the export', async () => {
  const { folder } = await follow('analysts.md', 'analyst');
  const database = await DuckDBInstance.create(':memory:');
  onCleanup(() => database.closeSync());
  const connection = await database.connect();
  const query = blocksOf(page('analysts.md'), 'sql')[0].replace("'ledger-", `'${join(folder, 'ledger-')}`);
  expect((await connection.runAndReadAll(query)).getRowsJson()).toEqual([
    ['quest', '1500'],
    ['signup', '200'],
    ['shop', '-5'],
    ['craft', '-10'],
  ]);
});

it('gets what investigating.md shows, which leaves one rightful reward', async () => {
  const { api } = await follow('investigating.md', 'ops');
  expect(await api.inventory('eve')).toMatchObject({
    currencies: { gold: 500 },
    stacks: [{ itemId: 'iron_sword' }],
  });
  expect((await api.inventory('mule')).stacks).toEqual([]);
}, 120_000);
