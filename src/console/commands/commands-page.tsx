import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ParametersOf, Schemas } from '../../client';
import { RevertButton } from '../acting/revert';
import { filtersIn, linkTo, useAddress } from '../address';
import { GoodsPicker } from '../economy/goods';
import { number } from '../format';
import { useList } from '../queries';
import { Amount, PlayerLink, ReferenceLink, Tags, Time } from '../ui/facts';
import { ChoiceFilter, Field, FilterBar, OrderChoice, TextFilter } from '../ui/fields';
import { Card, Page, ShowMore, Table } from '../ui/layout';
import { PeriodPicker, usePeriod, usePeriodParameters } from '../ui/period';
import { Answer } from '../ui/states';
import './commands.css';

const FILTERS = [
  'reference',
  'repeated',
  'cause',
  'itemId',
  'currency',
  'inventoryId',
  'subjectId',
  'actor',
  'zone',
  'tag',
] as const;
const CHANGES_SHOWN = 4;

export function CommandsPage(): ReactNode {
  const filters = filtersIn(useAddress(), [...FILTERS, 'order']);
  const commands = useList('listCommands', { ...usePeriod(), ...filters } as ParametersOf<'listCommands'>);
  const rejected = linkTo('/rejections', { ...usePeriodParameters(), reference: filters.reference });
  return (
    <Page title="Commands" tools={<PeriodPicker />}>
      <FilterBar names={FILTERS}>
        <TextFilter name="reference" label="Reference" />
        <ChoiceFilter name="repeated" label="Repeats" choices={[['true', 'Only repeats']]} />
        <TextFilter name="cause" label="Cause" />
        <Field label="Goods">
          <GoodsPicker goods={filters} isOptional />
        </Field>
        <TextFilter name="inventoryId" label="Changed inventory" />
        <TextFilter name="subjectId" label="Subject" />
        <TextFilter name="actor" label="Actor" />
        <TextFilter name="zone" label="Zone" />
        <TextFilter name="tag" label="Tag" example="name:value" />
      </FilterBar>
      <Card
        title="Accepted commands"
        className="flush"
        hint={
          filters.reference !== undefined && (
            <Link href={rejected}>See rejected ones with this reference</Link>
          )
        }
        tools={<OrderChoice />}
      >
        <Answer to={commands} empty="No accepted commands match.">
          {(all) => (
            <Table columns={['Time', 'Subject', 'Changes', 'Cause', 'Reference', 'Tags', 'Sent by', '']}>
              {all.map((command) => (
                <Row key={JSON.stringify([command.subjectId, command.commandId])} of={command} />
              ))}
            </Table>
          )}
        </Answer>
        <ShowMore of={commands} />
      </Card>
    </Page>
  );
}

function Row({ of: command }: { of: Schemas['AuditedCommand'] }): ReactNode {
  const { at, subjectId, commandId, changes, changeCount, reference, isReverted } = command;
  return (
    <tr>
      <td>
        <Time of={at} />
      </td>
      <td>
        <PlayerLink id={subjectId} at={at} commandId={commandId} />
      </td>
      <td>
        <div className="changes">
          {changes.slice(0, CHANGES_SHOWN).map(({ inventoryId, itemId, currency, quantity }, place) => (
            <span key={place}>
              <Amount of={quantity} /> {itemId ?? currency}
              {inventoryId !== subjectId && <span className="muted"> ({inventoryId})</span>}
            </span>
          ))}
          {changeCount > CHANGES_SHOWN && (
            <span className="muted">and {number(changeCount - CHANGES_SHOWN)} more</span>
          )}
          {changeCount === 0 && <span className="muted">No goods</span>}
        </div>
      </td>
      <td>{command.cause}</td>
      <td>{reference !== null && <ReferenceLink reference={reference} />}</td>
      <td>
        <Tags of={command.tags} />
      </td>
      <td className="muted" title={commandId ?? undefined}>
        {command.caller}
      </td>
      <td className="outcome">
        {command.isRevert && <span className="badge info">revert</span>}
        {isReverted && <span className="badge warn">reverted</span>}
        {commandId !== null && (
          <RevertButton {...{ subjectId, commandId }} isOffered={!isReverted && changeCount > 0} />
        )}
      </td>
    </tr>
  );
}
