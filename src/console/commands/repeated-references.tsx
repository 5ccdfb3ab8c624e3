import type { ReactNode } from 'react';
import type { ParametersOf } from '../../client';
import { referenceLink } from '../address';
import { counted } from '../format';
import { useCall } from '../queries';
import { Time } from '../ui/facts';
import { Card } from '../ui/layout';
import { Lead } from '../ui/lead';
import { Answer } from '../ui/states';

export function RepeatedReferences({
  filters,
}: {
  filters: ParametersOf<'listRepeatedReferences'>;
}): ReactNode {
  return (
    <Card title="Repeated references" hint="done twice for one player" className="flush repeats">
      <Answer
        to={useCall('listRepeatedReferences', { ...filters, limit: 20 })}
        empty="Nothing was done twice."
      >
        {({ items }) => (
          <ol className="leads">
            {items.map(({ reference, cause, repeats, inventories, lastAt }) => (
              <Lead
                key={JSON.stringify([reference, cause])}
                name={reference}
                href={`${referenceLink(reference)}&repeated=true`}
                badges={cause !== null && <span className="badge">{cause}</span>}
              >
                {counted(repeats, 'repeat')} in {counted(inventories, 'inventory', 'inventories')} · last{' '}
                <Time of={lastAt} />
              </Lead>
            ))}
          </ol>
        )}
      </Answer>
    </Card>
  );
}
