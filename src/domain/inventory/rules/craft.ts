import type { Ingredient } from '../../catalog/catalog';
import { present } from '../../invariant';
import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { badQuantity, findInCatalog } from '../lookups';
import type { Craft } from '../operations';
import type { RuledInventory } from '../ruled-inventory';
import { makeItems } from './add';
import { credit, debit } from './currency';
import { whole, type Outcome } from './outcome';
import { destroyItems } from './remove';

export function craft(draft: Draft, inventory: RuledInventory, { recipeId, times = 1 }: Craft): Outcome {
  const recipe =
    badQuantity(times) ?? findInCatalog(inventory.rules.recipes, 'recipeId', recipeId, 'to make');
  if (recipe instanceof Rejection) return recipe;

  function use({ itemId, attributes, currency, ...counts }: Ingredient, isInput: boolean): Outcome {
    // A product past 2^53 is inexact, but also more than anyone can hold, so it is refused below.
    const quantity = present(counts.quantity ?? counts.amount, "an ingredient's quantity") * times;
    if (currency !== undefined) {
      return (isInput ? debit : credit)(draft, inventory, { currency, amount: quantity }, recipeId);
    }
    const items = { itemId: present(itemId, "an ingredient's item"), quantity };
    if (isInput) return destroyItems(draft, inventory, { ...items, attributes }, recipeId);
    return makeItems(draft, inventory, attributes === 'any' ? items : { ...items, attributes }, recipeId);
  }

  let stackId: string | undefined;
  for (const [at, ingredient] of [...recipe.inputs, ...recipe.outputs].entries()) {
    const outcome = use(ingredient, at < recipe.inputs.length);
    if (outcome instanceof Rejection) return outcome;
    if (draft.isTooLarge) break;
    stackId = outcome.stackId ?? stackId;
  }
  return whole(times, stackId);
}
