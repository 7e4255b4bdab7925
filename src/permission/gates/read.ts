import { type Caller, maySee } from '../../access/callers.js';
import { notFound, Problem } from '../../contract/errors.js';
import type { Gate } from '../../contract/gates.js';
import { findGate, type GateRecord } from '../../store/gates.js';
import type { Sql } from '../../store/sql.js';
import type { GatesContext } from './context.js';
import { loadGateView } from './views.js';

export async function requireGate(sql: Sql, caller: Caller, id: string): Promise<GateRecord> {
  const gate = await findGate(sql, id);
  if (!gate || !maySee(caller, gate)) throw notFound('gate');
  return gate;
}

export async function readGate({ store }: GatesContext, caller: Caller, id: string): Promise<Gate> {
  return loadGateView(store.read, await requireGate(store.read, caller, id));
}

export interface Wait {
  seconds: number;
  until: 'resolved' | 'reviewed';
  /** Aborted when the caller has gone. */
  signal: AbortSignal;
}

/** The gate as soon as it resolves (or needs a human), or as it stands when the wait or the service ends. */
export async function waitForGate(
  gates: GatesContext,
  caller: Caller,
  id: string,
  { seconds, until, signal }: Wait,
): Promise<Gate> {
  if (seconds > gates.limits.waitSeconds) {
    throw new Problem(
      'invalid_request',
      `wait is at most ${gates.limits.waitSeconds} seconds. Ask again when it returns.`,
    );
  }
  let isOver = signal.aborted;
  let wake = (): void => {};
  const end = (): void => {
    isOver = true;
    wake();
  };
  const timer = setTimeout(end, seconds * 1000);
  signal.addEventListener('abort', end);
  const unwatch = gates.feed.watchGate(id, () => wake());
  try {
    while (true) {
      // Armed before the read, so that a change during the read is not missed.
      const changed = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const gate = await requireGate(gates.store.read, caller, id);
      const isReady = gate.state !== 'open' || (until === 'reviewed' && gate.humanReason !== null);
      if (isReady || isOver || gates.feed.closed) return await loadGateView(gates.store.read, gate);
      await changed;
    }
  } finally {
    clearTimeout(timer);
    unwatch();
  }
}
