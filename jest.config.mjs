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
    '^\\./writer\\.worker$': '<rootDir>/dist/log/sqlite/writer.worker.js',
    '^\\./projector\\.worker$': '<rootDir>/dist/projections/snapshots/projector.worker.js',
  },
  roots: ['<rootDir>/test'],
  setupFiles: ['reflect-metadata'],
  setupFilesAfterEnv: ['<rootDir>/test/support/cleanup.ts'],
};

export default {
  testTimeout: 60_000,
  projects: [{ ...common, displayName: 'embedded', testMatch: ['**/*.test.ts'] }],
};
