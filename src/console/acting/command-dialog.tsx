import type { ReactNode } from 'react';
import { Dialog, type DialogProps } from '../ui/dialog';
import { Reason } from '../ui/facts';
import { Notice } from '../ui/states';
import { useCommand, type Operation, type Refusal } from './use-command';

interface CommandDialogProps extends Omit<DialogProps, 'onSubmit'> {
  readonly inventoryId: string;
  readonly operationsOf: (form: FormData) => Operation[];
  readonly onAccepted?: () => void;
}

/** Sends one command. It closes on an acceptance, and stays open with the reason for anything else. */
export function CommandDialog(props: CommandDialogProps): ReactNode {
  const { inventoryId, operationsOf, onAccepted, isBlocked, children, ...dialog } = props;
  const { send, isPending, refusal } = useCommand(inventoryId);
  const submit = (form: FormData): void =>
    send(operationsOf(form), () => {
      dialog.onClose();
      onAccepted?.();
    });
  return (
    <Dialog {...dialog} isBlocked={isPending || isBlocked} onSubmit={submit}>
      {children}
      {refusal && <RefusalNotice of={refusal} />}
    </Dialog>
  );
}

export function RefusalNotice({ of: { reasonCode, detail } }: { of: Refusal }): ReactNode {
  return (
    <Notice tone="bad">
      {reasonCode !== undefined && <Reason code={reasonCode} />}
      <p>{detail}</p>
    </Notice>
  );
}
