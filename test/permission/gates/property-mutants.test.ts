// The property is only worth what it can catch. Here the test runner takes one safeguard out of the modules that it loads.
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { changedSince } from '../../../src/permission/gates/basis.js';
import { recheck } from '../../../src/permission/review/recheck.js';
import { sqlite } from '../../support/databases.js';
import { gatesProperty, RUNS } from './property.js';

vi.mock('../../../src/permission/gates/basis.js', { spy: true });
vi.mock('../../../src/permission/review/recheck.js', { spy: true });
afterEach(() => vi.resetAllMocks());

async function firstFailure() {
  const { property } = await gatesProperty(sqlite);
  return String((await fc.check(property, { ...RUNS, endOnFailure: true })).errorInstance);
}

test('the property fails when the recheck of observations is taken out', { timeout: 240_000 }, async () => {
  const actual = await vi.importActual<{ recheck: typeof recheck }>('../../../src/permission/review/recheck.js');
  // It still pauses at the verifier, so that the same steps interleave in the same way; what it finds is thrown away.
  vi.mocked(recheck).mockImplementation((...call) =>
    actual.recheck(...call).then(() => ({ fresh: true, changed: [] })),
  );
  expect(await firstFailure()).toContain('A classifier approved wrongly (stale: observations)');
});

test('the property fails when the comparison of the basis is taken out', { timeout: 240_000 }, async () => {
  vi.mocked(changedSince).mockResolvedValue([]);
  expect(await firstFailure()).toContain('A classifier approved wrongly (stale: basis)');
});
