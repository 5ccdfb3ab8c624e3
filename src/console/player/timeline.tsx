import {
  ArrowLeftRight,
  Ban,
  CircleDot,
  Footprints,
  Minus,
  Plus,
  Undo2,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { RevertButton } from '../acting/revert';
import { goodsChangesOf, violationOf, type Entry } from '../events';
import { brief, clock, dayAndClock, sentence } from '../format';
import { CommandFacts, Json, Reason, Values } from '../ui/facts';
import { Card } from '../ui/layout';
import { Listbox } from '../ui/listbox';
import { Empty } from '../ui/states';

function looksOf(entry: Entry): [LucideIcon, tone: string] {
  const violation = violationOf(entry);
  const [change] = goodsChangesOf(entry);
  if (violation) return [Ban, violation.reasonCode === 'stale_move' ? 'warn' : 'bad'];
  if (change) return change.quantity > 0 ? [Plus, 'good'] : [Minus, 'loss'];
  if (entry.type === 'PlayerMoved') return [Footprints, 'faint'];
  if (entry.type === 'PlayerTeleported') return [Zap, 'jump'];
  if (entry.type === 'CommandReverted') return [Undo2, 'warn'];
  return ['remaining' in entry.data ? ArrowLeftRight : CircleDot, 'plain'];
}

/** On a player's own page, their name at the start of every line is noise. */
function textOf(entry: Entry, playerId: string): string {
  const subject = 'playerId' in entry ? entry.playerId : entry.inventoryId;
  if (subject !== playerId) return entry.text;
  if (entry.type === 'MoveRejected') return `Refused a ${entry.data.op}: ${entry.data.reasonCode}`;
  if (entry.type === 'CommandRejected')
    return `Refused ${entry.data.op ?? 'a command'}: ${entry.data.reasonCode}`;
  const rest = entry.text.startsWith(`${subject} `) ? entry.text.slice(subject.length + 1) : entry.text;
  return rest.charAt(0).toUpperCase() + rest.slice(1);
}

interface TimelineProps {
  readonly playerId: string;
  readonly entries: readonly Entry[];
  /** -1 for none. */
  readonly selected: number;
  readonly onSelect: (position: number) => void;
}

export function Timeline({ playerId, entries, selected, onSelect }: TimelineProps): ReactNode {
  if (entries.length === 0) return <Empty>No such events in this period.</Empty>;
  return (
    <Listbox
      label="Events"
      count={entries.length}
      rowHeight={32}
      selected={selected}
      onSelect={onSelect}
      followsEnd
    >
      {(index) => {
        const entry = entries[index] as Entry;
        const [Icon, tone] = looksOf(entry);
        return (
          <div className={`entry ${tone}-entry`} title={`${dayAndClock(entry.at)}\n${entry.text}`}>
            <time dateTime={entry.at}>{clock(entry.at)}</time>
            <Icon />
            <span className="clipped">{textOf(entry, playerId)}</span>
            <span className="muted clipped">{entry.cause}</span>
          </div>
        );
      }}
    </Listbox>
  );
}

interface EventCardProps {
  readonly entry: Entry | undefined;
  /** All the events of its command. */
  readonly command: readonly Entry[];
  readonly isPlaying: boolean;
  readonly onReverted: () => void;
}

export function EventCard({ entry, command, isPlaying, onReverted }: EventCardProps): ReactNode {
  if (!entry) {
    return (
      <Card title="Event" className="event">
        <Empty>Drag the slider, or pick an event, to see what it changed.</Empty>
      </Card>
    );
  }
  const { commandId, subjectId } = entry;
  const violation = violationOf(entry);
  // During a replay, the command would change under the pointer and under the preview.
  const isRevertible =
    !isPlaying && commandId !== null && command.some((event) => goodsChangesOf(event).length > 0);
  return (
    <Card
      title="Event"
      className="event"
      hint={sentence(entry.type)}
      tools={isRevertible && <RevertButton key={commandId} {...{ subjectId, commandId, onReverted }} />}
    >
      {violation && <Reason code={violation.reasonCode} />}
      <p className="lead">{violation ? brief(violation.detail) : entry.text}</p>
      {violation && <Values of={violation.details} />}
      <CommandFacts of={entry} />
      <details>
        <summary>Data</summary>
        <Json of={entry.data} />
      </details>
    </Card>
  );
}
