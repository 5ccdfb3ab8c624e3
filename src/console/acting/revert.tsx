import { useQuery } from '@tanstack/react-query';
import { Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Schemas } from '../../client';
import { goodsChangesOf } from '../events';
import { number } from '../format';
import { useSession } from '../session/session';
import { Amount } from '../ui/facts';
import { Table } from '../ui/layout';
import { Answer, Notice } from '../ui/states';
import { CommandDialog, RefusalNotice } from './command-dialog';
import { useEditMode, type Grounds } from './edit-mode';
import { randomId, requestOf, type Operation } from './use-command';

interface RevertProps {
  /** The inventory that the command was addressed to, and its key. */
  readonly subjectId: string;
  readonly commandId: string;
  readonly onReverted?: () => void;
  /** Whether to offer it. A dialog that is open stays so, to show how its command ends. */
  readonly isOffered?: boolean;
}

export function RevertButton({ isOffered = true, ...props }: RevertProps): ReactNode {
  const { grounds } = useEditMode();
  const [isOpen, setOpen] = useState(false);
  if (!grounds) return null;
  return (
    <>
      {isOffered && (
        <button className="small" onClick={() => setOpen(true)}>
          <Undo2 /> Revert…
        </button>
      )}
      {isOpen && <RevertDialog {...props} grounds={grounds} onClose={() => setOpen(false)} />}
    </>
  );
}

function RevertDialog(props: RevertProps & { grounds: Grounds; onClose: () => void }): ReactNode {
  const { subjectId, commandId, grounds, onReverted, onClose } = props;
  const { stowage } = useSession();
  const [partial, setPartial] = useState(false);
  const operations: Operation[] = [{ op: 'revert', commandId, note: grounds.note, partial }];
  const preview = useQuery({
    queryKey: ['preview', subjectId, operations],
    queryFn: ({ signal }) =>
      stowage.command(subjectId, requestOf(operations, grounds), { dryRun: true, key: randomId(), signal }),
    gcTime: 0,
    // Or the revert itself would refresh its own preview into "already reverted".
    staleTime: 'static',
  });
  return (
    <CommandDialog
      title={`Revert ${commandId}`}
      action="Revert"
      inventoryId={subjectId}
      operationsOf={() => operations}
      isBlocked={!preview.data?.ok}
      onAccepted={onReverted}
      onClose={onClose}
    >
      <p className="muted">A preview. Nothing changes until you confirm it.</p>
      <Answer to={preview}>
        {(outcome) => (outcome.ok ? <Preview of={outcome.body} /> : <RefusalNotice of={outcome.body} />)}
      </Answer>
      <label className="check">
        <input type="checkbox" checked={partial} onChange={() => setPartial(!partial)} />
        If goods have been spent, undo what is left
      </label>
    </CommandDialog>
  );
}

function Preview({ of: { events, results } }: { of: Schemas['AcceptedCommand'] }): ReactNode {
  const changes = events.flatMap(goodsChangesOf);
  const { done = 0, requested = 0 } = results[0] ?? {};
  if (changes.length === 0) return <Notice tone="info">No items or currency would change.</Notice>;
  return (
    <>
      <Table columns={['Inventory', 'Goods', '#Change']}>
        {changes.map(({ inventoryId, goods, quantity }, at) => (
          <tr key={at}>
            <td>{inventoryId}</td>
            <td>{goods}</td>
            <td className="numeric">
              <Amount of={quantity} />
            </td>
          </tr>
        ))}
      </Table>
      {done < requested && (
        <Notice tone="warn">
          This undoes {number(done)} of {number(requested)}. A command can be reverted only once.
        </Notice>
      )}
    </>
  );
}
