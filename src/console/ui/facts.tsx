import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { playerLink, referenceLink, stackLink } from '../address';
import { clock, day, dayAndClock, signed } from '../format';
import { useSession } from '../session/session';

// Small pieces that say one thing about a command or an event, the same way on every page.

/** With its day, unless that is today. */
export function Time({ of }: { of: string }): ReactNode {
  return (
    <time dateTime={of} title={of}>
      {day(of) === day(new Date().toISOString()) ? clock(of) : dayAndClock(of)}
    </time>
  );
}

export function Reason({ code }: { code: string }): ReactNode {
  // A stale move is a sign of lag, not of a fault.
  return <code className={`badge ${code === 'stale_move' ? 'warn' : 'bad'}`}>{code}</code>;
}

export function Amount({ of }: { of: number }): ReactNode {
  return <b className={`amount ${of < 0 ? 'bad' : 'good'}`}>{signed(of)}</b>;
}

export function PlayerLink({
  id,
  at,
  commandId,
}: {
  id: string;
  at?: string;
  commandId?: string | null;
}): ReactNode {
  return (
    <Link className="id clipped" href={playerLink(id, at, commandId)} title={id}>
      {id}
    </Link>
  );
}

export function StackLink({ id }: { id: string }): ReactNode {
  const short = <code title={id}>{id.slice(0, 8)}</code>;
  return useSession().mayAudit ? <Link href={stackLink(id)}>{short}</Link> : short;
}

export function ReferenceLink({ reference }: { reference: string }): ReactNode {
  return useSession().mayAudit ? (
    <Link className="id clipped" href={referenceLink(reference)} title={reference}>
      {reference}
    </Link>
  ) : (
    reference
  );
}

/** A fact with no value is left out. */
export function Facts({ of }: { of: readonly (readonly [name: string, value: ReactNode])[] }): ReactNode {
  return (
    <dl className="facts">
      {of.map(([name, value], at) =>
        value === undefined || value === null || value === '' ? null : (
          <Fragment key={at}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ),
      )}
    </dl>
  );
}

/** Free-form values, such as attributes or evidence. */
export function Values({ of }: { of: object }): ReactNode {
  const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return (
    <Facts of={Object.entries(of).map(([name, value]) => [name, <code key={name}>{textOf(value)}</code>])} />
  );
}

interface Labelled {
  readonly commandId: string | null;
  readonly caller: string;
  readonly actor?: string | null;
  readonly cause?: string | null;
  readonly reference?: string | null;
  readonly zone?: string | null;
  readonly tags?: Record<string, string>;
}

export function CommandFacts({ of }: { of: Labelled }): ReactNode {
  const { commandId, caller, actor, cause, reference, zone, tags = {} } = of;
  return (
    <Facts
      of={[
        ['Cause', cause],
        ['Reference', reference && <ReferenceLink reference={reference} />],
        ['Actor', actor && <PlayerLink id={actor} />],
        ['Zone', zone],
        ['Tags', Object.keys(tags).length > 0 ? <Tags of={tags} /> : null],
        ['Sent by', caller],
        ['Key', commandId && <code>{commandId}</code>],
      ]}
    />
  );
}

export function Tags({ of }: { of: Record<string, string> }): ReactNode {
  return Object.entries(of).map(([name, value]) => (
    <span key={name} className="badge tag">{`${name}:${value}`}</span>
  ));
}

export function Json({ of }: { of: unknown }): ReactNode {
  // A small object reads best on one line.
  const text = JSON.stringify(of, null, 2).replace(/\{\n[^{}[\]]*\n *\}/g, (flat) => {
    const line = flat.replace(/\n */g, ' ');
    return line.length <= 42 ? line : flat;
  });
  return (
    <pre className="json" tabIndex={0}>
      {text}
    </pre>
  );
}
