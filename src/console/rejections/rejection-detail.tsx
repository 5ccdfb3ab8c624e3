import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../../client';
import { playerLink, shifted } from '../address';
import { violationOf } from '../events';
import { brief, dayAndClock, number } from '../format';
import { InventoryView } from '../inventory/inventory-view';
import { useInventory, type InventoryMoment } from '../inventory/use-inventory';
import { useHistory } from '../player/history';
import { PathMap } from '../player/path-map';
import { LARGEST_PAGE } from '../queries';
import { useSession } from '../session/session';
import { CommandFacts, Json, PlayerLink, Reason, Values } from '../ui/facts';
import { Card, CloseButton } from '../ui/layout';
import { Answer, Empty } from '../ui/states';

export type Rejection = Schemas['AuditedRejection'];

const PATH_BEFORE_MS = 20_000;
const PATH_AFTER_MS = 5000;

/** A rejection has no id, and a move need have no key. With its time, this finds it again. */
export function fingerprintOf({ subjectId, commandId, request, details }: Rejection): string {
  let hash = 0;
  for (const letter of JSON.stringify([subjectId, commandId, request, details]))
    hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
  return hash.toString(36);
}

interface DetailProps {
  readonly at: string;
  readonly fingerprint: string;
  /** If the list has it. That of a shared link may lie on a page not yet read. */
  readonly known: Rejection | undefined;
  readonly onClose: () => void;
}

export function RejectionDetail({ at, fingerprint, known, onClose }: DetailProps): ReactNode {
  const { stowage } = useSession();
  const found = useQuery({
    queryKey: ['rejection', at, fingerprint],
    initialData: known,
    staleTime: 'static',
    queryFn: async ({ signal }): Promise<Rejection | null> => {
      const asked = { from: at, to: shifted(at, 1), limit: LARGEST_PAGE };
      for await (const each of stowage.list('listRejections', asked, { signal }))
        if (fingerprintOf(each) === fingerprint) return each;
      return null;
    },
  });
  return (
    <Card
      title="Rejection"
      hint={dayAndClock(at)}
      className="rejection-detail"
      tools={<CloseButton onClick={onClose} />}
    >
      <Answer to={found}>
        {(rejection) =>
          rejection ? (
            <Case key={at + fingerprint} of={rejection} />
          ) : (
            <Empty>There is no such rejection.</Empty>
          )
        }
      </Answer>
    </Card>
  );
}

function Case({ of: rejection }: { of: Rejection }): ReactNode {
  const { at, kind, subjectId, reasonCode, enforced, detail, details, request, version } = rejection;
  // The inventory at fault may be another than the one that was addressed.
  const atFault = typeof details.inventoryId === 'string' ? details.inventoryId : subjectId;
  return (
    <>
      <div className="verdict">
        <PlayerLink id={subjectId} />
        <Reason code={reasonCode} />
        {!enforced && <span className="badge">let through</span>}
        <Link className="button small" href={playerLink(subjectId, at, rejection.commandId)}>
          Replay from here
        </Link>
      </div>
      <p className="lead">{brief(detail)}</p>
      <div className="case">
        <div>
          <section aria-label="Evidence">
            <h3>Evidence</h3>
            <Values of={details} />
          </section>
          <section aria-label="Command">
            <h3>Command</h3>
            <CommandFacts of={rejection} />
            <Json of={request} />
          </section>
        </div>
        <section aria-label="State at that moment">
          {kind === 'move' ? (
            <PathThen of={rejection} />
          ) : (
            <InventoryThen id={atFault} moment={atFault === subjectId && version ? version : at} />
          )}
        </section>
      </div>
    </>
  );
}

function InventoryThen({ id, moment }: { id: string; moment: InventoryMoment }): ReactNode {
  const inventory = useInventory(id, moment);
  const [openBags, setOpenBags] = useState<string[]>([]);
  return (
    <>
      <h3>
        What {id} held then{' '}
        {inventory.data && <span className="muted">version {number(inventory.data.version)}</span>}
      </h3>
      <Answer to={inventory}>
        {(found) =>
          found ? (
            <InventoryView inventory={found} openBags={openBags} onOpenBags={setOpenBags} />
          ) : (
            <Empty>It did not exist.</Empty>
          )
        }
      </Answer>
    </>
  );
}

function PathThen({ of: { subjectId, at, commandId, detail } }: { of: Rejection }): ReactNode {
  const around = useMemo(
    () => ({ from: shifted(at, -PATH_BEFORE_MS), to: shifted(at, PATH_AFTER_MS) }),
    [at],
  );
  return (
    <>
      <h3>Where they stood then</h3>
      <Answer to={useHistory(subjectId, around)}>
        {(history) => {
          const entries = history?.entries ?? [];
          const index = entries.findIndex(
            (entry) =>
              entry.at === at && entry.commandId === commandId && violationOf(entry)?.detail === detail,
          );
          return <PathMap entries={entries} index={index} />;
        }}
      </Answer>
    </>
  );
}
