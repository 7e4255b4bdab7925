import { afterAll, vi } from 'vitest';

// Files share a process, so none may leave its variables or spies to the next.
afterAll(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
