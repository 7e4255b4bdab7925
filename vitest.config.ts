import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Many tests wait on a process or a socket, so two cores are enough for two files at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
  },
});
