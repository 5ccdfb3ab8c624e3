import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { CloseButton } from './layout';

export interface DialogProps {
  readonly title: string;
  /** The label of the button that confirms. */
  readonly action: string;
  readonly isBlocked?: boolean;
  readonly onSubmit: (form: FormData) => void;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A modal form. The browser keeps the focus inside it, and gives it back afterwards. */
export function Dialog({ title, action, isBlocked, onSubmit, onClose, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = dialog?.querySelector<HTMLElement>('input, select');
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      onCancel={onClose}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(new FormData(event.currentTarget));
        }}
      >
        <header>
          <h2 id={titleId}>{title}</h2>
          <CloseButton onClick={onClose} />
        </header>
        {children}
        <footer>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className="primary" disabled={isBlocked}>
            {action}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
