import { STARTER_CATALOG } from '../../src/domain/catalog/starter';
import { awkwardValue, NUMBERS, setField, TEXTS, TIMES } from './awkward';

const idsOf = (list) => list.map(({ id }) => id);
const { items, currencies, inventoryTypes, recipes } = STARTER_CATALOG;
export const INVENTORIES = ['ada', 'bob', 'pile-1', '__proto__'];
const REMEMBERED = 12;

/** Words that mean something to the service, by the name of their field. A schema alone would get no further than 404. */
const WORDS = [
  [/^(id|actor|owner|consent|subjectId|playerId)$|inventoryId$/i, INVENTORIES],
  [/^itemId$/, idsOf(items)],
  [/^currency$/, idsOf(currencies)],
  [/^type$/, [...idsOf(inventoryTypes), 'ItemAdded,CommandRejected', 'PlayerMoved']],
  [/^recipeId$/, idsOf(recipes)],
  [/^(container|from)$/, ['backpack', 'backpack', 'worn', 'pile']],
  [/^as$/, ['x']],
  [/^zone$/, ['default', 'harbour']],
  [/^near$/, ['0,0,0', '1e308,-1e308,1e308', '3,0,5e-324']],
  [/^tag$/, ['build', 'build:1.4.2', 'a"b.$[0]:c']],
  [/^groupBy$/, ['reason,subject', 'tag', 'zone,catalogVersion,tag:build', 'tag:a"b.$[0]', 'tag:__proto__']],
  [/^timeZone$/, ['Europe/Berlin', 'Pacific/Kiritimati', 'Etc/GMT+12', 'utc', 'EST5EDT', 'Asia/Kolkata']],
  [/^If-Match$/, ['*', '"1"', 'W/"2", 3']],
  [/^traceparent$/, [`00-${'1'.repeat(32)}-${'2'.repeat(16)}-00`]],
];

/** Makes values that fit a schema of the OpenAPI document: mostly everyday ones, and now and then one at its edge. */
export class Values {
  /** What answers have shown to exist. */
  private readonly seen = { stackId: ['none'], commandId: ['none'], save: [{}], eventId: ['start'] };
  private keys = 0;

  constructor(
    private readonly chance,
    private readonly schemas,
  ) {}

  remember(kind, value) {
    this.seen[kind] = [...this.seen[kind], value].slice(-REMEMBERED);
  }

  recall(kind) {
    return this.chance.oneOf(this.seen[kind]);
  }

  of(schema, name = '') {
    const { chance } = this;
    if (schema.nullable && chance.happens(0.2)) return null;
    if (schema.$ref) return this.of(this.schemas[schema.$ref.split('/').at(-1)], name);
    if (schema.allOf ?? schema.oneOf) return this.of(chance.oneOf(schema.allOf ?? schema.oneOf), name);
    if (schema.enum) return chance.oneOf(schema.enum);
    switch (schema.type) {
      case 'boolean':
        return chance.happens(0.5);
      case 'integer':
      case 'number':
        // Most steps would be too steep.
        return name === 'y' && chance.happens(0.7) ? 0 : this.number(schema);
      case 'string':
        return this.text(schema, name);
      case 'array':
        return this.some(schema.minItems ?? 0, () => this.of(schema.items, name));
      case 'object':
        return schema.properties ? this.object(schema) : this.table(schema, name);
      default:
        throw new Error(`Cannot make a value for ${JSON.stringify(schema)}`);
    }
  }

  private some(least, make) {
    return Array.from({ length: this.chance.happens(0.6) ? 1 : this.chance.between(least, 4) }, make);
  }

  private number({ minimum, maximum }) {
    const { chance } = this;
    if (chance.happens(0.85))
      return chance.between(Math.max(minimum ?? 0, 0), 4) || chance.between(minimum ?? 0, 1);
    return chance.oneOf([minimum ?? -1, maximum ?? 2 ** 53 - 1, chance.oneOf(NUMBERS)]);
  }

  private text({ format }, name) {
    const { chance } = this;
    if (format === 'date-time')
      return chance.happens(0.3) ? chance.oneOf(TIMES) : `${chance.oneOf([2000, 2999])}-01-01T00:00:00+01:00`;
    if (chance.happens(0.06)) return chance.oneOf(TEXTS);
    if (/stackId$|^except$/i.test(name) || (name === 'container' && chance.happens(0.3)))
      return chance.happens(0.1) ? '@x' : this.recall('stackId');
    if (name === 'key') return this.recall('commandId');
    if (/^(commandId|Idempotency-Key)$/.test(name))
      return chance.happens(0.25) ? this.recall('commandId') : `key-${(this.keys += 1)}`;
    if (/^(after|Last-Event-ID)$/.test(name)) return this.recall('eventId');
    return chance.oneOf(WORDS.find(([names]) => names.test(name))?.[1] ?? ['1', '2', 'build']);
  }

  private object({ properties, required = [] }) {
    // These are optional only because the operation can name its goods in another way.
    const odds = (name) => (/^(stackId|itemId|quantity|commandId|ref)$/.test(name) ? 0.6 : 0.15);
    const names = Object.keys(properties).filter(
      (name) => required.includes(name) || this.chance.happens(odds(name)),
    );
    return Object.fromEntries(names.map((name) => [name, this.of(properties[name], name)]));
  }

  private table({ additionalProperties }, name) {
    const { chance } = this;
    if (name === 'save') return this.recall('save');
    const table = {};
    this.some(0, () => {
      const value = additionalProperties?.type ? this.of(additionalProperties) : awkwardValue(chance);
      setField(table, chance.oneOf(chance.happens(0.7) ? [...INVENTORIES, 'build'] : TEXTS), value);
    });
    return table;
  }
}
