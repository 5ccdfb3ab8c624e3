// Run by .ci/check-package, beside an installed package and its running service.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Stowage } from 'stowage/client';

const { url } = JSON.parse(readFileSync('data/service.json', 'utf8'));
const stowage = new Stowage({ url, apiKey: readFileSync('data/api-key', 'utf8').trim() });

await stowage.create('ada', { type: 'player' });
const socket = await stowage.socket();
const loot = await socket.send({
  kind: 'inventory',
  inventoryId: 'ada',
  operations: [{ op: 'add', itemId: 'arrow', quantity: 30 }],
});
socket.close();
assert(loot.ok);
const [event] = loot.body.events;
assert(event.type === 'ItemAdded');
assert.equal(event.data.resultingQuantity, 30);

const debit = await stowage.command('ada', { operations: [{ op: 'debit', currency: 'gold', amount: 1 }] });
assert(!debit.ok);
assert.equal(debit.reasonCode, 'insufficient_funds');
assert.equal((await stowage.call('getEconomy', { itemId: 'arrow' })).closing, '30');
assert.equal((await fetch(`${url}/docs`)).status, 200);

await assert.rejects(
  // @ts-expect-error -- the types know each operation's fields
  stowage.command('ada', { operations: [{ op: 'add', currency: 'gold' }] }),
  /itemId is required/,
);
