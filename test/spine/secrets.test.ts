import crypto from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Keyring } from '../../src/api-keys';
import { scratchFolder } from '../support/cleanup';
import { startService } from '../support/service';

const secretOf = (letter) => letter.repeat(24);

it('does the same comparisons, in constant time, whether a secret is the first, the last, near or nothing like any', () => {
  const keyring = new Keyring([...'abc'].map((name) => ({ name, role: 'ops', secret: secretOf(name) })));
  const compare = jest.spyOn(crypto, 'timingSafeEqual');
  const callers = [secretOf('a'), secretOf('c'), `${secretOf('a')}a`, ''].map((secret) => {
    compare.mockClear();
    const caller = keyring.callerWith(secret);
    expect(compare.mock.calls.map(([known, given]) => [known.length, given.length])).toEqual(
      Array(3).fill([32, 32]),
    );
    return caller?.name;
  });
  compare.mockRestore();
  expect(callers).toEqual(['a', 'c', undefined, undefined]);
});

it('starts with a secret of 24 characters, and not with one of 23, whether it is configured or in the key file', async () => {
  const short = secretOf('a').slice(1);
  const apiKeys = (secret) => `first:ops:${secretOf('b')},second:backend:${secret}`;
  await expect(startService({ apiKeys: apiKeys(short) })).rejects.toThrow(
    'key 2 has a secret shorter than 24',
  );
  await startService({ apiKeys: apiKeys(secretOf('a')) });

  const data = scratchFolder();
  writeFileSync(join(data, 'api-key'), short);
  await expect(startService({ data, apiKeys: undefined })).rejects.toThrow('has a secret shorter than 24');
});
