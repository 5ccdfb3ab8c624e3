import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useId, useRef, type KeyboardEvent, type ReactNode } from 'react';

const STEPS = new Map([
  ['ArrowUp', -1],
  ['ArrowDown', 1],
  ['PageUp', -10],
  ['PageDown', 10],
  ['Home', -Infinity],
  ['End', Infinity],
]);
const ROWS_AHEAD = 20;

interface ListboxProps {
  readonly label: string;
  readonly count: number;
  readonly rowHeight: number;
  /** -1 for none. */
  readonly selected: number;
  readonly onSelect: (index: number) => void;
  readonly onNearEnd?: () => void;
  /** With nothing selected it stays at its end as it grows, unless the reader has scrolled away. */
  readonly followsEnd?: boolean;
  readonly children: (index: number) => ReactNode;
}

/** A list of any length, of which only the rows in view exist. */
export function Listbox(props: ListboxProps): ReactNode {
  const { label, count, rowHeight, selected, onSelect, onNearEnd, followsEnd = false, children } = props;
  const id = useId();
  const ref = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => ref.current,
    estimateSize: useCallback(() => rowHeight, [rowHeight]),
    overscan: 6,
  });
  const inView = rows.getVirtualItems();

  useEffect(() => {
    const list = ref.current;
    if (!list || selected < 0) return;
    const above = selected * rowHeight - list.scrollTop;
    if (above < 0 || above + rowHeight > list.clientHeight)
      list.scrollTop += above - (list.clientHeight - rowHeight) / 2;
  }, [selected, rowHeight]);

  // Where the end was when last looked at. A reader at or past it has not scrolled away.
  const end = useRef(0);
  useEffect(() => {
    const list = ref.current;
    if (!list) return;
    const isFollowing = followsEnd && selected < 0;
    const newEnd = list.scrollHeight - list.clientHeight;
    if (isFollowing && list.scrollTop + rowHeight >= Math.min(end.current, newEnd)) list.scrollTop = newEnd;
    end.current = isFollowing ? newEnd : 0;
  }, [followsEnd, selected, count, rowHeight]);

  const isNearEnd = (inView.at(-1)?.index ?? 0) >= count - ROWS_AHEAD;
  useEffect(() => {
    if (isNearEnd) onNearEnd?.();
  }, [isNearEnd, onNearEnd]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS.get(event.key);
    if (step === undefined) return;
    event.preventDefault();
    const start = selected < 0 && followsEnd ? count : selected;
    onSelect(Math.max(0, Math.min(count - 1, start + step)));
  };

  return (
    <div
      ref={ref}
      className="listbox"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={selected < 0 ? undefined : `${id}-${selected}`}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {inView.map(({ index, start }) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === selected}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ top: start, height: rowHeight }}
            onClick={() => onSelect(index)}
          >
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
