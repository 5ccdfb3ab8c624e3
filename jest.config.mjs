import { availableParallelism } from 'node:os';

const swc = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
  module: { type: 'commonjs' },
};

const common = {
  transform: { '\\.[jt]s$': ['@swc/jest', swc] },
  // Swagger UI's file server needs this package, which is an ES module.
  transformIgnorePatterns: ['/node_modules/(?!content-disposition/)', '<rootDir>/dist/'],
  // Worker threads run outside jest, so they get the built files.
  moduleNameMapper: {
    '^(\\.{1,2}/.+/eventstoredb-log|\\.\\./service)\\.js$': '$1',
    '^\\./writer\\.worker$': '<rootDir>/dist/log/sqlite/writer.worker.js',
    '^\\./projector\\.worker$': '<rootDir>/dist/projections/snapshots/projector.worker.js',
  },
  roots: ['<rootDir>/test'],
  setupFiles: ['reflect-metadata'],
  setupFilesAfterEnv: ['<rootDir>/test/support/cleanup.ts'],
};

export default {
  testTimeout: 60_000,
  // Many tests wait on other processes, so a second worker pays even on two cores.
  maxWorkers: Math.max(2, Math.min(6, availableParallelism() - 1)),
  globalSetup: '<rootDir>/test/support/announce-store.ts',
  projects: [
    {
      ...common,
      displayName: 'embedded',
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: ['/test/eventstoredb/'],
      globals: { STORE: 'embedded' },
    },
    {
      ...common,
      displayName: 'eventstoredb',
      testMatch: ['**/test/{api,eventstoredb}/*.test.ts', '**/test/log/contract.test.ts'],
      globals: { STORE: 'eventstoredb' },
    },
  ],
  transform: common.transform,
};
