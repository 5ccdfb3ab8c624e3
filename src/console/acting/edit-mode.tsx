import { Pencil } from 'lucide-react';
import { createContext, use, useMemo, useState, type ReactNode } from 'react';
import { Dialog } from '../ui/dialog';
import { Field, textIn } from '../ui/fields';
import './acting.css';

/** What each command of this sitting is stored with. */
export interface Grounds {
  readonly cause: string;
  readonly note: string;
}

interface EditMode {
  /** Undefined outside edit mode. */
  readonly grounds: Grounds | undefined;
  readonly setGrounds: (grounds: Grounds | undefined) => void;
  readonly lastOutcome: string;
  readonly setLastOutcome: (what: string) => void;
}

const EditModeContext = createContext<EditMode | undefined>(undefined);

export function useEditMode(): EditMode {
  return use(EditModeContext) as EditMode;
}

/** It is not in the URL, so that no link can open the console ready to change things. */
export function EditModeProvider({ children }: { children: ReactNode }): ReactNode {
  const [grounds, setGrounds] = useState<Grounds>();
  const [lastOutcome, setLastOutcome] = useState('');
  const mode = useMemo(() => ({ grounds, setGrounds, lastOutcome, setLastOutcome }), [grounds, lastOutcome]);
  return <EditModeContext value={mode}>{children}</EditModeContext>;
}

export function EditButton(): ReactNode {
  const { grounds, setGrounds } = useEditMode();
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button
        className="edit-button"
        aria-pressed={grounds !== undefined}
        onClick={() => (grounds ? setGrounds(undefined) : setAsking(true))}
      >
        <Pencil /> Edit mode
      </button>
      {isAsking && <GroundsDialog onClose={() => setAsking(false)} />}
    </>
  );
}

export function EditBar(): ReactNode {
  const { grounds, setGrounds, lastOutcome } = useEditMode();
  const [isAsking, setAsking] = useState(false);
  if (!grounds) return null;
  return (
    <section className="edit-bar" aria-label="Edit mode">
      <strong>You are changing the live game.</strong>
      <span className="clipped">
        Cause <b>{grounds.cause}</b>, note <b>{grounds.note}</b>
      </span>
      <button className="quiet" onClick={() => setAsking(true)}>
        Change
      </button>
      <span role="status">{lastOutcome}</span>
      <button onClick={() => setGrounds(undefined)}>Stop editing</button>
      {isAsking && <GroundsDialog onClose={() => setAsking(false)} />}
    </section>
  );
}

function GroundsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { grounds, setGrounds, setLastOutcome } = useEditMode();
  const apply = (form: FormData): void => {
    setGrounds({ cause: textIn(form, 'cause'), note: textIn(form, 'note') });
    setLastOutcome('');
    onClose();
  };
  return (
    <Dialog
      title="Why are you editing?"
      action={grounds ? 'Apply' : 'Start editing'}
      onSubmit={apply}
      onClose={onClose}
    >
      <Field label="Note">
        <input
          name="note"
          required
          maxLength={256}
          placeholder="Ticket 4812: lost sword"
          defaultValue={grounds?.note}
        />
      </Field>
      <Field label="Cause">
        <input name="cause" required maxLength={128} defaultValue={grounds?.cause ?? 'support'} />
      </Field>
      <p className="muted">Each change is an ordinary command, stored for good with both of these.</p>
    </Dialog>
  );
}
