import type { JsonObject } from '../domain/json';
import type { Mistake } from '../domain/mistake';

/** A class whose decorated fields describe a JSON object, both to validation and to OpenAPI. */
export type Shape<T extends object = object> = new () => T;

export interface ValueType {
  readonly schema: object;
  /** Completes "field … " for a value that is not of this type. */
  readonly fault: (value: unknown) => string | undefined;
  /** For a query string: what the text stands for, if not itself. */
  readonly read?: (text: string) => unknown;
  /** For an object, or a list of them: the shape to check it against. */
  readonly shapeOf?: (value: JsonObject) => Shape | Mistake;
}

/** One of the ways to fill an object in. Its lead field tells which was meant. */
interface Form {
  readonly lead: string | undefined;
  readonly needs: readonly string[];
  readonly excludes: readonly string[];
}

interface Declaration {
  readonly target: object;
  readonly name: string;
  readonly type: ValueType;
  readonly required: boolean;
  readonly description?: string;
}

export interface Layout {
  readonly fields: Map<string, Omit<Declaration, 'target' | 'name'>>;
  forms: readonly Form[];
}

const declarations: Declaration[] = [];
const layouts = new Map<unknown, Layout>();

export function layoutOf(shape: unknown): Layout {
  let layout = layouts.get(shape);
  if (!layout) {
    const inherited = layouts.get(Object.getPrototypeOf(shape));
    layouts.set(shape, (layout = { fields: new Map(inherited?.fields), forms: [] }));
  }
  return layout;
}

function declare(type: ValueType, required: boolean, description?: string): PropertyDecorator {
  return (target, name) => {
    layoutOf(target.constructor).fields.set(String(name), { type, required, description });
    declarations.push({ target, name: String(name), type, required, description });
  };
}

/** The fields declared since the last call. */
export function takeDeclarations(): Declaration[] {
  return declarations.splice(0);
}

export function Field(type: ValueType, description?: string): PropertyDecorator {
  return declare(type, true, description);
}

/** May be left out. Null is a value like any other, so it is refused unless the type allows it. */
export function Optional(type: ValueType, description?: string): PropertyDecorator {
  return declare(type, false, description);
}

/**
 * Sets of fields of which an object must use exactly one. Each starts with its lead, and "?" marks an optional
 * field. An empty set, put last, lets it use none.
 */
export function Forms(...forms: string[][]): ClassDecorator {
  const all = [...new Set(forms.flat().map((field) => field.replace('?', '')))];
  return (shape) => {
    layoutOf(shape).forms = forms.map((form) => ({
      lead: form[0],
      needs: form.filter((field) => !field.endsWith('?')),
      excludes: all.filter((field) => !form.includes(field) && !form.includes(`${field}?`)),
    }));
  };
}
