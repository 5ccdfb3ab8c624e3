import { isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument } from 'yaml';
import type { Document, Node, Scalar, YAMLMap } from 'yaml';
import { isJsonObject, type JsonObject } from '../domain/json';
import type { Path } from '../domain/mistake';

/** Twenty fields for each item of the largest catalog. */
const MAX_MERGED_FIELDS = 1_000_000;

/** Takes no memory, and a small part of the time that parsing would. */
export function hasMoreTokens(text: string, limit: number): boolean {
  const tokens = new Lexer().lex(text);
  for (let count = 0; count <= limit; count++) if (tokens.next().done) return false;
  return true;
}

/**
 * A YAML text as plain values. The library parses, but its own conversion is not used: that takes exponential
 * time on nested merges, and quadratic time on many aliases or keys.
 */
export class Yaml {
  /** With any of these, `value` means nothing. */
  readonly faults: { readonly message: string; readonly line: number }[] = [];
  readonly value: unknown;
  private readonly lineCounter = new LineCounter();
  private readonly document: Document;
  private readonly anchors = new Map<string, unknown>();
  private mergedFields = 0;

  constructor(text: string) {
    // YAML counts a lone CR as a line break, and the library does not.
    this.document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
      lineCounter: this.lineCounter,
      prettyErrors: false,
      resolveKnownTags: false,
      // Else "%YAML 1.1" would bring in dates and sets, and the key 007 would become 7.
      schema: 'core',
      stringKeys: true,
      uniqueKeys: false,
    });
    for (const { code, message, pos } of [...this.document.errors, ...this.document.warnings]) {
      this.faults.push({ message: MESSAGES[code] ?? message, line: this.lineCounter.linePos(pos[0]).line });
    }
    this.value = this.faults.length > 0 ? undefined : this.convert(this.document.contents);
  }

  /** Of the nearest node that exists: a missing field has none of its own. */
  lineOf(path: Path): number {
    for (let length = path.length; length > 0; length--) {
      const node = this.document.getIn(path.slice(0, length), true);
      if (isNode(node)) return this.lineOfNode(node);
    }
    return 1;
  }

  private lineOfNode({ range }: Node): number {
    return this.lineCounter.linePos(range?.[0] ?? 0).line;
  }

  private refuse(node: Node, message: string): void {
    this.faults.push({ message, line: this.lineOfNode(node) });
  }

  /** An alias shares its anchor's value, so a bomb costs nothing until a size check stops it. */
  private convert(node: unknown): unknown {
    if (!isNode(node)) return null;
    if (isAlias(node)) {
      if (!this.anchors.has(node.source))
        this.refuse(node, `*${node.source} has no anchor that ends above it`);
      return this.anchors.get(node.source);
    }
    let value: unknown;
    if (isSeq(node)) value = node.items.map((item) => this.convert(item));
    else value = isMap(node) ? this.convertMap(node) : node.value;
    if (node.anchor !== undefined) this.anchors.set(node.anchor, value);
    return value;
  }

  private convertMap(map: YAMLMap): JsonObject {
    const fields = new Map<string, unknown>();
    const written = new Set<string>();
    for (const pair of map.items) {
      const key = isScalar(pair.key) ? pair.key : undefined;
      const name = String(this.convert(key));
      const value = this.convert(pair.value);
      if (written.has(name)) this.refuse(key ?? map, `the key "${name}" is given twice`);
      written.add(name);
      if (name === '<<' && key?.type === 'PLAIN') this.merge(key, value, fields);
      else fields.set(name, value);
    }
    return Object.fromEntries(fields);
  }

  private merge(key: Scalar, sources: unknown, fields: Map<string, unknown>): void {
    for (const source of Array.isArray(sources) ? (sources as unknown[]) : [sources]) {
      if (this.mergedFields > MAX_MERGED_FIELDS) return;
      if (!isJsonObject(source)) {
        this.refuse(key, '<< takes a map, or a list of maps');
        return;
      }
      const entries = Object.entries(source);
      for (const [name, value] of entries) if (!fields.has(name)) fields.set(name, value);
      this.mergedFields += entries.length || 1;
      if (this.mergedFields > MAX_MERGED_FIELDS)
        this.refuse(key, `<< may copy ${MAX_MERGED_FIELDS} fields in all`);
    }
  }
}

/** In place of the library's messages that speak of its own options and terms. */
const MESSAGES: Partial<Record<string, string>> = {
  MULTILINE_IMPLICIT_KEY: 'a key needs a colon and an ordinary space after it, and a comment begins with #',
  MULTIPLE_DOCS: 'a second document begins here',
  NON_STRING_KEY: 'a key must be text',
  RESOURCE_EXHAUSTION: 'it is nested too deeply',
};
