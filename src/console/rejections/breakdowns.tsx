import { useMemo, type ReactNode } from 'react';
import type { ParametersOf, Schemas } from '../../client';
import { linkTo, useAddress } from '../address';
import { percent } from '../format';
import { useCall } from '../queries';
import { seriesBy, useBuckets } from '../ui/buckets';
import { Chart } from '../ui/chart';
import { QuietChoice, type Choices } from '../ui/fields';
import { Card } from '../ui/layout';
import { Ranking } from '../ui/ranking';
import { Answer, Empty } from '../ui/states';

export type Filters = Omit<ParametersOf<'listRejections'>, 'order' | 'limit' | 'cursor'>;

const GROUPS: Choices = [
  ['', 'By reason'],
  ['subject', 'By subject'],
  ['zone', 'By zone'],
  ['tag', 'By tag'],
  ['catalogVersion', 'By catalog version'],
];

function groupOf({ reasonCode, subjectId, zone, tag, catalogVersion }: Schemas['RejectionCount']): string {
  return (
    reasonCode ??
    subjectId ??
    zone ??
    tag ??
    (catalogVersion === undefined ? '(none)' : `version ${catalogVersion}`)
  );
}

export function RejectionChart({ filters }: { filters: Filters }): ReactNode {
  const counts = useBuckets('summariseRejections', {
    ...filters,
    groupBy: useAddress().get('groupBy') ?? 'reason',
  });
  const series = useMemo(
    () => (counts.data ? seriesBy(counts.data, groupOf, (row) => row.rejections) : []),
    [counts.data],
  );
  return (
    <Card
      title="Over time"
      className="rejection-chart"
      hint={series.length > 0 && `per ${String(counts.data?.interval)} · drag to zoom`}
      tools={<QuietChoice name="groupBy" label="Group" choices={GROUPS} />}
    >
      <Answer to={counts}>
        {(buckets) =>
          series.length > 0 ? (
            <Chart label="Rejections over time" shape="bars" buckets={buckets} series={series} />
          ) : (
            <Empty>No rejections match.</Empty>
          )
        }
      </Answer>
    </Card>
  );
}

/** Where the matching rejections gather, which is how a bad build or zone shows. Each line narrows the page to it. */
export function Concentrations({ filters }: { filters: Filters }): ReactNode {
  return (
    <Card title="Where they gather" hint="with the rate of rejection" className="concentrations">
      <Concentration title="Tags" groupBy="tag" filter="tag" filters={filters} />
      <Concentration title="Zones" groupBy="zone" filter="zone" filters={filters} />
      <Concentration title="Subjects" groupBy="subject" filter="subjectId" filters={filters} />
    </Card>
  );
}

interface ConcentrationProps {
  readonly title: string;
  readonly groupBy: string;
  readonly filter: 'tag' | 'zone' | 'subjectId';
  readonly filters: Filters;
}

function Concentration({ title, groupBy, filter, filters }: ConcentrationProps): ReactNode {
  const kept = Object.fromEntries(useAddress());
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <Answer to={useCall('summariseRejections', { ...filters, groupBy, limit: 4 })}>
        {({ items }) => {
          const ranks = items.flatMap(({ [filter]: label, rejections, rate }) => {
            if (!label || rejections === 0) return [];
            return {
              label,
              value: rejections,
              note: percent(rate),
              href: linkTo('/rejections', { ...kept, [filter]: label }),
            };
          });
          return ranks.length > 0 ? <Ranking tone="bad" ranks={ranks} /> : <p className="muted">None</p>;
        }}
      </Answer>
    </section>
  );
}
