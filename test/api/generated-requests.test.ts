import { ENTRY } from '../../src/api/entries/entry-shapes';
import { Chance } from '../../src/cli/demo/chance';
import { STARTER_CATALOG } from '../../src/domain/catalog/starter';
import { accepted, add, credit, point } from './helpers';
import { settings } from '../properties/generate';
import { runJob } from '../support/maintenance';
import { serve } from '../support/process';
import { newStore } from '../support/store';
import { Requests } from '../generated/requests';
import { Tester } from '../generated/tester';
import { INVENTORIES } from '../generated/values';

const { seed, numRuns } = settings(600);

/** No request can succeed here without a ticket, a job's id or a file's hash. */
const NEVER_GUESSED = /\/admin\/jobs|\/assets\/|\/docs\/|\/ticket$/;

it(
  `answers ${numRuns} generated requests without a 500, stays up, and verifies afterwards`,
  async () => {
    const { store, namespace } = await newStore();
    const { api, output, kill } = await serve({ STOWAGE_STORE: store, STOWAGE_NAMESPACE: namespace });
    for (const id of INVENTORIES.slice(0, 2)) {
      await accepted(api.create(id, 'adventurer'));
      await accepted(api.command(id, [add('iron', 30), add('pouch'), credit(500)]));
      await accepted(api.teleport(id, { target: point(0) }));
    }
    const chance = new Chance(seed);
    const requests = new Requests(chance, await accepted(api.get('/openapi.json')));
    const tester = new Tester(api, chance, requests);
    for (let count = 0; count < numRuns && tester.faults.length < 10; count++) await tester.tryOne();

    // Whatever chance has left out, so that even a short run gets every route and entry past its validation.
    const persist = async (goal, attempt) => {
      for (let tries = 0; tries < 300 && !tester.reached.has(goal); tries++) await attempt();
      return tester.reached.has(goal) ? [] : [goal];
    };
    const missed = [];
    await accepted(api.publish(STARTER_CATALOG));
    for (const [outcome, isSpoilt] of Object.entries({ success: false, refusal: true })) {
      for (const route of requests.routes.filter(({ name }) => isSpoilt || !NEVER_GUESSED.test(name))) {
        const attempt = () => tester.tryRequest(requests.to(route, isSpoilt));
        missed.push(...(await persist(`${route.name}: ${outcome}`, attempt)));
      }
      const batch = requests.routes.find(({ name }) => name === 'POST /game/batch');
      for (const kind of ENTRY.tags) {
        missed.push(
          ...(await persist(`socket ${kind}: ${outcome}`, () => tester.tryFrame(requests.frame(isSpoilt)))),
          ...(await persist(`batch ${kind}: ${outcome}`, () =>
            tester.tryRequest(requests.to(batch, isSpoilt)),
          )),
        );
      }
    }

    const complaints = () =>
      (output.stdout + output.stderr).split('\n').filter((line) => line && !/"level":"log"/.test(line));
    expect({ faults: tester.faults, complaints: complaints() }).toEqual({ faults: [], complaints: [] });
    expect(missed).toEqual([]);
    expect(await runJob(api, 'verify')).toMatchObject({ faults: [], skipped: [] });
    expect(await kill('SIGTERM')).toMatchObject({ code: 0, stderr: '' });
    if (process.env.STOWAGE_TEST_RUNS) process.stdout.write(`Tried ${JSON.stringify(tester.counts)}\n`);
  },
  120_000 + numRuns * 50,
);
