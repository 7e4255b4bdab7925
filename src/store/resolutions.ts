import type { GateState, Resolution } from '../contract/gates.js';
import type { GateRecord } from './gates.js';
import { json } from './sql.js';
import type { Transaction } from './store.js';

/**
 * The compare-and-set behind the one claim: true for the single caller that found the gate open.
 * It has a file of its own so that the linter can keep everything but the claim from importing it.
 */
export async function resolveIfOpen(
  tx: Transaction,
  gate: GateRecord,
  state: GateState,
  resolution: Resolution,
): Promise<boolean> {
  const changed = await tx.run(
    `UPDATE gates SET state = ?, resolution_json = ?, source = ?, waited_ms = ?
     WHERE id = ? AND resolution_json IS NULL`,
    [state, json(resolution), resolution.source, Math.max(0, tx.now - gate.createdAt), gate.id],
  );
  tx.gauge('open', -changed);
  if (gate.humanReason !== null) tx.gauge('needs_human', -changed);
  return changed === 1;
}
