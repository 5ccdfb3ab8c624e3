import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { CATALOG, ITEMS } from '../game';
import { stowage } from '../history/measure';
import { scratchFolder, startStowage } from '../servers';

const SCALES = [1, 10];
const ITEMS_IN_CATALOG = 5000;
const PLAYERS_IMPORTED = 2000;

function catalogOf(items: number): object {
  const extra = (_: unknown, n: number): object => ({
    id: `extra${n}`,
    name: `Extra ${n}`,
    stackMax: 20,
    weight: 0.5,
  });
  return {
    ...CATALOG,
    items: [...CATALOG.items, ...Array.from({ length: items - CATALOG.items.length }, extra)],
  };
}

function savesOf(players: number): string {
  const save = {
    items: Object.fromEntries(ITEMS.slice(0, 4).map((id) => [id, 7])),
    currencies: { gold: 100 },
  };
  const line = (_: unknown, n: number): string =>
    JSON.stringify({ inventoryId: `p${n}`, type: 'player', save });
  return Array.from({ length: players }, line).join('\n');
}

/** Each on a service of its own, since a second run would find nothing to do. */
async function timeOn(name: string, text: string, ...command: string[]): Promise<string> {
  const data = scratchFolder();
  const [server, file] = [await startStowage({}, data), join(data, name)];
  writeFileSync(file, text);
  const start = performance.now();
  await stowage(data, ...command, file);
  const seconds = (performance.now() - start) / 1000;
  await server.stop();
  return `${seconds.toFixed(1)} s`;
}

/** The commands that read a file which a user wrote. */
export async function files(): Promise<void> {
  console.log(
    `\nCatalogs of ${ITEMS_IN_CATALOG} items and imports of ${PLAYERS_IMPORTED} players, and ten times that`,
  );
  const row = async (title: string, time: (scale: number) => Promise<string>): Promise<void> => {
    const cells = [];
    for (const scale of SCALES) cells.push((await time(scale)).padStart(8));
    console.log(`  ${title.padEnd(24)}${cells.join('')}`);
  };
  for (const [format, write] of Object.entries({ json: JSON.stringify, yaml: stringify })) {
    for (const verb of ['check', 'publish']) {
      await row(`catalog ${verb}, ${format}`, (scale) =>
        timeOn(`new.${format}`, write(catalogOf(scale * ITEMS_IN_CATALOG)), 'catalog', verb),
      );
    }
  }
  await row('import', (scale) => timeOn('saves.ndjson', savesOf(scale * PLAYERS_IMPORTED), 'import'));
}
