import { EventStoreDBClient } from '@eventstore/db-client';
import { messageOf, SetupError } from '../../problem';

const OPTIONS = [
  'tls',
  'tlsCAFile',
  'userCertFile',
  'userKeyFile',
  'connectionName',
  'nodePreference',
  'maxDiscoverAttempts',
  'discoveryInterval',
  'gossipTimeout',
  'keepAliveInterval',
  'keepAliveTimeout',
  'defaultDeadline',
  'throwOnAppendFailure',
];
const KNOWN_OPTION = new RegExp(`^((${OPTIONS.join('|')})=.*|tlsVerifyCert=true)$`, 'i');

/** The probe does the retrying, and a discovery that it has abandoned must end soon. The string's own come later, and win. */
const DEFAULTS = ['maxDiscoverAttempts=1', 'gossipTimeout=2'];

/** No complaint quotes any part of the string, since a mistyped password could be anywhere in it. */
export function openClient(connectionString: string): EventStoreDBClient {
  const refuse = (why: string): SetupError =>
    new SetupError(`The EventStoreDB connection string cannot be used: ${why}`);
  const [address = '', ...options] = connectionString
    .trim()
    .split(/\/*\?|&|\/+$/)
    .filter(Boolean);
  // The client would ignore such an option, and print the whole string to say so.
  if (!options.every((option) => KNOWN_OPTION.test(option))) {
    throw refuse(`its options may only be ${OPTIONS.join(', ')}, and its password must be percent-encoded.`);
  }
  try {
    return EventStoreDBClient.connectionString(`${address}?${[...DEFAULTS, ...options].join('&')}`);
  } catch (error) {
    const { expected } = error as { expected?: string };
    throw refuse(expected === undefined ? messageOf(error) : `expected ${expected}`);
  }
}
