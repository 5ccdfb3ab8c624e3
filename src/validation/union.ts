import type { JsonObject } from '../domain/json';
import type { Mistake } from '../domain/mistake';
import { layoutOf, type Shape, type ValueType } from './field';
import { ANY_OBJECT } from './types';

/** Objects of several shapes, told apart by one field. */
export interface Union extends ValueType {
  readonly name: string;
  readonly shapes: readonly Shape[];
  /** The values of the telling field. */
  readonly tags: readonly string[];
  /** For OpenAPI, in which `schema` only refers to it by name: generators then make one type of it. */
  readonly definition: object;
  readonly shapeOf: (value: JsonObject) => Shape | Mistake;
}

/** Each shape lists its own values of `field`, with `oneOf`. */
export function union(name: string, field: string, shapes: readonly Shape[]): Union {
  const tagsOf = (shape: Shape): string[] =>
    (layoutOf(shape).fields.get(field)?.type.schema as { enum: string[] }).enum;
  const byTag = new Map(shapes.flatMap((shape) => tagsOf(shape).map((tag) => [tag, shape] as const)));
  const tags = [...byTag.keys()];
  const unknown = { path: [field], message: `must be one of ${tags.join(', ')}` };
  const mapping = Object.fromEntries([...byTag].map(([tag, shape]) => [tag, pathTo(shape.name)]));
  return {
    name,
    shapes,
    tags,
    definition: {
      oneOf: shapes.map((shape) => ({ $ref: pathTo(shape.name) })),
      discriminator: { propertyName: field, mapping },
    },
    schema: { $ref: pathTo(name) },
    fault: ANY_OBJECT.fault,
    shapeOf: (value) => byTag.get(value[field] as string) ?? unknown,
  };
}

function pathTo(schema: string): string {
  return `#/components/schemas/${schema}`;
}
