import { useState, type ReactNode } from 'react';
import { RefusalNotice } from '../acting/command-dialog';
import { GroundDialog, SplitDialog } from '../acting/stack-dialogs';
import { useCommand, type Operation } from '../acting/use-command';
import type { Schemas } from '../../client';
import { useCatalog } from '../queries';
import { CloseButton } from '../ui/layout';
import { slotKey, type Contents, type Hands, type Inventory, type Slot, type Stack } from './board';
import { operationFor, placeFor } from './gestures';

const CALLOUT = { width: 320, room: 140, gap: 8 };

interface Question {
  readonly about: 'split' | 'drop';
  readonly stack: Stack;
  readonly to?: Schemas['Place'];
}

/** Under a slot, or over it where the screen ends. */
function besideSlot(key: string): { left: number; top?: number; bottom?: number } {
  const box = document.querySelector(`[data-slot="${CSS.escape(key)}"]`)?.getBoundingClientRect();
  const { left, top, bottom } = box ?? new DOMRect(innerWidth / 3, innerHeight / 2);
  const fitsUnder = bottom + CALLOUT.room < innerHeight;
  return {
    left: Math.min(left, innerWidth - CALLOUT.width - CALLOUT.gap),
    ...(fitsUnder ? { top: bottom + CALLOUT.gap } : { bottom: innerHeight - top + CALLOUT.gap }),
  };
}

/** Turns gestures into commands. `overlay` has the question that one needs answered, or the reason it was refused. */
export function useHands(inventory: Inventory, contents: Contents): { hands: Hands; overlay: ReactNode } {
  const catalog = useCatalog();
  const command = useCommand(inventory.inventoryId);
  const [held, setHeld] = useState<Stack>();
  const [question, setQuestion] = useState<Question>();
  const [target, setTarget] = useState<{ key: string; style: ReturnType<typeof besideSlot> }>();

  const send = (operation: Operation, slot: Slot): void => {
    setTarget({ key: slotKey(slot), style: besideSlot(slotKey(slot)) });
    command.send([operation]);
  };
  const hands: Hands = {
    held,
    refusedAt: command.refusal && target?.key,
    pickUp: (stack) => {
      if (!command.isPending) command.reset();
      setHeld(stack);
    },
    putDown: (stack, slot, isSplit) => {
      setHeld(undefined);
      if (contents.at(slot)?.id === stack.id) return;
      const item = catalog?.items.find(({ id }) => id === stack.itemId);
      if (isSplit && stack.quantity > 1) setQuestion({ about: 'split', stack, to: placeFor(contents, slot) });
      else send(operationFor(contents, stack, slot, item), slot);
    },
    split: (stack) => setQuestion({ about: 'split', stack }),
    drop: (stack) => {
      setHeld(undefined);
      setQuestion({ about: 'drop', stack });
    },
    toggleEquipped: (stack) =>
      send({ op: stack.slotName === undefined ? 'equip' : 'unequip', stackId: stack.id }, stack),
  };

  const asked = question && { inventory, stack: question.stack, onClose: () => setQuestion(undefined) };
  const overlay = (
    <>
      {asked &&
        (question.about === 'split' ? (
          <SplitDialog {...asked} to={question.to} />
        ) : (
          <GroundDialog {...asked} />
        ))}
      {command.refusal && (
        <div className="callout" style={{ width: CALLOUT.width, ...target?.style }}>
          <RefusalNotice of={command.refusal} />
          <CloseButton onClick={command.reset} />
        </div>
      )}
    </>
  );
  return { hands, overlay };
}
