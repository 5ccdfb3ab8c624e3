import fc from 'fast-check';
import { history, settings, stock, WEIGHTS } from './generate';
import { Simulation } from './simulation';

const CODES = `invalid_quantity invalid_item invalid_currency invalid_recipe unknown_inventory unknown_stack
  unknown_container invalid_slot inventory_exists inventory_not_empty inventory_full container_full
  insufficient_quantity insufficient_funds max_owned_exceeded balance_limit_exceeded slot_occupied slot_mismatch
  not_stackable stack_full container_cycle container_not_empty same_source_and_target not_owner inventory_frozen
  invalid_save`.split(/\s+/);

it('agrees with a naive model, and keeps every invariant, over random commands and catalog changes', () => {
  const reached = new Set();
  const property = fc.property(stock, history(120), (adds, steps) => {
    const simulation = new Simulation(adds);
    for (const step of steps) simulation.play(step);
    simulation.recount();
    simulation.world.audit();
    for (const each of simulation.reached) reached.add(each);
  });
  fc.assert(property, settings(80));
  expect([...Object.keys(WEIGHTS), ...CODES].filter((each) => !reached.has(each))).toEqual([]);
});
