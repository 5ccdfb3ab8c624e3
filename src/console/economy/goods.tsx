import { memo, type ReactNode } from 'react';
import { changeAddress } from '../address';
import { useCatalog } from '../queries';
import { Options, type Choices } from '../ui/fields';

/** One or the other. */
export interface Goods {
  readonly itemId?: string;
  readonly currency?: string;
}

/** An item and a currency may have the same id, so an option's value says which it is. */
function valueOf({ itemId, currency }: Goods): string {
  return currency === undefined ? (itemId === undefined ? '' : `item:${itemId}`) : `currency:${currency}`;
}

export function goodsIn(value: string): Goods {
  return { itemId: /^item:(.*)/s.exec(value)?.[1], currency: /^currency:(.*)/s.exec(value)?.[1] };
}

/** Drawn once, since a catalog may have 50,000 items. */
export const GoodsOptions = memo(function GoodsOptions(): ReactNode {
  const { currencies = [], items = [] } = useCatalog() ?? {};
  const choicesOf = (kind: keyof Goods, all: readonly { id: string; name?: string }[]): Choices =>
    all.map(({ id, name = id }) => [valueOf({ [kind]: id }), name === id ? id : `${name} (${id})`]);
  return (
    <>
      <optgroup label="Currencies">
        <Options of={choicesOf('currency', currencies)} />
      </optgroup>
      <optgroup label="Items">
        <Options of={choicesOf('itemId', items)} />
      </optgroup>
    </>
  );
});

export function GoodsPicker({
  goods,
  isOptional = false,
}: {
  goods: Goods;
  isOptional?: boolean;
}): ReactNode {
  const catalog = useCatalog();
  const chosen = goods.currency ?? goods.itemId;
  const listed = goods.currency === undefined ? catalog?.items : catalog?.currencies;
  return (
    <select
      // A select takes its value only from options that are there when it is drawn.
      key={String(catalog !== undefined)}
      aria-label="Item or currency"
      className={isOptional && chosen !== undefined ? 'applied' : undefined}
      value={valueOf(goods)}
      onChange={(event) => changeAddress({ ...goodsIn(event.target.value) })}
    >
      {isOptional && <option value="">Any</option>}
      {chosen !== undefined && !listed?.some(({ id }) => id === chosen) && (
        <option value={valueOf(goods)}>{chosen}</option>
      )}
      <GoodsOptions />
    </select>
  );
}
