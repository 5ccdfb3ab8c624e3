import { useEffect, useState } from 'react';
import type { Schemas } from '../../client';
import { linkTo, playerLink, referenceLink, stackLink } from '../address';
import { useCall, useCatalog } from '../queries';
import { useSession } from '../session/session';

export type MatchKind = Schemas['SearchMatch']['kind'] | 'item' | 'currency';

export interface Match {
  readonly kind: MatchKind;
  readonly id: string;
}

const TYPING_PAUSE_MS = 120;
const IDS_SHOWN = 8;
const GOODS_SHOWN = 4;

export const LINKS: Record<MatchKind, (id: string) => string> = {
  player: playerLink,
  inventory: playerLink,
  reference: referenceLink,
  stack: stackLink,
  item: (itemId) => linkTo('/economy', { itemId }),
  currency: (currency) => linkTo('/economy', { currency }),
};

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function goodsMatching(catalog: Schemas['Catalog'] | undefined, text: string): Match[] {
  const among = (kind: MatchKind, all: readonly { id: string; name?: string }[] = []): Match[] =>
    all
      .filter(({ id, name = '' }) => `${id}\n${name}`.toLowerCase().includes(text.toLowerCase()))
      .map(({ id }) => ({ kind, id }));
  return [...among('currency', catalog?.currencies), ...among('item', catalog?.items)]
    .sort((a, b) => a.id.length - b.id.length)
    .slice(0, GOODS_SHOWN);
}

/** Closest first. Where the service's search cannot be had or is behind, the text is offered as a player's exact id. */
export function useMatches(text: string): { matches: Match[]; isSearching: boolean; error: Error | null } {
  const { mayAudit } = useSession();
  const catalog = useCatalog();
  const settled = useSettled(text);
  const asked = mayAudit && settled ? { text: settled, limit: IDS_SHOWN } : null;
  const { data, error, isFetching } = useCall('search', asked, { keepsLast: true });
  if (!text) return { matches: [], isSearching: false, error: null };
  if (!mayAudit) return { matches: [{ kind: 'player', id: text }], isSearching: false, error: null };

  const found = data?.items ?? [];
  const isUnsure = error !== null || (data?.isCurrent === false && found.length === 0);
  const ids: Match[] = isUnsure ? [{ kind: 'player', id: text }] : found;
  const distance = ({ id }: Match): number =>
    id === text ? 0 : id.toLowerCase().startsWith(text.toLowerCase()) ? 1 : 2;
  const matches = [...ids, ...goodsMatching(catalog, text)].sort((a, b) => distance(a) - distance(b));
  return { matches, isSearching: settled !== text || isFetching, error };
}
