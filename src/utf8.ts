const decoder = new TextDecoder('utf-8', { fatal: true });

export const NOT_UTF8 = 'is not UTF-8 text; save it as UTF-8';

/** Drops a byte-order mark. Undefined for other encodings, since a guess could change an id for good. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}
