import { Coins, Weight } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted, number } from '../format';
import { useCall } from '../queries';
import { Amount } from '../ui/facts';
import { useBoard, type Container, type Inventory } from './board';

export function Fullness({
  of: { totalItems, maxItems, totalWeight, maxWeight },
}: {
  of: Container;
}): ReactNode {
  return (
    <span className="fullness muted">
      {maxItems === undefined
        ? counted(totalItems, 'stack')
        : `${number(totalItems)} of ${counted(maxItems, 'stack')}`}
      {maxWeight !== undefined && ` · weight ${number(totalWeight)} of ${number(maxWeight)}`}
    </span>
  );
}

/** Currencies and weight, by the catalog that the inventory was read under. */
export function Purse({ inventory }: { inventory: Inventory }): ReactNode {
  const { currencies, weight, overweight, type, catalogVersion } = inventory;
  const { marks } = useBoard();
  const catalog = useCall('getCatalog', { version: catalogVersion }, { keepsLast: true, staleTime: 'static' })
    .data?.catalog;
  const limit = catalog?.inventoryTypes?.find(({ id }) => id === type)?.carryWeight ?? undefined;
  const balances = new Map(Object.entries(currencies));
  const held = [...new Set([...balances.keys(), ...marks.currencies.keys()])];
  return (
    <div className="purse">
      <ul aria-label="Currencies">
        {held.map((currency) => {
          const change = marks.currencies.get(currency);
          return (
            <li key={currency}>
              <Coins /> <b>{number(balances.get(currency) ?? 0)}</b>{' '}
              {catalog?.currencies?.find(({ id }) => id === currency)?.name ?? currency}
              {change ? <Amount of={change} /> : null}
            </li>
          );
        })}
        {held.length === 0 && <li className="muted">No currency</li>}
      </ul>
      <span className={`weight ${overweight ? 'bad' : ''}`}>
        <Weight />
        <span>
          {overweight ? 'Overweight' : 'Weight'} <b>{number(weight)}</b>
          {limit !== undefined && ` of ${number(limit)}`}
        </span>
        {limit !== undefined && (
          <span className="meter">
            <i style={{ width: `${Math.min(100, (100 * weight) / limit)}%` }} />
          </span>
        )}
      </span>
    </div>
  );
}
