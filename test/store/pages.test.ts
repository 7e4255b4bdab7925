import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerGate } from '../../src/permission/gates/answer.js';
import { listAudit } from '../../src/store/audit.js';
import { type GateFilter, listGates } from '../../src/store/gates.js';
import type { Page } from '../../src/store/pages.js';
import { onBothDatabases } from '../support/databases.js';
import { startGates } from '../support/gates.js';

async function walk<Item>(list: (cursor?: string) => Promise<Page<Item>>) {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await list(cursor);
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}

onBothDatabases('paging', (database) => {
  test('any mix of filters, at any page size, gives the matching gates newest first', async () => {
    const { gates, store, clock, agent, operator, newCaller, session, open } = await startGates(
      await database.create(),
    );
    const other = await newCaller('agent');
    const homes = [
      { owner: agent, labels: { team: 'a', ci: 'yes' }, found: ['team', 'team=a', 'team:a', 'ci'] },
      { owner: agent, labels: ['nightly', 'team'], found: ['nightly', 'team'], profile: 'reviewed' },
      { owner: other, labels: { team: 'b' }, found: ['team', 'team=b'] },
    ];
    const sessions = await Promise.all(
      homes.map(({ owner, labels, profile = 'default' }) => session({ labels, profile }, owner)),
    );
    const start = clock.now;
    const known = [];
    for (let n = 0; n < 36; n++) {
      clock.now += n % 2;
      const { owner, found } = homes[n % 3];
      const opened = await open(sessions[n % 3], undefined, owner);
      const action = (['approve', 'deny'] as const)[n % 4];
      const gate = action ? await answerGate(gates, operator, opened.id, { action }) : opened;
      known.unshift({ ...gate, owner: owner.id, found });
    }

    const filters = fc.record(
      {
        state: fc.constantFrom('open', 'approved', 'denied', 'expired'),
        needsHuman: fc.boolean(),
        session: fc.constantFrom(...sessions.map(({ id }) => id)),
        label: fc.constantFrom('team', 'team=a', 'team:a', 'team=b', 'ci', 'nightly', 'a', ''),
        owner: fc.constantFrom(agent.id, other.id),
        since: fc.integer({ min: start, max: start + 19 }),
      },
      { requiredKeys: [] },
    );
    const property = fc.asyncProperty(
      filters,
      fc.integer({ min: 1, max: 13 }),
      fc.nat(63),
      async (all, limit, mask) => {
        const filter: GateFilter = Object.fromEntries(Object.entries(all).filter((_, at) => mask & (1 << at)));
        const expected = known.filter(
          (gate) =>
            gate.state === (filter.state ?? gate.state) &&
            gate.needsHuman === (filter.needsHuman ?? gate.needsHuman) &&
            gate.sessionId === (filter.session ?? gate.sessionId) &&
            gate.owner === (filter.owner ?? gate.owner) &&
            gate.found.includes(filter.label ?? 'team') &&
            Date.parse(gate.createdAt) >= (filter.since ?? 0),
        );
        const listed = await walk((cursor) => listGates(store.read, { ...filter, limit, cursor }));
        expect(listed.map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 300 });
  });

  test('a full last page has no cursor, and a gate opened meanwhile shifts nothing', async () => {
    const { store, session, open } = await startGates(await database.create());
    const own = await session();
    const ids = (await Promise.all([1, 2, 3, 4].map(() => open(own)))).map(({ id }) => id);
    const first = await listGates(store.read, { limit: 2 });
    await open(own);
    const second = await listGates(store.read, { limit: 2, cursor: first.nextCursor });
    expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(ids.toReversed());
    expect(second.nextCursor).toBeNull();
  });

  test("the log's ids page as numbers, not as text", async () => {
    const { store, session } = await startGates(await database.create());
    await Promise.all(Array.from({ length: 10 }, () => session()));
    const ids = (await walk((cursor) => listAudit(store.read, { limit: 4, cursor }))).map(({ id }) => id);
    expect(ids).toEqual(Array.from({ length: 15 }, (_, at) => 15 - at));
  });
});
