import type { RuleDetails } from '../contract/gates.js';
import { findGate, type GateRecord, searchTextOfGate } from './gates.js';
import { addLabels } from './labels.js';
import type { RuleRecord } from './rules.js';
import { findSession, hostInLabels, type SessionRecord, sessionOf } from './sessions.js';
import { json } from './sql.js';
import type { Store, Transaction } from './store.js';
import { findToken } from './tokens.js';
import { searchTextOfVerdict, type VerdictRecord } from './verdicts.js';

const BATCH = 200;

/** What a rule would hold if this gate's answer stored it today. */
export type DescribeRule = (gate: GateRecord) => { callDigest: string; details: RuleDetails };

/**
 * Fills in the columns that 0.1.0 did not write. Their values are inside JSON, which the two databases do not read
 * alike, so a migration cannot do it. Each batch commits by itself, and a start that is cut short is carried on.
 */
export async function completeOldRows(store: Store, describeRule: DescribeRule): Promise<void> {
  async function complete<Row>(rows: string, fill: (tx: Transaction, row: Row) => Promise<void>): Promise<void> {
    while (await store.read.get(`SELECT id FROM ${rows} LIMIT 1`)) {
      await store.write(async (tx) => {
        const batch = await tx.all<Row>(`SELECT * FROM ${rows} LIMIT ${BATCH}`);
        await Promise.all(batch.map((row) => fill(tx, row)));
      });
    }
  }

  await complete('sessions WHERE reporter IS NULL', completeSession);
  await complete('gates WHERE search IS NULL', completeGate);
  await complete('verdicts WHERE search IS NULL', completeVerdict);
  await complete<RuleRecord>('rules WHERE call_digest IS NULL', (tx, rule) => completeRule(tx, rule, describeRule));
}

async function completeSession(tx: Transaction, { id, tokenId, labels }: SessionRecord): Promise<void> {
  const reporter = (await findToken(tx, tokenId))?.name ?? tokenId;
  tx.later('UPDATE sessions SET reporter = ?, host = ? WHERE id = ?', [reporter, hostInLabels(labels), id]);
}

async function completeGate(tx: Transaction, gate: GateRecord): Promise<void> {
  const { id, resolution, request, createdAt } = gate;
  const { profile, host, reporter, readRoot } = await sessionOf(tx, gate);
  tx.later(
    `UPDATE gates SET profile = ?, host = ?, reporter = ?, read_root = ?, source = ?, waited_ms = ?, rule_id = ?, search = ?
     WHERE id = ?`,
    [
      profile,
      host,
      reporter,
      readRoot,
      resolution?.source ?? null,
      resolution && Math.max(0, Date.parse(resolution.at) - createdAt),
      resolution?.source === 'rule' ? resolution.by : null,
      searchTextOfGate(request),
      id,
    ],
  );
}

async function completeVerdict(tx: Transaction, { id, session: sessionId, verdict }: VerdictRecord): Promise<void> {
  const session = sessionId === null ? undefined : await findSession(tx, sessionId);
  const { profile = null, host = null, labels = {} } = session ?? {};
  tx.later('UPDATE verdicts SET profile = ?, host = ?, labels_json = ?, search = ? WHERE id = ?', [
    profile,
    host,
    json(labels),
    searchTextOfVerdict(verdict),
    id,
  ]);
  addLabels(tx, 'verdict', id, labels);
}

/** Where retention has removed the rule's gate, the rule still matches its call under the very same description. */
async function completeRule(tx: Transaction, rule: RuleRecord, describeRule: DescribeRule): Promise<void> {
  const { id, scope, subject, gateId } = rule;
  const gate = await findGate(tx, gateId);
  const { callDigest, details } = gate
    ? describeRule(gate)
    : { callDigest: scope.subjectDigest, details: { targets: [], workingDirectory: null, project: null } };
  tx.later('UPDATE rules SET call_digest = ?, profile = ?, session_id = ?, subject_json = ? WHERE id = ?', [
    callDigest,
    scope.profile,
    scope.sessionId,
    json({ ...subject, ...details }),
    id,
  ]);
  tx.later('UPDATE gates SET rule_id = ? WHERE id = ?', [id, gateId]);
}
