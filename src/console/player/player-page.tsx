import { Snowflake } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useEditMode } from '../acting/edit-mode';
import { InventoryActions } from '../acting/inventory-actions';
import { changeAddress, linkTo, useAddress } from '../address';
import { violationOf, type Entry } from '../events';
import { counted, number, point } from '../format';
import type { Inventory } from '../inventory/board';
import { InventoryView } from '../inventory/inventory-view';
import { marksOf } from '../inventory/marks';
import { useInventory } from '../inventory/use-inventory';
import { useSession } from '../session/session';
import { PlayerLink } from '../ui/facts';
import { Segments } from '../ui/fields';
import { Card, Page } from '../ui/layout';
import { choosePeriod, PeriodPicker, usePeriod } from '../ui/period';
import { Answer, Empty, Notice, Spinner } from '../ui/states';
import { commandAround, firstIndex, MOST_ENTRIES, useHistory, versionAt } from './history';
import { PathMap } from './path-map';
import './player.css';
import { Scrubber } from './scrubber';
import { EventCard, Timeline } from './timeline';
import { usePlayhead } from './use-playhead';

const NO_ENTRIES: readonly Entry[] = [];
const KINDS = new Map<string, { label: string; holds: (entry: Entry) => boolean }>([
  ['', { label: 'All', holds: () => true }],
  ['goods', { label: 'Inventory', holds: (entry) => 'inventoryId' in entry }],
  ['moves', { label: 'Movement', holds: (entry) => 'playerId' in entry }],
  ['rejections', { label: 'Rejections', holds: (entry) => violationOf(entry) !== undefined }],
]);

export function PlayerPage(): ReactNode {
  const id = useAddress().get('id');
  if (id) return <Player key={id} id={id} />;
  return (
    <Page title="Player">
      <Empty>Search for a player or an inventory above.</Empty>
    </Page>
  );
}

/** The entries of one kind, and where each is among them all. */
function useShown(entries: readonly Entry[], kind: string): { shown: Entry[]; indexes: number[] } {
  return useMemo(() => {
    const holds = KINDS.get(kind)?.holds ?? (() => true);
    const indexes = [...entries.keys()].filter((index) => holds(entries[index] as Entry));
    return { indexes, shown: indexes.map((index) => entries[index] as Entry) };
  }, [entries, kind]);
}

function Player({ id }: { id: string }): ReactNode {
  const address = useAddress();
  const { grounds } = useEditMode();
  const period = usePeriod('all');
  const history = useHistory(id, period);
  const entries = history.data?.entries ?? NO_ENTRIES;
  const { shown, indexes } = useShown(entries, address.get('show') ?? '');
  const { at, index, isPlaying, seek } = usePlayhead(entries);
  const isPast = at !== undefined;
  const position = isPast
    ? firstIndex(indexes.length, (place) => (indexes[place] as number) > index) - 1
    : shown.length;

  // A moment between entries, or outside those that have been read, is asked for by its time.
  const entry = isPast && entries[index]?.at === at ? entries[index] : undefined;
  const inventory = useInventory(id, (entry && versionAt(entries, index, id)) ?? at);
  const command = useMemo(() => (entry ? commandAround(entries, index) : []), [entry, entries, index]);
  const version = inventory.data?.version;
  const isEditable = grounds !== undefined && !isPast && !inventory.isOfAnotherMoment;
  const marks = useMemo(
    () =>
      marksOf(
        command.filter(
          (event) => 'inventoryId' in event && event.inventoryId === id && event.version === version,
        ),
      ),
    [command, id, version],
  );

  if (history.data === null) {
    return (
      <Page title={id}>
        <Empty>There is no player or inventory with this id. Ids must match exactly.</Empty>
      </Page>
    );
  }
  return (
    <Page title={id} about={inventory.data && <Profile of={inventory.data} />} tools={<Tools id={id} />}>
      <Scrubber
        entries={shown}
        position={position}
        at={at}
        isPlaying={isPlaying}
        onSeek={(to, playsOn) => seek(indexes[to], playsOn)}
      />
      {history.data?.status === 'cut' && (
        <Notice tone="warn">
          Only the first {number(MOST_ENTRIES)} events of this period are shown.{' '}
          <button className="link" onClick={() => choosePeriod({ from: entries.at(-1)?.at, to: period.to })}>
            Show those after them
          </button>
        </Notice>
      )}
      <div className="player">
        <Card
          title="Inventory"
          className="holdings flush"
          hint={
            version !== undefined &&
            `version ${number(version)}${grounds && isPast ? ' · go back to now to edit' : ''}`
          }
          tools={
            inventory.isOfAnotherMoment ? (
              <Spinner />
            ) : (
              isEditable &&
              inventory.data && <InventoryActions inventory={inventory.data} note={grounds.note} />
            )
          }
        >
          <Answer to={inventory}>
            {(found) =>
              found ? (
                <InventoryView
                  inventory={found}
                  marks={marks}
                  isEditable={isEditable}
                  openBags={address.getAll('bag')}
                  onOpenBags={(bag) => changeAddress({ bag }, { replace: true })}
                />
              ) : (
                <Empty>
                  {isPast ? 'There was no inventory with this id yet.' : 'This player has no inventory.'}
                </Empty>
              )
            }
          </Answer>
        </Card>
        <Card title="Map" className="flush">
          <Answer to={history}>{() => <PathMap entries={entries} index={index} onSeek={seek} />}</Answer>
        </Card>
        <EventCard entry={entry} command={command} isPlaying={isPlaying} onReverted={() => seek(undefined)} />
        <Card
          title="Timeline"
          className="timeline flush"
          hint={history.data && counted(shown.length, 'event')}
          tools={history.data?.status === 'reading' && <Spinner />}
        >
          <Segments
            name="show"
            label="Kind of event"
            choices={[...KINDS].map(([kind, { label }]) => [kind, label])}
          />
          <Answer to={history}>
            {() => (
              <Timeline
                playerId={id}
                entries={shown}
                selected={isPast ? position : -1}
                onSelect={(to) => seek(indexes[to])}
              />
            )}
          </Answer>
        </Card>
      </div>
    </Page>
  );
}

function Profile({ of: { inventoryId, type, owner, frozen, position, zone } }: { of: Inventory }): ReactNode {
  return (
    <>
      <span className="badge">{type}</span>
      {frozen && (
        <span className="badge info">
          <Snowflake /> Frozen
        </span>
      )}
      {owner !== inventoryId && (
        <span className="muted">
          owned by <PlayerLink id={owner} />
        </span>
      )}
      {position && <span className="muted">{`at ${point(position)} in ${zone ?? ''}`}</span>}
    </>
  );
}

function Tools({ id }: { id: string }): ReactNode {
  return (
    <>
      {useSession().mayAudit && (
        <>
          <Link className="button quiet" href={linkTo('/rejections', { subjectId: id, last: 'all' })}>
            Their rejections
          </Link>
          <Link className="button quiet" href={linkTo('/commands', { inventoryId: id, last: 'all' })}>
            Their commands
          </Link>
        </>
      )}
      <PeriodPicker byDefault="all" />
    </>
  );
}
