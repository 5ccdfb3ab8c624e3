import { setImmediate } from 'node:timers/promises';
import type { Rules } from '../../domain/catalog/rules';
import { RuledInventory } from '../../domain/inventory/ruled-inventory';
import { strainsOf, type Strain } from '../../domain/inventory/strain';
import type { History } from '../../state/history';
import type { States } from '../../state/states';

const INVENTORIES_LISTED = 100;
const STRAINS_LISTED = 20;

/** Who would newly hold something retired or above a limit. */
export interface Impact {
  checked: number;
  count: number;
  /** The first few. */
  readonly inventories: { inventoryId: string; strains: Strain[] }[];
}

export async function measureImpact(history: History, states: States, proposed: Rules): Promise<Impact> {
  const impact: Impact = { checked: 0, count: 0, inventories: [] };
  for await (const stream of history.inventoryStreams()) {
    await states.read([stream], (scene) => {
      const { state } = scene.stream(stream);
      // A publication during the scan may have brought in things that the proposal does not know.
      if (!state.exists || scene.stream(stream).catalogVersion >= proposed.version) return;
      const describe = ({ rule, id, limit }: Strain): string => JSON.stringify([rule, id, limit]);
      const after = new Map(
        [...strainsOf(new RuledInventory(state, proposed))].map((each) => [describe(each), each]),
      );
      for (const strain of strainsOf(new RuledInventory(state, scene.rules))) after.delete(describe(strain));
      impact.checked += 1;
      if (after.size > 0 && (impact.count += 1) <= INVENTORIES_LISTED) {
        impact.inventories.push({
          inventoryId: state.id,
          strains: [...after.values()].slice(0, STRAINS_LISTED),
        });
      }
    });
    await setImmediate();
  }
  return impact;
}
