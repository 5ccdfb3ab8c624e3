import { isJsonObject, type JsonObject } from '../domain/json';
import type { Mistake, Path } from '../domain/mistake';
import { malformed } from '../problem';
import { layoutOf, type Layout, type Shape, type ValueType } from './field';
import type { Union } from './union';

export const MAX_MISTAKES = 1000;
const MAX_KEY_SHOWN = 128;

/** Where the walk is now. It changes, so a mistake takes a copy. */
type Trail = Path[number][];

/** Returns the input itself, so nothing is ever coerced, dropped or filled in. */
export function parse<T extends object>(shape: Shape<T> | Union, input: unknown): T {
  const mistakes = mistakesIn(shape, input);
  if (mistakes.length > 0) throw malformed(mistakes);
  return input as T;
}

/** Like `parse`, but each field's text is replaced by what it stands for. */
export function parseQuery(shape: Shape, query: unknown): object {
  const mistakes = mistakesIn(shape, query);
  if (mistakes.length > 0) throw malformed(mistakes, 'The query');
  const { fields } = layoutOf(shape);
  const entries = Object.entries(query as Record<string, string>);
  return Object.fromEntries(
    entries.map(([name, text]) => [name, fields.get(name)?.type.read?.(text) ?? text]),
  );
}

export function mistakesIn(shape: Shape | Union, input: unknown): Mistake[] {
  const mistakes: Mistake[] = [];
  checkObject(typeof shape === 'function' ? () => shape : shape.shapeOf, input, [], mistakes);
  return mistakes.slice(0, MAX_MISTAKES);
}

// Values are checked by class-validator's validators, but objects are walked here: its own walk costs a seventh
// of a whole command, and its whitelist lets keys such as "constructor" through.
function checkObject(
  shapeOf: Required<ValueType>['shapeOf'],
  input: unknown,
  path: Trail,
  mistakes: Mistake[],
): void {
  if (mistakes.length >= MAX_MISTAKES) return;
  if (!isJsonObject(input)) {
    mistakes.push({ path: [...path], message: 'must be an object' });
    return;
  }
  const shape = shapeOf(input);
  if (typeof shape !== 'function') {
    mistakes.push({ path: [...path, ...shape.path], message: shape.message });
    return;
  }

  const { fields, forms } = layoutOf(shape);
  for (const key of Object.keys(input)) {
    if (!fields.has(key) && mistakes.length < MAX_MISTAKES) mistakes.push(unknownField(path, key, fields));
  }
  fields.forEach(({ type, required }, key) => {
    const value = input[key];
    if (value !== undefined) checkValue(type, value, path, key, mistakes);
    else if (required) mistakes.push({ path: [...path, key], message: 'is required' });
  });
  if (forms.length > 0) checkForm(forms, input, path, mistakes);
}

function checkValue(type: ValueType, value: unknown, path: Trail, key: string, mistakes: Mistake[]): void {
  const { fault, shapeOf } = type;
  const message = fault(value);
  if (message !== undefined) mistakes.push({ path: [...path, key], message });
  if (message !== undefined || !shapeOf || value === null) return;
  path.push(key);
  if (!Array.isArray(value)) checkObject(shapeOf, value, path, mistakes);
  else {
    for (const [at, entry] of value.entries()) {
      path.push(at);
      checkObject(shapeOf, entry, path, mistakes);
      path.pop();
    }
  }
  path.pop();
}

function unknownField(path: Path, key: string, fields: Layout['fields']): Mistake {
  const known = fields.size > 0 ? `; the known ones are ${[...fields.keys()].join(', ')}` : '';
  return { path: [...path, key.slice(0, MAX_KEY_SHOWN)], message: `is not a known field${known}` };
}

function checkForm(forms: Layout['forms'], input: JsonObject, path: Path, mistakes: Mistake[]): void {
  const form = forms.find(({ lead }) => lead === undefined || input[lead] !== undefined);
  if (form && form.lead === undefined) return;
  if (!form?.lead) {
    mistakes.push({
      path: [...path],
      message: `must have one of ${forms.map(({ lead }) => lead).join(', ')}`,
    });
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
