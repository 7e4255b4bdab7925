import fc from 'fast-check';
import { expect, test } from 'vitest';
import { onBothDatabases } from '../../support/databases.js';
import { gatesProperty, RUNS } from './property.js';

onBothDatabases('any interleaving', (database) => {
  test('a gate resolves once, and a classifier approves only on an unchanged basis and unchanged observations', {
    timeout: Math.min(RUNS.numRuns * 20_000, 2 ** 31 - 1),
  }, async () => {
    const { property, reached } = await gatesProperty(database);
    // A long search tells how far it has come.
    const report = () => process.stderr.write(`${database.dialect}: ${reached.get('steps')} steps held\n`);
    const progress = process.env.PROPERTY_RUNS ? setInterval(report, 60_000) : undefined;
    await fc.assert(property, RUNS).finally(() => clearInterval(progress));
    if (progress) report();
    expect([...reached.keys()]).toEqual(
      expect.arrayContaining([
        'approved by classifier',
        'approved by human',
        'expired by timeout',
        'cancelled by owner',
        'recheck with stale basis',
        'recheck with stale observations',
        'restart during a review',
        ...(database.dialect === 'sqlite' ? ['open from a guess'] : []),
      ]),
    );
  });
});
