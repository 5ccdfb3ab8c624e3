import { useLayoutEffect, useRef, type PointerEvent, type ReactNode } from 'react';
import { CloseButton } from '../ui/layout';
import { Art } from './art';
import type { Container, Stack } from './board';
import { Fullness } from './gauges';
import { SlotGrid } from './slot-grid';

const CASCADE = 28;
const MARGIN = 8;

function place(window: HTMLElement, left: number, top: number): void {
  const within = (at: number, room: number): string => `${Math.max(MARGIN, Math.min(at, room - MARGIN))}px`;
  window.style.left = within(left, innerWidth - window.offsetWidth);
  window.style.top = within(top, innerHeight - window.offsetHeight);
}

interface BagWindowProps {
  readonly bag: Stack;
  readonly container: Container;
  /** How many windows were opened before it. */
  readonly order: number;
  readonly onClose: () => void;
}

/** It opens below the inventory's own grids, and is moved by its title. */
export function BagWindow({ bag, container, order, onClose }: BagWindowProps): ReactNode {
  const ref = useRef<HTMLElement>(null);
  const opener = useRef<Element>(null);
  const firstOrder = useRef(order);
  useLayoutEffect(() => {
    const window = ref.current as HTMLElement;
    // By then the grids have measured themselves, and have their heights.
    requestAnimationFrame(() => {
      const { left, top } = window.getBoundingClientRect();
      place(window, left + firstOrder.current * CASCADE, top + firstOrder.current * CASCADE);
    });
    // One that appears as the slider passes the bag's making must not take the focus from the slider.
    if (document.activeElement?.role !== 'grid') return;
    opener.current = document.activeElement;
    window.querySelector<HTMLElement>('[role=grid]')?.focus();
  }, []);

  const close = (): void => {
    if (opener.current instanceof HTMLElement) opener.current.focus();
    onClose();
  };
  const follow = ({ currentTarget, pointerId, movementX, movementY }: PointerEvent): void => {
    const window = ref.current;
    if (window && currentTarget.hasPointerCapture(pointerId))
      place(window, window.offsetLeft + movementX, window.offsetTop + movementY);
  };
  return (
    <section
      ref={ref}
      className="bag-window"
      role="dialog"
      aria-label={bag.displayName}
      onKeyDown={(event) => event.key === 'Escape' && close()}
    >
      <header>
        <div
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={follow}
        >
          <Art name={bag.art} />
          <h3 className="clipped">{bag.displayName}</h3>
          <Fullness of={container} />
        </div>
        <CloseButton onClick={close} />
      </header>
      <SlotGrid container={container} label={`Inside ${bag.displayName}`} mostRows={3} />
    </section>
  );
}
