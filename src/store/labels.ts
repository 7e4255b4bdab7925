import type { Labels } from '../contract/sessions.js';
import type { Match } from './pages.js';
import type { Transaction } from './store.js';

/** `key:value` finds what `key=value` finds, without a second row for it beside every gate. */
function indexed(label: string): string {
  return label.replaceAll(':', '=');
}

/** `noun` is `session`, `gate` or `verdict`, each of which has a table of labels. */
export function labelMatch(noun: string, label: string | undefined): Match {
  return { column: 'label', value: label && indexed(label), side: { table: `${noun}_labels`, key: `${noun}_id` } };
}

export function addLabels(tx: Transaction, noun: 'session' | 'verdict', id: string, labels: Labels): void {
  const spellings = Array.isArray(labels)
    ? labels
    : Object.entries(labels).flatMap(([key, value]) => [key, `${key}=${value}`]);
  const insert = `INSERT INTO ${noun}_labels (${noun}_id, label) VALUES (?, ?) ON CONFLICT DO NOTHING`;
  for (const label of spellings.map(indexed)) tx.later(insert, [id, label]);
}

/** A gate carries a copy of its session's labels, so that a list by label costs the same however many sessions have it. */
export function labelGate(tx: Transaction, gateId: string, sessionId: string): void {
  tx.later('INSERT INTO gate_labels (gate_id, label) SELECT ?, label FROM session_labels WHERE session_id = ?', [
    gateId,
    sessionId,
  ]);
}
