import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { linkTo } from '../address';
import { RepeatedReferences } from '../commands/repeated-references';
import { number, percent } from '../format';
import { useList } from '../queries';
import { Suspects } from '../rejections/suspects';
import { PlayerLink } from '../ui/facts';
import { Card, Page, ShowMore, Table } from '../ui/layout';
import { PeriodPicker, usePeriod, usePeriodParameters } from '../ui/period';
import { Answer } from '../ui/states';

export function PlayersPage(): ReactNode {
  const period = usePeriod();
  const kept = usePeriodParameters();
  const subjects = useList('summariseRejections', { ...period, groupBy: 'subject' });
  return (
    <Page title="Players" tools={<PeriodPicker />}>
      <div className="with-aside">
        <Card title="Active players and inventories" hint="most rejected first" className="flush">
          <Answer to={subjects} empty="Nobody was active in this period.">
            {(rows) => (
              <Table columns={['Id', '#Commands', '#Rejections', '#Rate']}>
                {rows.map(({ subjectId = '', attempts, rejections, rate }) => (
                  <tr key={subjectId}>
                    <td>
                      <PlayerLink id={subjectId} />
                    </td>
                    <td className="numeric">{number(attempts)}</td>
                    <td className="numeric">
                      <Link href={linkTo('/rejections', { ...kept, subjectId })}>{number(rejections)}</Link>
                    </td>
                    <td className="numeric">{percent(rate)}</td>
                  </tr>
                ))}
              </Table>
            )}
          </Answer>
          <ShowMore of={subjects} />
        </Card>
        <div className="column">
          <Suspects filters={period} />
          <RepeatedReferences filters={period} />
        </div>
      </div>
    </Page>
  );
}
