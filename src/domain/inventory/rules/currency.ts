import type { CurrencyRule } from '../../catalog/rules';
import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { badQuantity, findInCatalog } from '../lookups';
import type { ChangeBalance, Pay } from '../operations';
import type { RuledInventory } from '../ruled-inventory';
import type { Outcome } from './outcome';
import { openCounterparty } from './transfer';

type Sum = Omit<ChangeBalance, 'op'>;

export function changeBalance(draft: Draft, inventory: RuledInventory, operation: ChangeBalance): Outcome {
  return (
    badQuantity(operation.amount) ?? (operation.op === 'credit' ? credit : debit)(draft, inventory, operation)
  );
}

export function credit(draft: Draft, inventory: RuledInventory, sum: Sum, recipeId?: string): Outcome {
  const rule = findInCatalog(inventory.rules.currencies, 'currency', sum.currency, 'to make');
  return rule instanceof Rejection ? rule : creditHeld(draft, inventory, sum, recipeId);
}

/** Credits a retired currency too. */
export function creditHeld(draft: Draft, inventory: RuledInventory, sum: Sum, recipeId?: string): Outcome {
  const { currency, amount: requested, partial } = sum;
  const rule = findInCatalog(inventory.rules.currencies, 'currency', currency, 'to hold');
  if (rule instanceof Rejection) return rule;
  const refusal = partial ? undefined : refusesCredit(inventory, rule, requested);
  if (refusal) return refusal;
  const amount = Math.min(requested, balanceRoom(inventory, rule));
  const balance = inventory.state.balance(currency) + amount;
  if (amount > 0) draft.emit(inventory.id, 'CurrencyCredited', { currency, amount, balance, recipeId });
  return { requested, done: amount };
}

export function debit(draft: Draft, inventory: RuledInventory, sum: Sum, recipeId?: string): Outcome {
  const { currency, amount: requested, partial } = sum;
  const rule = findInCatalog(inventory.rules.currencies, 'currency', currency, 'to hold');
  if (rule instanceof Rejection) return rule;
  const refusal = partial ? undefined : refusesDebit(inventory, rule, requested);
  if (refusal) return refusal;
  const held = inventory.state.balance(currency);
  const amount = Math.min(requested, held);
  if (amount > 0)
    draft.emit(inventory.id, 'CurrencyDebited', { currency, amount, balance: held - amount, recipeId });
  return { requested, done: amount };
}

export function pay(draft: Draft, payer: RuledInventory, payment: Omit<Pay, 'op'>, partial = false): Outcome {
  const { currency, amount: requested, toInventoryId } = payment;
  const rule =
    badQuantity(requested) ?? findInCatalog(payer.rules.currencies, 'currency', currency, 'to hold');
  if (rule instanceof Rejection) return rule;
  const payee = openCounterparty(draft, payer, toInventoryId);
  if (payee instanceof Rejection) return payee;
  const refusal = refusesDebit(payer, rule, requested) ?? refusesCredit(payee, rule, requested);
  if (refusal && !partial) return refusal;
  const amount = Math.min(requested, payer.state.balance(currency), balanceRoom(payee, rule));
  if (amount === 0) return { requested, done: 0 };

  const [left, gained] = [payer.state.balance(currency) - amount, payee.state.balance(currency) + amount];
  draft.emit(payer.id, 'CurrencySent', { currency, amount, balance: left, toInventoryId });
  draft.emit(payee.id, 'CurrencyReceived', { currency, amount, balance: gained, fromInventoryId: payer.id });
  return { requested, done: amount };
}

function balanceRoom({ state }: RuledInventory, rule: CurrencyRule): number {
  return Math.max(0, rule.max - state.balance(rule.id));
}

function refusesCredit(
  inventory: RuledInventory,
  rule: CurrencyRule,
  requested: number,
): Rejection | undefined {
  const fits = balanceRoom(inventory, rule);
  if (requested <= fits) return undefined;
  const { id: currency, max: limit } = rule;
  const balance = inventory.state.balance(currency);
  const detail = `"${inventory.id}" may hold ${limit} "${currency}", so ${fits} of ${requested} would fit.`;
  const details = { inventoryId: inventory.id, currency, requested, fits, limit, balance };
  return new Rejection('balance_limit_exceeded', detail, details);
}

function refusesDebit(
  inventory: RuledInventory,
  rule: CurrencyRule,
  requested: number,
): Rejection | undefined {
  const available = inventory.state.balance(rule.id);
  if (requested <= available) return undefined;
  const detail = `"${inventory.id}" has ${available} of the ${requested} "${rule.id}" asked for.`;
  const details = { inventoryId: inventory.id, currency: rule.id, requested, available };
  return new Rejection('insufficient_funds', detail, details);
}
