import { Command } from 'commander';
import { BadCatalogFile, readCatalogFile } from '../catalog-file';
import type { Schemas } from '../client';
import type { Publication } from '../commands/catalog/publish-catalog';
import type { Catalog } from '../domain/catalog/catalog';
import { unusedSlotKinds } from '../domain/catalog/mistakes';
import type { Retirement } from '../domain/catalog/retirement';
import type { Strain } from '../domain/inventory/strain';
import { formatPath } from '../domain/mistake';
import { wholeNumber } from './filters';
import { connect, JSON_OPTION, problemIn, withConnectionOptions, type ConnectionOptions } from './options';
import { print, printError, printJson } from './terminal';

interface PublishOptions extends ConnectionOptions {
  readonly retire?: boolean;
  readonly dryRun?: boolean;
  readonly ifVersion?: number;
  readonly json?: boolean;
}

export function catalogCommand(): Command {
  const catalog = new Command('catalog').description("check or publish the game's rules");
  catalog
    .command('check')
    .description('find every mistake in a catalog; needs no service')
    .argument('<file>', 'YAML or JSON')
    .option(...JSON_OPTION)
    .action(check);
  withConnectionOptions(catalog.command('publish'))
    .description('publish a catalog as the next version')
    .argument('<file>', 'YAML or JSON')
    .option('--retire', 'confirm that what it drops is to be retired')
    .option('--dry-run', 'report who would be affected, and publish nothing')
    .option('--if-version <version>', 'publish only over this version', wholeNumber)
    .option(...JSON_OPTION)
    .action(publish);
  return catalog;
}

/** With --json, a catalog's mistakes are the result: they are printed here, and there is no catalog. */
async function readOrReport(file: string, json = false): Promise<Catalog | undefined> {
  try {
    const catalog = await readCatalogFile(file);
    for (const kind of unusedSlotKinds(catalog))
      printError(`Warning: a container accepts or forbids "${kind}", and no item has that slotKind.`);
    return catalog;
  } catch (error) {
    if (!json || !(error instanceof BadCatalogFile)) throw error;
    printJson({
      valid: false,
      errors: error.mistakes.map((each) => ({ ...each, path: formatPath(each.path) })),
    });
    process.exitCode = 1;
    return undefined;
  }
}

async function check(file: string, { json }: { json?: boolean }): Promise<void> {
  const catalog = await readOrReport(file, json);
  if (!catalog) return;
  const { items, currencies = [], inventoryTypes, recipes = [] } = catalog;
  const lists = Object.entries({ items, currencies, inventoryTypes, recipes });
  const counts = lists.map(([name, { length }]) => [name, length] as const);
  if (json) printJson({ valid: true, ...Object.fromEntries(counts) });
  else print(`${file} is valid (${counts.map(([name, count]) => `${name}: ${count}`).join(', ')}).`);
}

async function publish(file: string, options: PublishOptions): Promise<void> {
  const { retire, dryRun, ifVersion, json } = options;
  const body = await readOrReport(file, json);
  if (!body) return;
  const headers = ifVersion === undefined ? undefined : { 'if-match': String(ifVersion) };
  const answer = await connect(options)
    .call('publishCatalog', { retire, dryRun, body: body as Schemas['Catalog'] }, { headers })
    .catch(problemIn);
  if ('status' in answer) process.exitCode = 1;

  if (json) printJson(answer);
  else if (!('status' in answer)) print(...describePublication(answer, dryRun));
  else if (!answer.retired) printError(answer.detail);
  else {
    const advice = 'Nothing was published. --dry-run shows who is affected; --retire confirms.';
    printError(['The catalog drops:', ...answer.retired.map(describeRetirement), advice].join('\n'));
  }
}

function describePublication({ version, changed, retired, affected }: Publication, dryRun = false): string[] {
  if (!changed) return [`Version ${version} is already this catalog.`];
  const lines = [`${dryRun ? 'Would publish' : 'Published'} version ${version}.`];
  if (retired.length > 0)
    lines.push(dryRun ? 'Would retire:' : 'Retired:', ...retired.map(describeRetirement));
  if (!affected) return lines;
  const { count, checked, inventories } = affected;
  lines.push(`${count} of ${checked} inventories would be affected. They keep everything that they hold.`);
  for (const { inventoryId, strains } of inventories) {
    lines.push(`  ${inventoryId}: ${strains.map(describeStrain).join('; ')}`);
  }
  return count > inventories.length ? [...lines, `  and ${count - inventories.length} more`] : lines;
}

function describeRetirement({ kind, id, of }: Retirement): string {
  return `  ${kind} ${id}${of === undefined ? '' : ` of ${of}`}`;
}

function describeStrain({ rule, id, held, limit }: Strain): string {
  if (rule === 'retired') return `${id} is retired`;
  return limit === undefined ? `${id} breaks ${rule}` : `${id} is at ${String(held)}, above ${rule} ${limit}`;
}
