import type { Rules } from '../domain/catalog/rules';
import { malformed } from '../problem';

/** A misspelt filter must not pass for an empty result. What is retired is still known. */
export function checkGoods(rules: Rules, { itemId, currency }: { itemId?: string; currency?: string }): void {
  if (itemId !== undefined && !rules.items.has(itemId)) {
    const hint = rules.currencies.has(itemId) ? '; it is a currency, so ask with currency=' : '';
    throw malformed([{ path: ['itemId'], message: `is not an item of the catalog${hint}` }]);
  }
  if (currency !== undefined && !rules.currencies.has(currency)) {
    const hint = rules.items.has(currency) ? '; it is an item, so ask with itemId=' : '';
    throw malformed([{ path: ['currency'], message: `is not a currency of the catalog${hint}` }]);
  }
}
