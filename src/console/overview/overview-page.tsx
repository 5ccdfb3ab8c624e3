import { useMemo, type ReactNode } from 'react';
import type { Schemas } from '../../client';
import { linkTo } from '../address';
import { RepeatedReferences } from '../commands/repeated-references';
import { number, percent } from '../format';
import { REFRESH_MS, useCall } from '../queries';
import { Suspects } from '../rejections/suspects';
import { useSession } from '../session/session';
import { sum, totalsBy, useBuckets, type Buckets, type Series } from '../ui/buckets';
import { Chart } from '../ui/chart';
import { Card, Page, Stat } from '../ui/layout';
import { PeriodPicker, usePeriod, usePeriodParameters, type Period } from '../ui/period';
import { Ranking } from '../ui/ranking';
import { Answer, Notice } from '../ui/states';
import { LiveFeed } from './live-feed';
import './overview.css';

const LIVE = { refreshMs: REFRESH_MS };

export function OverviewPage(): ReactNode {
  if (useSession().mayAudit) return <Dashboard />;
  return (
    <Page title="Overview">
      <Notice tone="info">
        A backend key can watch events and open any player or inventory. Charts and audits need an analyst
        key.
      </Notice>
      <LiveFeed />
    </Page>
  );
}

function outcomesOf(buckets: Buckets<Schemas['RejectionCount']>): [accepted: Series, rejected: Series] {
  return [
    { label: 'Accepted', colour: 'series-1', values: totalsBy(buckets, (row) => row.accepted) },
    {
      label: 'Rejected',
      colour: 'series-bad',
      values: totalsBy(buckets, (row) => row.attempts - row.accepted),
    },
  ];
}

function Dashboard(): ReactNode {
  const period = usePeriod('24h', REFRESH_MS);
  // Grouped by reason, it would have no row for a time without rejections.
  const traffic = useBuckets('summariseRejections', { ...period, groupBy: 'catalogVersion' }, REFRESH_MS);
  const series = useMemo(() => traffic.data && outcomesOf(traffic.data), [traffic.data]);
  const [accepted = 0, rejected = 0] = series?.map(({ values }) => sum(values)) ?? [];
  return (
    <Page title="Overview" tools={<PeriodPicker />}>
      <div className="overview">
        <div className="stats">
          <Stat
            label="Commands"
            value={series && number(accepted + rejected)}
            note="with moves and teleports"
          />
          <Stat
            label="Rejected"
            value={series && number(rejected)}
            note={series && `${percent(rejected / (accepted + rejected || 1))} of all commands`}
          />
          <Lag projection="snapshots" label="Snapshot lag" />
          <Lag projection="telemetry" label="Telemetry lag" />
        </div>
        <Card
          title="Commands and rejections"
          hint={traffic.data && `per ${traffic.data.interval}`}
          className="traffic"
        >
          <Answer to={traffic} empty="No commands in this period.">
            {(buckets) =>
              series && <Chart label="Commands over time" shape="bars" buckets={buckets} series={series} />
            }
          </Answer>
        </Card>
        <TopReasons period={period} />
        <div className="column">
          <Suspects filters={period} refreshMs={REFRESH_MS} />
          <RepeatedReferences filters={period} />
        </div>
        <LiveFeed />
      </div>
    </Page>
  );
}

function Lag({ projection, label }: { projection: 'snapshots' | 'telemetry'; label: string }): ReactNode {
  const { data, error } = useCall('getLag', {}, LIVE);
  const seconds = error ? undefined : data?.[projection];
  if (seconds === undefined) return <Stat label={label} value={undefined} note={error?.message} />;
  if (seconds === null)
    return <Stat label={label} value="Down" tone="bad" note="starting, or being rebuilt" />;
  if (seconds === 0) return <Stat label={label} value="0 s" tone="good" note="up to date with the log" />;
  return <Stat label={label} value={`${number(Math.ceil(seconds))} s`} tone="bad" note="behind the log" />;
}

function TopReasons({ period }: { period: Period }): ReactNode {
  const kept = usePeriodParameters();
  return (
    <Card title="Top reasons" hint="share of all commands">
      <Answer to={useCall('summariseRejections', period, LIVE)} empty="Nothing was rejected in this period.">
        {({ items }) => (
          <Ranking
            tone="bad"
            ranks={items.map(({ reasonCode = '', rejections, rate }) => ({
              label: reasonCode,
              value: rejections,
              note: rate < 0.001 ? '<0.1%' : percent(rate),
              href: linkTo('/rejections', { ...kept, reasonCode }),
            }))}
          />
        )}
      </Answer>
    </Card>
  );
}
