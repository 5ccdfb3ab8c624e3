import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ofFile = [];
let ofTest;

/** Runs after the test that asks, or after the whole file when asked from `beforeAll`. Last in, first out. */
export function onCleanup(step) {
  (ofTest ?? ofFile).push(step);
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'stowage-test-'));
  onCleanup(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function run(steps) {
  for (const step of steps.reverse()) await step();
}

beforeEach(() => {
  ofTest = [];
});

afterEach(async () => {
  const steps = ofTest;
  ofTest = undefined;
  await run(steps);
});

afterAll(() => run(ofFile));
