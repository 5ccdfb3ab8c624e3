import { DndContext, DragOverlay, PointerSensor, useDroppable, useSensor, useSensors } from '@dnd-kit/core';
import type { CollisionDetection, DragEndEvent } from '@dnd-kit/core';
import { ArrowDownToLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tile } from './art';
import { useBoard, type Slot, type Stack } from './board';

const GROUND = 'ground';
/** A shorter way is a click. */
const POINTER = { activationConstraint: { distance: 5 } };
/** The library's own would read out slot keys. The status line in `Ground` speaks instead. */
const SILENT = {
  announcements: {
    onDragStart: () => undefined,
    onDragOver: () => undefined,
    onDragEnd: () => undefined,
    onDragCancel: () => undefined,
  },
};

/** Asks the browser what is on top, since a bag's window may cover a grid. Outside the inventory is the ground. */
const underPointer: CollisionDetection = ({ pointerCoordinates: at }) => {
  if (!at) return [];
  const element = document.elementsFromPoint(at.x, at.y).find((each) => !each.closest('.in-hand'));
  const slot = element?.closest<HTMLElement>('[data-slot]')?.dataset.slot;
  if (slot !== undefined) return [{ id: slot }];
  return element?.closest('.inventory') && !element.closest('.ground') ? [] : [{ id: GROUND }];
};

export function DragArea({ children }: { children: ReactNode }): ReactNode {
  const { hands } = useBoard();
  const sensors = useSensors(useSensor(PointerSensor, POINTER));
  const onDragEnd = ({ over, activatorEvent }: DragEndEvent): void => {
    // The stack that was picked up, though the game may have put another in its slot since.
    const stack = hands?.held;
    if (!stack || !over) hands?.pickUp(undefined);
    else if (over.id === GROUND) hands.drop(stack);
    else hands.putDown(stack, over.data.current as Slot, (activatorEvent as PointerEvent).shiftKey);
  };
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={underPointer}
      accessibility={SILENT}
      onDragStart={({ active }) => hands?.pickUp(active.data.current as Stack)}
      onDragCancel={() => hands?.pickUp(undefined)}
      onDragEnd={onDragEnd}
    >
      {children}
      <DragOverlay className="in-hand" dropAnimation={null}>
        {hands?.held && (
          <div className="slot filled">
            <Tile stack={hands.held} />
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}

export function Ground({ held }: { held: Stack | undefined }): ReactNode {
  const { setNodeRef, isOver } = useDroppable({ id: GROUND });
  return (
    <div ref={setNodeRef} className={`ground ${isOver ? 'over' : ''}`}>
      <ArrowDownToLine />
      <div>
        <p role="status">
          {held ? `Holding ${held.displayName}` : 'Drag a stack here, or out, to drop it on the ground'}
        </p>
        <p className="muted">
          <kbd>Shift</kbd> + drag splits · <kbd>Space</kbd> picks up and puts down · <kbd>Delete</kbd> drops
        </p>
      </div>
    </div>
  );
}
