import { Archive, Boxes, Coins, Hash, Search, Sword, User, type LucideIcon } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { useLocation } from 'wouter';
import { useSession } from '../session/session';
import { Spinner } from '../ui/states';
import { LINKS, useMatches, type Match, type MatchKind } from './matches';

const ICONS: Record<MatchKind, LucideIcon> = {
  player: User,
  inventory: Archive,
  reference: Hash,
  stack: Boxes,
  item: Sword,
  currency: Coins,
};

export function SearchBox(): ReactNode {
  const { mayAudit } = useSession();
  const [, navigate] = useLocation();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [active, setActive] = useState(0);
  const { matches, isSearching, error } = useMatches(text);

  const open = (match: Match | undefined): void => {
    if (!match) return;
    setText('');
    navigate(LINKS[match.kind](match.id));
    document.querySelector('main')?.focus();
  };

  // Enter may come before the answer to the last letter does.
  const isEntered = useRef(false);
  const openIfEntered = useEffectEvent(() => {
    if (isEntered.current) open(matches[active]);
    isEntered.current = false;
  });
  useEffect(() => {
    if (!isSearching) openIfEntered();
  }, [isSearching]);

  useEffect(() => {
    const focusOnSlash = (event: globalThis.KeyboardEvent): void => {
      if (event.key !== '/' || (event.target as Element).closest('input:not([type=range]), dialog')) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    isEntered.current = key === 'Enter' && isSearching;
    if (key === 'Enter' && !isSearching) open(matches[active]);
    if (key === 'Escape') setText('');
    if (key !== 'ArrowDown' && key !== 'ArrowUp') return;
    event.preventDefault();
    setActive((active + (key === 'ArrowDown' ? 1 : matches.length - 1)) % matches.length || 0);
  };

  return (
    <div className="search" role="search">
      {isSearching ? <Spinner /> : <Search />}
      <input
        ref={input}
        role="combobox"
        aria-label="Search"
        aria-autocomplete="list"
        aria-expanded={text !== ''}
        aria-controls={id}
        aria-activedescendant={matches[active] && `${id}-${active}`}
        placeholder={mayAudit ? 'Player, inventory, item, stack or reference' : 'Id of a player or inventory'}
        spellCheck={false}
        autoComplete="off"
        maxLength={256}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <kbd>/</kbd>
      {text && (
        <div className="matches" onMouseDown={(event) => event.preventDefault()}>
          <ul id={id} role="listbox" aria-label="Matches">
            {matches.map((match, at) => {
              const Icon = ICONS[match.kind];
              return (
                <li
                  key={`${match.kind}:${match.id}`}
                  id={`${id}-${at}`}
                  role="option"
                  aria-selected={at === active}
                  onMouseMove={() => setActive(at)}
                  onClick={() => open(match)}
                >
                  <Icon />
                  <span className="clipped">{match.id}</span>
                  <span className="muted">{match.kind}</span>
                </li>
              );
            })}
          </ul>
          {error && <p className="bad">{error.message}</p>}
          {matches.length === 0 && <p className="muted">{isSearching ? 'Searching…' : 'Nothing matches.'}</p>}
        </div>
      )}
    </div>
  );
}
