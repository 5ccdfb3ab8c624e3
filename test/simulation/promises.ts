import { isDeepStrictEqual } from 'node:util';
import { throughJson } from '../domain/world';

export const PROMISES = {
  survives: 'an acknowledged command survives',
  oneOutcome: 'a key has one outcome',
  serial: 'each command is decided on all before it',
  whole: 'a command applies wholly or not at all',
  conserved: 'created minus destroyed equals held',
  past: 'any past state can be rebuilt',
  audited: 'every rejection can be audited',
  sound: 'the log and the projections verify',
  recovers: 'every command is answered once the faults end',
};

export class Broken extends Error {
  constructor(promise, evidence) {
    super(`It is not true that ${promise}: ${evidence}`);
  }
}

const brief = (value) => String(JSON.stringify(value)).slice(0, 2000);

/** As JSON, whatever the order of keys. */
export function mustEqual(promise, what, actual, due) {
  if (JSON.stringify(actual) === JSON.stringify(due)) return;
  if (isDeepStrictEqual(throughJson([actual]), throughJson([due]))) return;
  throw new Broken(promise, `${what} is\n${brief(actual)}\nwhere this is due:\n${brief(due)}`);
}
