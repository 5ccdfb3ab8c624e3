import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Schemas } from '../../client';
import { changeAddress, stackLink, useAddress } from '../address';
import { sentence } from '../format';
import { useList } from '../queries';
import { Amount, PlayerLink, ReferenceLink, StackLink, Time } from '../ui/facts';
import { QuietChoice, textIn, type Choices } from '../ui/fields';
import { Card, Page, ShowMore, Table } from '../ui/layout';
import { Answer, Empty, Notice } from '../ui/states';

const DEPTHS: Choices = [
  ['', 'This stack alone'],
  ['1', 'With the stacks next to it'],
  ['5', 'Up to 5 stacks away'],
  ['20', 'Up to 20 stacks away'],
];

export function TraceForm(): ReactNode {
  const [, navigate] = useLocation();
  return (
    <form className="tools" action={(form) => navigate(stackLink(textIn(form, 'id').trim()))}>
      <input name="id" required aria-label="Stack id" placeholder="Stack id" spellCheck={false} />
      <button>Trace</button>
    </form>
  );
}

export function StackPage(): ReactNode {
  const address = useAddress();
  const [stackId, depth] = [address.get('id'), address.get('depth')];
  return (
    <Page title="Provenance" about={<code className="muted clipped">{stackId}</code>} tools={<TraceForm />}>
      <Card
        title="Where its items came from and went"
        hint={depth ? 'oldest first, with this stack’s own steps marked' : 'oldest first'}
        className="flush"
        tools={<QuietChoice name="depth" label="Depth" choices={DEPTHS} />}
      >
        {stackId ? <Trace stackId={stackId} depth={Number(depth)} /> : <Empty>Give a stack’s id.</Empty>}
      </Card>
    </Page>
  );
}

function Trace(asked: { stackId: string; depth: number }): ReactNode {
  const steps = useList('traceStack', asked);
  const deeper = DEPTHS.find(([depth]) => Number(depth) > asked.depth)?.[0];
  return (
    <>
      {steps.first?.isComplete === false && (
        <Notice tone="info">
          The trail goes on through other stacks.{' '}
          {deeper && (
            <button className="link" onClick={() => changeAddress({ depth: deeper })}>
              Follow it further
            </button>
          )}
        </Notice>
      )}
      <Answer to={steps} empty="Nothing is known of this stack.">
        {(all) => (
          <Table
            columns={[
              'Time',
              'Inventory',
              'What happened',
              '#Change',
              'Goods',
              'Stack',
              'Other end',
              'Cause',
              'Reference',
            ]}
          >
            {all.map((step, at) => (
              <Step key={at} of={step} isOwn={asked.depth > 0 && step.stackId === asked.stackId} />
            ))}
          </Table>
        )}
      </Answer>
      <ShowMore of={steps} />
    </>
  );
}

function Step({ of: step, isOwn }: { of: Schemas['StackStep']; isOwn: boolean }): ReactNode {
  const {
    at,
    inventoryId,
    event,
    recipeId,
    quantity,
    stackId,
    counterparty,
    counterpartyStackId,
    reference,
  } = step;
  return (
    <tr className={isOwn ? 'own-step' : undefined}>
      <td>
        <Time of={at} />
      </td>
      <td>
        <PlayerLink id={inventoryId} at={at} commandId={step.commandId} />
      </td>
      <td>
        {sentence(event)} {recipeId !== null && <span className="badge">{recipeId}</span>}
      </td>
      <td className="numeric">
        <Amount of={quantity} />
      </td>
      <td>{step.itemId ?? step.currency}</td>
      <td>{stackId !== null && <StackLink id={stackId} />}</td>
      <td>
        {counterparty !== null && <PlayerLink id={counterparty} at={at} commandId={step.commandId} />}{' '}
        {counterpartyStackId !== null && counterpartyStackId !== stackId && (
          <StackLink id={counterpartyStackId} />
        )}
      </td>
      <td>{step.cause}</td>
      <td>{reference !== null && <ReferenceLink reference={reference} />}</td>
    </tr>
  );
}
