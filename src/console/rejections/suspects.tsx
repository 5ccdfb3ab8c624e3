import type { ReactNode } from 'react';
import type { ParametersOf, Schemas } from '../../client';
import { playerLink } from '../address';
import { counted, number } from '../format';
import { hasStatus, useCall } from '../queries';
import { Reason } from '../ui/facts';
import { Card } from '../ui/layout';
import { Lead } from '../ui/lead';
import { Answer } from '../ui/states';

const SHOWN = 50;

interface SuspectsProps {
  readonly filters: ParametersOf<'listSuspects'>;
  readonly refreshMs?: number;
}

export function Suspects({ filters, refreshMs }: SuspectsProps): ReactNode {
  const suspects = useCall('listSuspects', { ...filters, limit: SHOWN }, { refreshMs });
  // The subject may be a chest, which cannot move.
  const isNoPlayer = hasStatus(suspects.error, 404);
  return (
    <Card
      title="Suspects"
      hint={suspects.data?.next ? `the first ${SHOWN}` : 'by movement incidents'}
      className="flush"
    >
      <Answer
        to={{
          data: isNoPlayer ? { items: [] } : suspects.data,
          error: isNoPlayer ? null : suspects.error,
          refetch: suspects.refetch,
        }}
        empty="Nobody broke a movement rule."
      >
        {({ items }) => (
          <ol className="leads">
            {items.map(({ playerId, incidents, violations, staleMoves, longestStep, reasons, examples }) => (
              <Lead
                key={playerId}
                name={playerId}
                href={latestIncident(playerId, examples)}
                badges={
                  <>
                    {incidents === 0 && <span className="badge good">no suspect</span>}
                    {Object.keys(reasons).map((code) => (
                      <Reason key={code} code={code} />
                    ))}
                  </>
                }
              >
                {[
                  counted(incidents, 'incident'),
                  counted(violations, 'bad move'),
                  longestStep !== null && `longest step ${number(Number(longestStep.toFixed(1)))}`,
                  staleMoves > 0 && `${number(staleMoves)} stale`,
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </Lead>
            ))}
          </ol>
        )}
      </Answer>
    </Card>
  );
}

function latestIncident(playerId: string, examples: readonly Schemas['AuditedRejection'][]): string {
  const [latest] = examples.toSorted((a, b) => b.at.localeCompare(a.at));
  return playerLink(playerId, latest?.at, latest?.commandId);
}
