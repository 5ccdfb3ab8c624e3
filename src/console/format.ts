import type { Schemas } from '../client';

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 3 });
const SIGNED = new Intl.NumberFormat('en', { signDisplay: 'exceptZero' });
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat('en', { style: 'percent', minimumFractionDigits: 1 });
const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });
const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });

export const TIME_ZONE = CLOCK.resolvedOptions().timeZone;

export const number = (value: number | bigint): string => NUMBER.format(value);
export const signed = (value: number | bigint): string => SIGNED.format(value).replace('-', '−');
export const compact = (value: number): string => COMPACT.format(value);
export const percent = (share: number): string => PERCENT.format(share);
export const clock = (time: string | number): string => CLOCK.format(new Date(time));
export const day = (time: string | number): string => DAY.format(new Date(time));
export const dayAndClock = (time: string | number): string => `${day(time)}, ${clock(time)}`;

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function point({ x, y, z }: Schemas['Point']): string {
  return `(${[x, y, z].map((coordinate) => Number(coordinate.toFixed(2))).join(', ')})`;
}

/** "ItemAdded" becomes "Item added". */
export function sentence(name: string): string {
  const words = name.replace(/(?<=.)[A-Z]/g, ' $&').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Cuts the long decimals of a sentence short, outside the ids that it quotes. The evidence has them whole. */
export function brief(text: string): string {
  return text.replace(/"[^"]*"|(\d\.\d{2})\d{4,}/g, (all, start?: string) => (start ? `${start}…` : all));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
