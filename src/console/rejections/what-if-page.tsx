import type { ReactNode, SubmitEvent } from 'react';
import type { Schemas } from '../../client';
import { changeAddress, filtersIn, useAddress } from '../address';
import { number, point } from '../format';
import { LARGEST_PAGE, useCall, useCatalog } from '../queries';
import { PlayerLink, Reason, Time } from '../ui/facts';
import { Field, following, textIn } from '../ui/fields';
import { Card, Page, Stat, Table } from '../ui/layout';
import { PeriodPicker, usePeriod } from '../ui/period';
import { Answer, Empty } from '../ui/states';
import { RejectionTabs } from './tabs';

const LIMITS = {
  maxSpeed: 'Speed, in units a second',
  burstSeconds: 'Burst, in seconds',
  maxHorizontalStep: 'Longest step',
  maxVerticalStep: 'Highest rise',
  maxFallStep: 'Deepest fall',
  maxLagSeconds: 'Greatest lag, in seconds',
};
const NAMES = Object.keys(LIMITS) as (keyof typeof LIMITS)[];
const FIELDS = [...NAMES, 'zone', 'subjectId'] as const;

export function WhatIfPage(): ReactNode {
  const period = usePeriod();
  const given = filtersIn(useAddress(), FIELDS);
  const { zone, subjectId, ...limits } = given;
  // JSON would turn what is no number into null, which means "no limit". As text, the service refuses it.
  const changes = Object.fromEntries(
    Object.entries(limits).map(([name, text]) => [name, Number.isFinite(Number(text)) ? Number(text) : text]),
  );
  const movement = zone === undefined ? changes : { zones: [{ id: zone, ...changes }] };
  const isAsked = Object.keys(changes).length > 0;
  const trial = useCall(
    'whatIf',
    isAsked ? { limit: LARGEST_PAGE, body: { movement, subjectId, ...period } } : null,
  );
  const totals = trial.data;

  return (
    <Page title="Rejections" about={<RejectionTabs />} tools={<PeriodPicker />}>
      <div className="what-if">
        <Card title="Other limits">
          <LimitsForm given={given} />
        </Card>
        <div className="column">
          <div className="stats">
            <Stat label="Moves judged" value={totals && number(totals.attempts)} />
            <Stat
              label="Newly refused"
              value={totals && number(totals.newlyRefused)}
              tone={totals?.newlyRefused ? 'bad' : undefined}
            />
            <Stat
              label="Newly cleared"
              value={totals && number(totals.newlyCleared)}
              tone={totals?.newlyCleared ? 'good' : undefined}
            />
            <Stat label="Players affected" value={totals && number(totals.players)} />
          </div>
          <Card
            title="Who it would affect"
            hint={totals?.next && `the first ${number(totals.items.length)}`}
            className="flush"
          >
            {isAsked ? (
              <Answer to={trial} empty="Every move would have had the same outcome.">
                {({ items }) => <Affected players={items} />}
              </Answer>
            ) : (
              <Empty>Change a limit to judge the recorded moves again. Nothing is stored.</Empty>
            )}
          </Card>
        </div>
      </div>
    </Page>
  );
}

function LimitsForm({ given }: { given: Partial<Record<(typeof FIELDS)[number], string>> }): ReactNode {
  const general = useCatalog()?.movement;
  const inForce = { ...general, ...general?.zones?.find(({ id }) => id === given.zone) };
  const judge = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    changeAddress(Object.fromEntries(FIELDS.map((name) => [name, textIn(form, name)])));
  };
  return (
    <form onSubmit={judge}>
      {NAMES.map((name) => (
        <Field key={name} label={LIMITS[name]}>
          <input
            ref={following(given[name])}
            name={name}
            type="number"
            min={0}
            step="any"
            className={given[name] && 'applied'}

            placeholder={inForce[name] === undefined ? 'As it was' : `Now ${inForce[name] ?? 'unlimited'}`}
          />
        </Field>
      ))}
      <Field label="Only in this zone">
        <input
          ref={following(given.zone)}
          name="zone"

          placeholder="Any without its own limit"
        />
      </Field>
      <Field label="Only this player">
        <input ref={following(given.subjectId)} name="subjectId" placeholder="Everyone" />
      </Field>
      <button className="primary">Judge again</button>
    </form>
  );
}

function Affected({ players }: { players: readonly Schemas['AffectedPlayer'][] }): ReactNode {
  const outcome = (code: string | null | undefined): ReactNode =>
    code ? <Reason code={code} /> : <span className="badge good">accepted</span>;
  return (
    <Table
      columns={['Player', '#Moves', '#Newly refused', '#Newly cleared', 'First change', 'Was', 'Would be']}
    >
      {players.map(({ playerId, attempts, newlyRefused, newlyCleared, example }) => (
        <tr key={playerId}>
          <td>
            <PlayerLink id={playerId} at={example.at} />
          </td>
          <td className="numeric">{number(attempts)}</td>
          <td className={`numeric ${newlyRefused > 0 ? 'bad' : 'muted'}`}>{number(newlyRefused)}</td>
          <td className={`numeric ${newlyCleared > 0 ? 'good' : 'muted'}`}>{number(newlyCleared)}</td>
          <td>
            <Time of={example.at} /> to {point(example.target)}
          </td>
          <td>{outcome(example.was)}</td>
          <td title={example.wouldBe?.detail}>{outcome(example.wouldBe?.reasonCode)}</td>
        </tr>
      ))}
    </Table>
  );
}
