// Loaded into the service by flush.test.ts, to show that its check can fail.
const schema = module.require('../../dist/log/sqlite/schema');

schema.DURABLE = schema.DURABLE.replace('synchronous = FULL', 'synchronous = OFF');
