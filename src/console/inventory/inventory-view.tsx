import { useMemo, useState, type ReactNode } from 'react';
import { useCatalog } from '../queries';
import { StackLink, Values } from '../ui/facts';
import { CloseButton } from '../ui/layout';
import { Art } from './art';
import { BagWindow } from './bag-window';
import { BoardContext, Contents, useBoard, type Board, type Inventory, type Stack } from './board';
import { DragArea, Ground } from './drag-area';
import { Fullness, Purse } from './gauges';
import './inventory.css';
import { NO_MARKS, type Marks } from './marks';
import { SlotGrid } from './slot-grid';
import { useHands } from './use-hands';

interface InventoryViewProps {
  readonly inventory: Inventory;
  readonly marks?: Marks;
  readonly isEditable?: boolean;
  readonly openBags: readonly string[];
  readonly onOpenBags: (ids: string[]) => void;
}

/** An inventory as its player would see it. */
export function InventoryView(props: InventoryViewProps): ReactNode {
  const { inventory, marks = NO_MARKS, isEditable = false, openBags, onOpenBags } = props;
  const contents = useMemo(() => new Contents(inventory), [inventory]);
  const [selectedId, setSelectedId] = useState<string>();
  const { hands, overlay } = useHands(inventory, contents);
  const changedBags = useMemo(() => {
    const changed = new Set([...marks.slots.values()].map(({ container }) => container));
    return new Set(
      [...changed].flatMap((container) => [...contents.bagsAround(container)].map(({ id }) => id)),
    );
  }, [marks, contents]);

  const toggleBag = (id: string): void =>
    onOpenBags(openBags.includes(id) ? openBags.filter((open) => open !== id) : [...openBags, id]);
  const board: Board = {
    contents,
    marks,
    changedBags,
    selected: selectedId === undefined ? undefined : contents.stacks.get(selectedId),
    choose: (stack) => {
      setSelectedId(stack?.id);
      if (stack && contents.isBag(stack)) toggleBag(stack.id);
    },
    hands: isEditable ? hands : undefined,
  };
  const equipmentFirst = contents.roots.toSorted((a, b) => +Array.isArray(b.slots) - +Array.isArray(a.slots));

  return (
    <BoardContext value={board}>
      <DragArea>
        <div
          className="inventory"
          onKeyDownCapture={(event) => {
            if (event.key !== 'Escape' || (hands.held ?? hands.refusedAt) === undefined) return;
            hands.pickUp(undefined);
            event.stopPropagation();
          }}
        >
          <div className="containers">
            <Purse inventory={inventory} />
            {equipmentFirst.map((container) => (
              <section key={container.id}>
                <header>
                  <h3>{container.id}</h3>
                  {container.retired && <span className="badge warn">retired</span>}
                  <Fullness of={container} />
                </header>
                <SlotGrid container={container} label={container.id} mostRows={4} />
              </section>
            ))}
            <div>
              {openBags.map((id, order) => {
                const [bag, container] = [contents.stacks.get(id), contents.containers.get(id)];
                return (
                  bag &&
                  container && (
                    <BagWindow key={id} {...{ bag, container, order }} onClose={() => toggleBag(id)} />
                  )
                );
              })}
            </div>
          </div>
          {board.selected && <StackDetails stack={board.selected} />}
          {isEditable && <Ground held={hands.held} />}
          {isEditable && overlay}
        </div>
      </DragArea>
    </BoardContext>
  );
}

function StackDetails({ stack }: { stack: Stack }): ReactNode {
  const { hands, choose } = useBoard();
  const isEquipped = stack.slotName !== undefined;
  const isEquippable = useCatalog()?.items.find(({ id }) => id === stack.itemId)?.equipSlot !== undefined;
  return (
    <section className="stack-details" aria-label="Selected stack">
      <Art name={stack.art} />
      <div>
        <h3>
          {stack.displayName} {stack.retired && <span className="badge warn">retired</span>}
        </h3>
        <p className="muted">
          {stack.itemId} · stack <StackLink id={stack.id} />
        </p>
        <Values of={stack.attributes} />
      </div>
      <div className="tools">
        {hands && (isEquipped || isEquippable) && (
          <button onClick={() => hands.toggleEquipped(stack)}>{isEquipped ? 'Unequip' : 'Equip'}</button>
        )}
        {hands && stack.quantity > 1 && <button onClick={() => hands.split(stack)}>Split…</button>}
        {hands && <button onClick={() => hands.drop(stack)}>Drop…</button>}
        <CloseButton onClick={() => choose(undefined)} />
      </div>
    </section>
  );
}
