import { Pause, Play } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { FeedEvent } from '../../client';
import { changeAddress, useAddress } from '../address';
import { goodsChangesOf, violationOf } from '../events';
import { clock, number, point, sentence } from '../format';
import { Amount, PlayerLink, Reason } from '../ui/facts';
import { Card } from '../ui/layout';
import { Answer, Empty } from '../ui/states';
import { useFeed, type Received } from './use-feed';

export function LiveFeed(): ReactNode {
  const withMoves = useAddress().has('moves');
  const feed = useFeed(withMoves);
  const [paused, setPaused] = useState<Received>();
  const missed = paused && feed.data ? feed.data.count - paused.count : 0;
  return (
    <Card
      title="Live feed"
      className="feed flush"
      hint={paused ? `paused, ${number(missed)} new` : feed.data && !feed.error && <i className="live-dot" />}
      tools={
        <>
          <label className="check">
            <input
              type="checkbox"
              checked={withMoves}
              onChange={() => changeAddress({ moves: withMoves ? undefined : 'shown' })}
            />
            Moves
          </label>
          <button disabled={!feed.data} onClick={() => setPaused(paused ? undefined : feed.data)}>
            {paused ? <Play /> : <Pause />} {paused ? 'Resume' : 'Pause'}
          </button>
        </>
      }
    >
      <Answer to={feed}>
        {(live) => {
          const { latest } = paused ?? live;
          if (latest.length === 0) return <Empty>Events appear here as they happen.</Empty>;
          return (
            <ol>
              {latest.map((event) => (
                <FeedRow key={event.id} event={event} />
              ))}
            </ol>
          );
        }}
      </Answer>
    </Card>
  );
}

const FeedRow = memo(function FeedRow({ event: { time, data } }: { event: FeedEvent }): ReactNode {
  const subject = 'playerId' in data ? data.playerId : 'inventoryId' in data ? data.inventoryId : undefined;
  const [change] = goodsChangesOf(data);
  const violation = violationOf(data);
  return (
    <li>
      <time dateTime={time}>{clock(time)}</time>
      {subject === undefined ? <span /> : <PlayerLink id={subject} at={time} commandId={data.commandId} />}
      <span className="clipped">
        {violation ? (
          <Reason code={violation.reasonCode} />
        ) : change ? (
          <>
            <Amount of={change.quantity} /> {change.goods}
          </>
        ) : data.type === 'PlayerMoved' ? (
          `Moved to ${point(data.data.to)}`
        ) : (
          sentence(data.type)
        )}
      </span>
      <span className="muted clipped">{data.cause}</span>
    </li>
  );
});
