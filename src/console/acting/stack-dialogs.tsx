import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Schemas } from '../../client';
import { point } from '../format';
import { nullIfMissing, useCatalog } from '../queries';
import { useSession } from '../session/session';
import { asChoices, Field, Options, textIn } from '../ui/fields';
import { Answer, Notice } from '../ui/states';
import { CommandDialog } from './command-dialog';
import { randomId, type Operation } from './use-command';

interface StackDialogProps {
  readonly inventory: Schemas['Inventory'];
  readonly stack: Schemas['Stack'];
  readonly onClose: () => void;
}

export function QuantityField({ suggested, most }: { suggested: number; most: number }): ReactNode {
  return (
    <Field label="How many">
      <input name="quantity" type="number" required min={1} max={most} defaultValue={suggested} />
    </Field>
  );
}

export function quantityIn(form: FormData): number {
  return Number(textIn(form, 'quantity'));
}

export function SplitDialog({
  inventory,
  stack,
  to,
  onClose,
}: StackDialogProps & { to?: Schemas['Place'] }): ReactNode {
  return (
    <CommandDialog
      title={`Split ${stack.displayName}`}
      action="Split"
      inventoryId={inventory.inventoryId}
      operationsOf={(form) => [{ op: 'split', stackId: stack.id, quantity: quantityIn(form), to }]}
      onClose={onClose}
    >
      <QuantityField suggested={Math.floor(stack.quantity / 2)} most={stack.quantity - 1} />
    </CommandDialog>
  );
}

/** The ground is a new inventory of a shared type, where the inventory stands or else its owner does. */
export function GroundDialog({ inventory, stack, onClose }: StackDialogProps): ReactNode {
  const { stowage } = useSession();
  const [pileId] = useState(() => `dropped-${randomId()}`);
  const types = (useCatalog()?.inventoryTypes ?? []).filter(({ shared }) => shared).map(({ id }) => id);
  const spot = useQuery({
    queryKey: ['spot', pileId],
    queryFn: async ({ signal }) => {
      const { position, zone, owner } = inventory;
      if (position) return { position, zone };
      return stowage.call('getPosition', { id: owner }, { signal }).catch(nullIfMissing);
    },
    // A request that is repeated must be the same, wherever the player has walked since.
    staleTime: 'static',
  });
  const operationsOf = (form: FormData): Operation[] => [
    {
      op: 'create',
      inventoryId: pileId,
      type: textIn(form, 'type'),
      position: spot.data?.position,
      zone: spot.data?.zone,
    },
    { op: 'transfer', stackId: stack.id, quantity: quantityIn(form), toInventoryId: pileId },
  ];
  return (
    <CommandDialog
      title={`Drop ${stack.displayName} on the ground`}
      action="Drop"
      inventoryId={inventory.inventoryId}
      operationsOf={operationsOf}
      isBlocked={types.length === 0 || !spot.data}
      onClose={onClose}
    >
      <QuantityField suggested={stack.quantity} most={stack.quantity} />
      {types.length === 0 ? (
        <Notice tone="warn">The catalog has no shared inventory type to make a pile of.</Notice>
      ) : (
        <Field label="Type of the pile">
          <select name="type" defaultValue={types.find((type) => type === 'ground')}>
            <Options of={asChoices(types)} />
          </select>
        </Field>
      )}
      <Answer to={spot}>
        {(found) =>
          found ? (
            <p className="muted">
              It lands at {point(found.position)} in {found.zone}, where anyone in reach can take it.
            </p>
          ) : (
            <Notice tone="warn">
              Neither this inventory nor its owner has a position, so there is no ground.
            </Notice>
          )
        }
      </Answer>
    </CommandDialog>
  );
}
