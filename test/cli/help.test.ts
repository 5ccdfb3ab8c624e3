import { stowage } from '../support/process';

it('lists the commands, and exits with 0', async () => {
  const { code, stdout } = await stowage(['--help']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/serve.*catalog.*import/s)]);
});

it('suggests the flag that was meant, and exits with 1', async () => {
  const { code, stderr } = await stowage(['import', 'players.ndjson', '--dryrun']);
  expect([code, stderr]).toEqual([1, expect.stringContaining('Did you mean --dry-run?')]);
});
