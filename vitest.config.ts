import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const MOCKING = 'test/**/*-mutants.test.ts';
const BROWSER = 'test/dashboard/*.test.ts';
const each = { testTimeout: 60_000, hookTimeout: 60_000, setupFiles: 'test/support/each-file.ts' };

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    // Many tests wait on a process or a socket, so two cores are enough for three files at a time.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    projects: [
      // Loading the service anew for each file would take a quarter of the suite's time.
      { test: { ...each, name: 'suite', include: ['test/**/*.test.ts'], exclude: [MOCKING, BROWSER], isolate: false } },
      { test: { ...each, name: 'browser', include: [BROWSER], isolate: false } },
      { test: { ...each, name: 'mutants', include: [MOCKING] } },
    ],
  },
});
