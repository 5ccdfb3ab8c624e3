/** For lookups that only a bug or a damaged log can make fail. */
export function present<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`Broken invariant: ${what} is missing`);
  return value;
}
