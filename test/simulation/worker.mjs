// Plays the seeds that run.mjs sends, one at a time: each has the process's clock to itself.
import process from 'node:process';
import { BUGS } from './bugs.mjs';
import { loadSimulation } from './load.mjs';

let loaded;

process.on('message', async ({ seed, bug, commands }) => {
  if (!loaded || loaded.bug !== bug) loaded = { bug, simulate: loadSimulation(BUGS[bug]) };
  process.send({ bug, ...(await loaded.simulate(seed, commands)) });
});
process.on('disconnect', () => process.exit(0));
