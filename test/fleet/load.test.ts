import { expect, onTestFinished, test } from 'vitest';
import { onPostgresToCrash } from '../support/databases.js';
import { startFleet } from './fleet.js';
import { runOutages } from './outages.js';
import { runRaces } from './races.js';

onPostgresToCrash('two replicas under load', (postgres) => {
  async function start() {
    const fleet = await startFleet(await postgres.createDatabase());
    onTestFinished(fleet.close);
    return fleet;
  }

  test('a race of human, classifier and timer has exactly one winner', { timeout: 240_000 }, async () => {
    expect((await runRaces(await start(), 100)).races).toBeGreaterThanOrEqual(100);
  });

  test('a killed replica and a crashed database lose nothing acknowledged', { timeout: 240_000 }, async () => {
    expect((await runOutages(await start(), postgres, 1)).retries).toBeGreaterThan(0);
  });
});
