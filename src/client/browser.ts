import type { Courier } from './connection';

/** In place of `wire.ts`, where there is no Node. */
export const courier: Courier = (url, request) => fetch(url, request);
