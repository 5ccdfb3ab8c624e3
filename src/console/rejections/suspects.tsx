import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ParametersOf, Schemas } from '../../client';
import { playerLink } from '../address';
import { counted, number } from '../format';
import { hasStatus, useCall } from '../queries';
import { Reason } from '../ui/facts';
import { Card } from '../ui/layout';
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
        to={isNoPlayer ? { ...suspects, data: { items: [] }, error: null } : suspects}
        empty="Nobody broke a movement rule."
      >
        {({ items }) => (
          <ol className="leads">
            {items.map(({ playerId, incidents, violations, staleMoves, longestStep, reasons, examples }) => (
              <li key={playerId}>
                <Link href={latestIncident(playerId, examples)}>
                  <div>
                    <b className="clipped">{playerId}</b>
                    {incidents === 0 && <span className="badge good">no suspect</span>}
                    {Object.keys(reasons).map((code) => (
                      <Reason key={code} code={code} />
                    ))}
                  </div>
                  <span className="muted">
                    {[
                      counted(incidents, 'incident'),
                      counted(violations, 'bad move'),
                      longestStep !== null && `longest step ${number(Number(longestStep.toFixed(1)))}`,
                      staleMoves > 0 && `${number(staleMoves)} stale`,
                    ]
                      .filter(Boolean)
                      .join(' · ')}
                  </span>
                  <ChevronRight />
                </Link>
              </li>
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
