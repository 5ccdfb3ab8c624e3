import { Gift, Snowflake } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Schemas } from '../../client';
import { goodsIn, GoodsOptions } from '../economy/goods';
import { Field, textIn } from '../ui/fields';
import { CommandDialog } from './command-dialog';
import { QuantityField, quantityIn } from './stack-dialogs';
import type { Operation } from './use-command';

function grantIn(form: FormData): Operation[] {
  const { itemId = '', currency } = goodsIn(textIn(form, 'goods'));
  const quantity = quantityIn(form);
  return [
    currency === undefined ? { op: 'add', itemId, quantity } : { op: 'credit', currency, amount: quantity },
  ];
}

export function InventoryActions({
  inventory,
  note,
}: {
  inventory: Schemas['Inventory'];
  note: string;
}): ReactNode {
  const { inventoryId, frozen } = inventory;
  const [open, setOpen] = useState<'grant' | 'freeze' | 'unfreeze'>();
  const common = { inventoryId, onClose: () => setOpen(undefined) };
  return (
    <>
      <button onClick={() => setOpen('grant')}>
        <Gift /> Grant…
      </button>
      <button onClick={() => setOpen(frozen ? 'unfreeze' : 'freeze')}>
        <Snowflake /> {frozen ? 'Unfreeze…' : 'Freeze…'}
      </button>
      {open === 'grant' && (
        <CommandDialog {...common} title={`Grant to ${inventoryId}`} action="Grant" operationsOf={grantIn}>
          <Field label="Item or currency">
            <select name="goods" required>
              <GoodsOptions />
            </select>
          </Field>
          <QuantityField suggested={1} most={Number.MAX_SAFE_INTEGER} />
        </CommandDialog>
      )}
      {open === 'freeze' && (
        <CommandDialog
          {...common}
          title={`Freeze ${inventoryId}`}
          action="Freeze"
          operationsOf={() => [{ op: open, note }]}
        >
          <p>
            The game’s commands to this inventory will be rejected until it is unfrozen. Ops can still change
            it.
          </p>
        </CommandDialog>
      )}
      {open === 'unfreeze' && (
        <CommandDialog
          {...common}
          title={`Unfreeze ${inventoryId}`}
          action="Unfreeze"
          operationsOf={() => [{ op: open, note }]}
        >
          <p>The game’s commands to this inventory will be accepted again.</p>
        </CommandDialog>
      )}
    </>
  );
}
