export default function announceStore() {
  console.log(
    process.env.STOWAGE_TEST_ESDB
      ? '\nEventStoreDB tests run on the real server that STOWAGE_TEST_ESDB names.'
      : '\nEventStoreDB tests run on a test double only. Set STOWAGE_TEST_ESDB=esdb://… to use a real server.',
  );
}
