import type { ReactNode } from 'react';
import type { Stack } from './board';

const FILES = import.meta.glob<string>('../art/*.{svg,png,webp}', { eager: true, import: 'default' });
/** By art name, which is the file's name without its extension. */
const IMAGES = new Map(Object.entries(FILES).map(([path, url]) => [path.replace(/^.*\/|\.\w+$/g, ''), url]));

function hueOf(name: string): number {
  let hue = 0;
  for (const letter of name) hue = (hue * 31 + letter.charCodeAt(0)) % 360;
  return hue;
}

export function Art({ name }: { name: string }): ReactNode {
  const image = IMAGES.get(name);
  if (image !== undefined) return <img className="art" src={image} alt="" draggable={false} />;
  return (
    <span className="art plain" style={{ background: `oklch(0.65 0.12 ${hueOf(name)} / 0.24)` }} aria-hidden>
      <span>{name.replace(/[-_]/g, ' ')}</span>
    </span>
  );
}

export function Tile({ stack: { art, displayName } }: { stack: Stack }): ReactNode {
  return (
    <>
      <Art name={art} />
      <span className="name">{displayName}</span>
    </>
  );
}
