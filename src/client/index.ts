// The package's entry point. Nothing that it loads belongs to the server.
export type { CallOptions } from './connection';
export { StowageError } from './error';
export type { Feed } from './feed';
export type { Socket } from './socket';
export { Stowage, type CommandOptions, type KeyOptions, type StowageOptions } from './stowage';
export type * from './types';
