import { useMemo, type ReactNode } from 'react';
import type { Schemas } from '../../client';
import { filtersIn, linkTo, playerLink, shifted, useAddress } from '../address';
import { RepeatedReferences } from '../commands/repeated-references';
import { number, percent, signed } from '../format';
import { LARGEST_PAGE, useCall, useCatalogInForce } from '../queries';
import { useBuckets, type Buckets, type Series } from '../ui/buckets';
import { Chart } from '../ui/chart';
import { Card, Page, Stat } from '../ui/layout';
import { PeriodPicker, usePeriod, usePeriodParameters, type Period } from '../ui/period';
import { Ranking, type Rank } from '../ui/ranking';
import { Answer, Empty } from '../ui/states';
import './economy.css';
import { ExportMenu } from './export-menu';
import { GoodsPicker, type Goods } from './goods';
import { TraceForm } from './stack-page';

const HOLDERS_SHOWN = 50;

export function EconomyPage(): ReactNode {
  const chosen = filtersIn(useAddress(), ['itemId', 'currency']);
  const inForce = useCatalogInForce();
  if ((chosen.itemId ?? chosen.currency) !== undefined) return <Economy goods={chosen} />;
  return (
    <Answer to={inForce}>
      {({ catalog: { currencies, items } }) => {
        const [currency, itemId] = [currencies?.[0]?.id, items[0]?.id];
        if ((currency ?? itemId) === undefined) return <Empty>The catalog has no items or currencies.</Empty>;
        return <Economy goods={currency === undefined ? { itemId } : { currency }} />;
      }}
    </Answer>
  );
}

function Economy({ goods }: { goods: Goods }): ReactNode {
  const period = usePeriod();
  const kept = usePeriodParameters();
  const filters = { ...goods, ...period };
  const balance = useCall('getEconomy', { ...filters, limit: LARGEST_PAGE });
  // Sums come as digits, since they can pass what a number holds exactly.
  const total = (name: 'opening' | 'sources' | 'sinks' | 'closing'): bigint =>
    BigInt(balance.data?.[name] ?? 0);
  const known = (text: string): string | undefined => balance.data && text;

  const byCause = (flows: readonly Schemas['Flow'][], side: 'sources' | 'sinks'): Rank[] =>
    flows
      .filter((flow) => flow[side] !== '0')
      .map(({ cause, [side]: amount }) => ({
        label: cause ?? '(no cause)',
        value: BigInt(amount),
        note: percent(Number(amount) / Number(total(side))),
        href: linkTo('/commands', { ...kept, ...goods, cause: cause ?? undefined }),
      }))
      .sort((a, b) => Number(b.value - a.value));

  return (
    <Page
      title="Economy"
      about={<GoodsPicker goods={goods} />}
      tools={
        <>
          <TraceForm />
          <ExportMenu tables={['ledger', 'rejections', 'moves']} period={period} goods={goods} />
          <PeriodPicker />
        </>
      }
    >
      <div className="economy">
        <div className="stats">
          <Stat label="Opening supply" value={known(number(total('opening')))} note="as the period began" />
          <Stat label="Made" value={known(signed(total('sources')))} tone="good" note="by all sources" />
          <Stat label="Destroyed" value={known(signed(-total('sinks')))} tone="bad" note="by all sinks" />
          <Stat
            label="Closing supply"
            value={known(number(total('closing')))}
            note={known(`${signed(total('closing') - total('opening'))} in the period`)}
          />
        </div>
        <Supply filters={filters} />
        {(['sources', 'sinks'] as const).map((side) => (
          <Card key={side} title={side === 'sources' ? 'Sources' : 'Sinks'} hint="by cause">
            <Answer to={balance}>
              {({ items }) =>
                total(side) === 0n ? (
                  <Empty>None in this period.</Empty>
                ) : (
                  <Ranking tone={side === 'sources' ? 'good' : 'bad'} ranks={byCause(items, side)} />
                )
              }
            </Answer>
          </Card>
        ))}
        <div className="column aside">
          <Holders goods={goods} until={period.to} supply={total('closing')} />
          <RepeatedReferences filters={filters} />
        </div>
      </div>
    </Page>
  );
}

/** At each edge. Through an interval in which nothing happened, it stays as it was. */
function supplyOf({ edges, items }: Buckets<Schemas['Flow']>): Series[] {
  const closings = new Map(items.map(({ bucket, closing }) => [bucket + 1, BigInt(closing ?? 0)]));
  let supply = BigInt(items[0]?.opening ?? 0);
  const exact = edges.map((_, at) => (supply = closings.get(at) ?? supply));
  return [{ label: 'Supply', colour: 'series-1', values: exact.map(Number), exact }];
}

function Supply({ filters }: { filters: Goods & Period }): ReactNode {
  const flows = useBuckets('getEconomy', filters);
  const series = useMemo(() => (flows.data ? supplyOf(flows.data) : []), [flows.data]);
  return (
    <Card title="Supply" hint="in all inventories · drag to zoom" className="supply">
      <Answer to={flows} empty="None was made or destroyed in this period.">
        {(buckets) => <Chart label="Supply over time" shape="line" buckets={buckets} series={series} />}
      </Answer>
    </Card>
  );
}

function Holders({
  goods,
  until,
  supply,
}: {
  goods: Goods;
  until: string | undefined;
  supply: bigint;
}): ReactNode {
  // A period ends before its `to`, and a moment includes its millisecond.
  const at = until && shifted(until, -1);
  return (
    <Card title="Top holders" hint={at ? 'as the period ended' : 'now'}>
      <Answer to={useCall('listHolders', { ...goods, at, limit: HOLDERS_SHOWN })} empty="Nobody holds any.">
        {({ items }) => (
          <Ranking
            ranks={items.map(({ inventoryId, quantity }) => ({
              label: inventoryId,
              value: quantity,
              note: supply > 0n ? percent(quantity / Number(supply)) : undefined,
              href: playerLink(inventoryId, at),
            }))}
          />
        )}
      </Answer>
    </Card>
  );
}
