import { isString, matches } from 'class-validator';
import { Optional } from '../validation/field';
import { ID, oneOf, valueType } from '../validation/types';

const FLAG = { ...oneOf('true', 'false'), schema: { type: 'boolean' } };
const VERSION = valueType(
  { type: 'integer', minimum: 1 },
  'a whole number, 1 or more',
  (value) => isString(value) && matches(value, /^[1-9]\d{0,14}$/),
);

// eslint-disable-next-line @typescript-eslint/no-extraneous-class -- a shape with no fields refuses them all
export class NoQuery {}

export class CommandQuery {
  @Optional(FLAG, 'Answer as usual, but store nothing. No key is needed.') dryRun?: string;
  @Optional(oneOf('inventory'), 'Add the inventory as the command left it.') include?: string;
}

export class ContainerQuery {
  @Optional(ID, 'Answer only if this player owns the inventory, or may use it and is in reach.')
  actor?: string;
}

export class CatalogQuery {
  @Optional(VERSION, 'By default, the latest.') version?: string;
}

export class PublishQuery {
  @Optional(FLAG, 'Confirm that what the catalog drops is to be retired.') retire?: string;
  @Optional(FLAG, 'Report who would be affected, and publish nothing.') dryRun?: string;
}
