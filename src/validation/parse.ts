import { validateSync } from 'class-validator';
import { isJsonObject, type JsonObject } from '../domain/json';
import type { Mistake, Path } from '../domain/mistake';
import { malformed } from '../problem';
import { checkedClassOf, layoutOf, type Layout, type Shape, type ValueType } from './field';

export const MAX_MISTAKES = 1000;
const MAX_KEY_SHOWN = 128;

/** Returns the input itself, so nothing is ever coerced, dropped or filled in. */
export function parse<T extends object>(shape: Shape<T>, input: unknown): T {
  const mistakes = mistakesIn(shape, input);
  if (mistakes.length > 0) throw malformed(mistakes);
  return input as T;
}

export function mistakesIn(shape: Shape, input: unknown): Mistake[] {
  const mistakes: Mistake[] = [];
  checkObject(() => shape, input, [], mistakes);
  return mistakes.slice(0, MAX_MISTAKES);
}

// Nested objects and unknown keys are walked here: class-transformer is slow, and class-validator's own
// whitelist lets keys such as "constructor" through.
function checkObject(
  shapeOf: Required<ValueType>['shapeOf'],
  input: unknown,
  path: Path,
  mistakes: Mistake[],
): void {
  if (mistakes.length >= MAX_MISTAKES) return;
  if (!isJsonObject(input)) {
    mistakes.push({ path, message: 'must be an object' });
    return;
  }
  const shape = shapeOf(input);
  if (typeof shape !== 'function') {
    mistakes.push({ path: [...path, ...shape.path], message: shape.message });
    return;
  }

  const layout = layoutOf(shape);
  const { fields, forms } = layout;
  const instance = new (checkedClassOf(layout))();
  const groups: string[] = [];
  for (const key of Object.keys(input)) {
    if (fields.has(key)) {
      instance[key] = input[key];
      groups.push(key);
    } else if (mistakes.length < MAX_MISTAKES) {
      mistakes.push(unknownField(path, key, fields));
    }
  }
  const options = { groups, skipUndefinedProperties: true, forbidUnknownValues: false };
  for (const { property, constraints } of validateSync(instance, options)) {
    mistakes.push({ path: [...path, property], message: Object.values(constraints ?? {}).join('; ') });
    instance[property] = null;
  }
  for (const [key, { type, required }] of fields) {
    const value = instance[key];
    if (value === undefined) {
      if (required) mistakes.push({ path: [...path, key], message: 'is required' });
    } else if (type.shapeOf && Array.isArray(value)) {
      for (const [at, entry] of value.entries())
        checkObject(type.shapeOf, entry, [...path, key, at], mistakes);
    } else if (type.shapeOf && value !== null) {
      checkObject(type.shapeOf, value, [...path, key], mistakes);
    }
  }
  if (forms.length > 0) checkForm(forms, input, path, mistakes);
}

function unknownField(path: Path, key: string, fields: Layout['fields']): Mistake {
  const known = fields.size > 0 ? `; the known ones are ${[...fields.keys()].join(', ')}` : '';
  return { path: [...path, key.slice(0, MAX_KEY_SHOWN)], message: `is not a known field${known}` };
}

function checkForm(forms: Layout['forms'], input: JsonObject, path: Path, mistakes: Mistake[]): void {
  const form = forms.find(({ lead }) => input[lead] !== undefined);
  if (!form) {
    mistakes.push({ path, message: `must have one of ${forms.map(({ lead }) => lead).join(', ')}` });
    return;
  }
  for (const key of form.needs) {
    if (input[key] === undefined)
      mistakes.push({ path: [...path, key], message: `is required with ${form.lead}` });
  }
  for (const key of form.excludes) {
    if (input[key] !== undefined)
      mistakes.push({ path: [...path, key], message: `cannot be used with ${form.lead}` });
  }
}
