import type { ReactNode } from 'react';
import type { ParametersOf } from '../../client';
import { OPS, REASON_CODES } from '../../client/schema';
import { changeAddress, filtersIn, timeIn, useAddress } from '../address';
import { ExportMenu } from '../economy/export-menu';
import { brief } from '../format';
import { useList } from '../queries';
import { Reason, Time } from '../ui/facts';
import { asChoices, ChoiceFilter, FilterBar, OrderChoice, TextFilter } from '../ui/fields';
import { Card, Page } from '../ui/layout';
import { Listbox } from '../ui/listbox';
import { PeriodPicker, usePeriod } from '../ui/period';
import { Answer } from '../ui/states';
import { Concentrations, RejectionChart, type Filters } from './breakdowns';
import { fingerprintOf, RejectionDetail, type Rejection } from './rejection-detail';
import './rejections.css';
import { Suspects } from './suspects';
import { RejectionTabs } from './tabs';

const FILTERS = [
  'reasonCode',
  'kind',
  'op',
  'enforced',
  'subjectId',
  'actor',
  'cause',
  'reference',
  'zone',
  'tag',
] as const;
/** The only reasons by which suspects can be narrowed. */
const VIOLATIONS = /^(overweight|out_of_bounds|(horizontal_step|vertical_step|speed)_exceeded)$/;

export function RejectionsPage(): ReactNode {
  const address = useAddress();
  const period = usePeriod();
  const filters = { ...period, ...filtersIn(address, FILTERS) } as Filters;
  const order = address.get('order') === 'oldest' ? 'oldest' : 'newest';
  const list = useList('listRejections', { ...filters, order });

  const [at, fingerprint] = [timeIn(address, 'at'), address.get('open')];
  const selected =
    list.data?.findIndex((each) => each.at === at && fingerprintOf(each) === fingerprint) ?? -1;
  const open = (rejection: Rejection | undefined): void =>
    changeAddress({ at: rejection?.at, open: rejection && fingerprintOf(rejection) }, { replace: true });

  return (
    <Page
      title="Rejections"
      about={<RejectionTabs />}
      tools={
        <>
          <ExportMenu tables={['rejections', 'moves']} period={period} />
          <PeriodPicker />
        </>
      }
    >
      <RejectionFilters />
      <div className="with-aside">
        <div className="column">
          <RejectionChart filters={filters} />
          <Card title="Each rejection" className="flush rejection-list" tools={<OrderChoice />}>
            <Answer to={list} empty="No rejections match.">
              {(rejections) => (
                <Listbox
                  label="Rejections"
                  count={rejections.length}
                  rowHeight={36}
                  selected={selected}
                  onSelect={(index) => open(rejections[index])}
                  onNearEnd={list.loadMore}
                >
                  {(index) => <Row of={rejections[index] as Rejection} />}
                </Listbox>
              )}
            </Answer>
          </Card>
        </div>
        {at !== undefined && fingerprint !== null ? (
          <RejectionDetail
            at={at}
            fingerprint={fingerprint}
            known={list.data?.[selected]}
            onClose={() => open(undefined)}
          />
        ) : (
          <div className="column">
            <Suspects filters={forSuspects(filters)} />
            <Concentrations filters={filters} />
          </div>
        )}
      </div>
    </Page>
  );
}

function forSuspects({ from, to, subjectId, zone, tag, reasonCode }: Filters): ParametersOf<'listSuspects'> {
  const violation = VIOLATIONS.test(reasonCode ?? '') ? reasonCode : undefined;
  return { from, to, subjectId, zone, tag, reasonCode: violation } as ParametersOf<'listSuspects'>;
}

function RejectionFilters(): ReactNode {
  return (
    <FilterBar names={FILTERS}>
      <ChoiceFilter name="reasonCode" label="Reason" choices={asChoices(REASON_CODES.toSorted())} />
      <ChoiceFilter name="kind" label="Kind" choices={asChoices(['inventory', 'move'])} />
      <ChoiceFilter name="op" label="Operation" choices={asChoices(OPS.toSorted())} />
      <ChoiceFilter
        name="enforced"
        label="Enforced"
        choices={[
          ['true', 'Yes'],
          ['false', 'No, let through'],
        ]}
      />
      <TextFilter name="subjectId" label="Subject" />
      <TextFilter name="actor" label="Actor" />
      <TextFilter name="cause" label="Cause" />
      <TextFilter name="reference" label="Reference" />
      <TextFilter name="zone" label="Zone" />
      <TextFilter name="tag" label="Tag" example="name:value" />
    </FilterBar>
  );
}

function Row({ of: { at, subjectId, reasonCode, detail, enforced } }: { of: Rejection }): ReactNode {
  return (
    <div className="rejection-row">
      <Time of={at} />
      <b className="clipped">{subjectId}</b>
      <span className="clipped">
        <Reason code={reasonCode} />
      </span>
      <span className="muted clipped">{brief(enforced ? detail : `Let through: ${detail}`)}</span>
    </div>
  );
}
