import type { Catalog } from '../../domain/catalog/catalog';
import { STARTER_CATALOG } from '../../domain/catalog/starter';
import { CATALOG_STREAM } from '../../log/streams';
import type { Transactor } from '../transactor';

/**
 * At start: publishes the configured catalog unless the game already has its own, or the starter if there
 * is none at all. Returns what became of the configured one.
 */
export async function seedCatalog(
  transactor: Transactor,
  configured: Catalog | undefined,
): Promise<'published' | 'differs' | 'in force'> {
  const { record, seen } = await transactor.transact({
    streams: [CATALOG_STREAM],
    provenance: { caller: 'stowage' },
    bytes: 0,
    decide: ({ scene: { catalog } }) => {
      if (!configured) return { events: catalog.version === 0 ? [catalog.next(STARTER_CATALOG, true)] : [] };
      return { events: catalog.isPlaceholder ? [catalog.next(configured)] : [] };
    },
    observe: ({ catalog }) => configured !== undefined && !catalog.equals(configured),
  });
  return record ? 'published' : seen ? 'differs' : 'in force';
}
