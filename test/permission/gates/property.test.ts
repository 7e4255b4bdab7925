import fc from 'fast-check';
import { expect, test } from 'vitest';
import { onBothDatabases } from '../../support/databases.js';
import { gatesProperty, RUNS } from './property.js';

onBothDatabases('any interleaving', (database) => {
  test('a gate resolves once, and a classifier approves only on an unchanged basis and unchanged observations', {
    timeout: RUNS.numRuns * 20_000,
  }, async () => {
    const { property, reached } = await gatesProperty(database);
    await fc.assert(property, RUNS);
    expect([...reached.keys()]).toEqual(
      expect.arrayContaining([
        'approved by classifier',
        'approved by human',
        'expired by timeout',
        'cancelled by owner',
        'recheck with stale basis',
        'recheck with stale observations',
        'restart during a review',
      ]),
    );
  });
});
