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
  transform: { '\\.m?[jt]s$': ['@swc/jest', swc] },
  // These are ES modules. Swagger UI's file server needs the first.
  transformIgnorePatterns: [
    '/node_modules/(?!(content-disposition|birpc|sql-template-tag)/)',
    '<rootDir>/dist/',
  ],
  // Worker threads and child processes run outside jest, so they get the built files.
  moduleNameMapper: {
    '^(\\.{1,2}/.+/eventstoredb-log|(?:\\.\\./)+service|\\./socket)\\.js$': '$1',
    '^\\./writer\\.worker$': '<rootDir>/dist/log/sqlite/writer.worker.js',
    '^\\./(snapshots/snapshots\\.worker|telemetry/telemetry\\.process)$': '<rootDir>/dist/projections/$1.js',
    '^\\./read-catalog\\.worker$': '<rootDir>/dist/validation/read-catalog.worker.js',
    '^\\./verify\\.process$': '<rootDir>/dist/maintenance/verify/verify.process.js',
  },
  roots: ['<rootDir>/test'],
  setupFiles: ['reflect-metadata'],
  setupFilesAfterEnv: ['<rootDir>/test/support/cleanup.ts'],
};

// Too slow for `npm test`. Each has an npm script, and these folders of test/.
const slowSuites = {
  program: ['cli', 'docs', 'process'],
  browser: ['browser'],
  faults: ['faults'],
  simulation: ['simulation'],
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
      testPathIgnorePatterns: ['eventstoredb', ...Object.values(slowSuites).flat()].map(
        (folder) => `/test/${folder}/`,
      ),
      globals: { STORE: 'embedded' },
    },
    {
      ...common,
      displayName: 'eventstoredb',
      testMatch: ['**/test/{api,eventstoredb}/*.test.ts', '**/test/log/contract.test.ts'],
      globals: { STORE: 'eventstoredb' },
    },
    ...Object.entries(slowSuites).map(([suite, folders]) => ({
      ...common,
      displayName: suite,
      testMatch: folders.map((folder) => `**/test/${folder}/*.test.ts`),
      globals: { STORE: 'embedded' },
    })),
  ],
  transform: common.transform,
};
