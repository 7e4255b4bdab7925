import { defineConfig } from 'vitest/config';

// Started by test/hosts/real/run.mjs, which installs the hosts and then takes the network away.
export default defineConfig({
  test: {
    include: ['test/**/*.hosts.ts'],
    testTimeout: 180_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 60_000 } },
  },
});
