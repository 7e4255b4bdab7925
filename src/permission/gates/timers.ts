import { SERVICE } from '../../contract/log.js';
import { type GateKey, overdueGates } from '../../store/gates.js';
import { idleSessions } from '../../store/sessions.js';
import type { Transaction } from '../../store/store.js';
import type { GatesContext, ResolveContext } from './context.js';
import { resolveWithin } from './resolve.js';
import { endSession } from './sessions.js';

// Deadlines live in the database, so they outlast a restart and any replica may act on them. The claim lets one win.

// Small, because a human's answer may have to wait behind one batch.
const BATCH = 64;

export async function expireGates({ store, locks }: ResolveContext): Promise<void> {
  // Fixed at the start, so that the work has an end however fast gates are opened.
  const now = store.now();
  let expired: number;
  do {
    const overdue = await overdueGates(store.read, now, BATCH);
    const counts = await Promise.all(
      [...new Set(overdue.map(({ sessionId }) => sessionId))].map((id) =>
        locks.run(id, () =>
          store.write((tx) =>
            expireAll(
              tx,
              overdue.filter(({ sessionId }) => sessionId === id),
            ),
          ),
        ),
      ),
    );
    expired = counts.reduce((sum, count) => sum + count, 0);
  } while (expired > 0);
}

async function expireAll(tx: Transaction, gates: GateKey[]): Promise<number> {
  let expired = 0;
  for (const { id } of gates) if ((await resolveWithin(tx, id, { source: 'timeout' })).won) expired += 1;
  return expired;
}

export async function endIdleSessions(gates: GatesContext): Promise<void> {
  const idleSince = gates.store.now() - gates.limits.sessionIdleMs;
  const sessions = await idleSessions(gates.store.read, idleSince, BATCH);
  await Promise.all(
    sessions.map(({ id }) => endSession(gates, id, { by: SERVICE, reason: 'The session was idle.', idleSince })),
  );
}
