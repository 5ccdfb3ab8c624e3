import { useDraggable, useDroppable } from '@dnd-kit/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { number, signed } from '../format';
import { useSize } from '../ui/surface';
import { Art, Tile } from './art';
import { slotKey, useBoard, type Container, type Contents, type Slot } from './board';

/** In pixels, each with the gap after it. */
const LEAST_SLOT_WIDTH = 78;
const ROW_HEIGHT = 82;
const rowHeight = (): number => ROW_HEIGHT;

/** A container with no fixed size shows its stacks, and room for more to the end of a row. */
function slotCount({ id, slots }: Container, contents: Contents, columns: number): number {
  const end = contents.endOf(id);
  if (slots !== undefined) return Math.max(end, typeof slots === 'number' ? slots : slots.length);
  return Math.max(2, Math.ceil((end + 1) / columns)) * columns;
}

/** Only the rows in view exist, so the grid keeps the focus and points at its active cell. */
export function SlotGrid({
  container,
  label,
  mostRows,
}: {
  container: Container;
  label: string;
  mostRows: number;
}): ReactNode {
  const { contents, marks, choose, hands } = useBoard();
  const id = useId();
  const [ref, { width }] = useSize<HTMLDivElement>();
  const columns = Math.max(1, Math.floor(width / LEAST_SLOT_WIDTH));
  const count = slotCount(container, contents, columns);
  const rowCount = Math.ceil(count / columns);
  const rows = useVirtualizer({
    count: rowCount,
    getScrollElement: () => ref.current,
    estimateSize: rowHeight,
  });
  const [wanted, setActive] = useState(0);
  const active = Math.min(wanted, count - 1);

  const firstMarked = [...marks.slots.values()].find((mark) => mark.container === container.id)?.slotIndex;
  useEffect(() => {
    if (firstMarked !== undefined) rows.scrollToIndex(Math.floor(firstMarked / columns));
  }, [rows, firstMarked, columns]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const slot = { container: container.id, slotIndex: active };
    const stack = contents.at(slot);
    const step = new Map([
      ['ArrowLeft', -1],
      ['ArrowRight', 1],
      ['ArrowUp', -columns],
      ['ArrowDown', columns],
      ['PageUp', -columns * mostRows],
      ['PageDown', columns * mostRows],
      ['Home', -active],
      ['End', count - 1 - active],
    ]).get(event.key);
    if (step !== undefined) {
      const next = active + step >= 0 && active + step < count ? active + step : active;
      setActive(next);
      rows.scrollToIndex(Math.floor(next / columns));
    } else if (event.key === 'Enter') choose(stack);
    else if (event.key === ' ' && hands?.held) hands.putDown(hands.held, slot, event.shiftKey);
    else if (event.key === ' ' && hands) hands.pickUp(stack);
    else if (event.key === 'Delete' && hands && stack) hands.drop(stack);
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={ref}
      className="slot-grid"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rowCount}
      aria-activedescendant={`${id}-${active}`}
      // Half a row shows that there is more.
      style={{ height: Math.min(rowCount, mostRows + 0.5) * ROW_HEIGHT }}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rowCount * ROW_HEIGHT }}>
        {rows.getVirtualItems().map(({ index: row, start }) => (
          <div
            key={row}
            role="row"
            aria-rowindex={row + 1}
            style={{ top: start, gridTemplateColumns: `repeat(${columns}, 1fr)` }}
          >
            {Array.from({ length: Math.min(columns, count - row * columns) }, (_, column) => {
              const slotIndex = row * columns + column;
              return (
                <Cell
                  key={column}
                  id={`${id}-${slotIndex}`}
                  slot={{ container: container.id, slotIndex }}
                  isActive={slotIndex === active}
                  onActivate={() => setActive(slotIndex)}
                />
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}

interface CellProps {
  readonly id: string;
  readonly slot: Slot;
  readonly isActive: boolean;
  readonly onActivate: () => void;
}

function Cell({ id, slot, isActive, onActivate }: CellProps): ReactNode {
  const { contents, marks, changedBags, selected, choose, hands } = useBoard();
  const key = slotKey(slot);
  const stack = contents.at(slot);
  const marked = marks.slots.get(key);
  // What only passed through a slot has left nothing to show.
  const mark = stack || marked?.change ? marked : undefined;
  const slotName = contents.nameOf(slot);
  const inside = stack && contents.containers.get(stack.id);
  const { setNodeRef: setDropRef, isOver } = useDroppable({ id: key, data: slot, disabled: !hands });
  const { setNodeRef: setDragRef, listeners } = useDraggable({
    id: key,
    data: stack,
    disabled: !hands || !stack,
  });

  const states = Object.entries({
    filled: stack,
    active: isActive,
    over: isOver,
    movable: hands && stack,
    held: stack && stack.id === hands?.held?.id,
    refused: hands?.refusedAt === key,
    gained: mark && mark.change > 0,
    lost: mark && mark.change < 0,
    changed: mark ? mark.change === 0 : stack && changedBags.has(stack.id),
  }).flatMap(([name, holds]) => (holds ? [name] : []));

  return (
    <div
      ref={(element) => {
        setDropRef(element);
        setDragRef(element);
      }}
      id={id}
      role="gridcell"
      className={['slot', ...states].join(' ')}
      data-slot={key}
      title={stack?.displayName}
      aria-label={`${slotName ?? `Slot ${slot.slotIndex}`}: ${stack?.displayName ?? 'empty'}`}
      aria-description={mark && `changed by ${signed(mark.change)}`}
      aria-selected={stack !== undefined && stack.id === selected?.id}
      onClick={() => {
        onActivate();
        choose(stack);
      }}
      {...listeners}
    >
      {stack ? (
        <Tile stack={stack} />
      ) : mark ? (
        <Art name={mark.itemId} />
      ) : (
        <span className="slot-name">{slotName}</span>
      )}
      {mark && mark.change !== 0 && <span className="mark">{signed(mark.change)}</span>}
      {inside && inside.totalItems > 0 && !mark && (
        <span className="inside">{number(inside.totalItems)}</span>
      )}
    </div>
  );
}
