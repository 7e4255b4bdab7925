import { randomUUID } from 'node:crypto';
import { timestamp } from '../../contract/common.js';
import { notFound } from '../../contract/errors.js';
import type { NewFeedback, StoredVerdict } from '../../contract/reports.js';
import type { Verdict } from '../../contract/verdicts.js';
import { maskSecrets } from '../../shell/mask.js';
import { codeNames, verdictNames } from '../../store/counts.js';
import { newId } from '../../store/ids.js';
import type { Store, Transaction } from '../../store/store.js';
import {
  codesOf,
  deleteVerdict,
  findFlagEvent,
  findVerdict,
  insertVerdict,
  setFeedback,
  VERDICT_PREFIX,
  type VerdictRecord,
  verdictIdOfReport,
} from '../../store/verdicts.js';
import { masked } from './judge.js';

/** Under what a verdict is listed. `at` is when it was judged, if that was before now. */
export type Filing = Omit<VerdictRecord, 'id' | 'feedback' | 'createdAt' | 'verdict'> & { at?: number };

/**
 * Stores a verdict with its secrets masked, and gives its id once it is on disk. The transcript is never kept.
 * `created` is false for a report that was stored before.
 */
export async function fileVerdict(
  store: Store,
  { at = Infinity, ...filing }: Filing,
  given: Verdict,
): Promise<{ id: string; created: boolean }> {
  const verdict = await masked(given);
  const { session, postedBy, profile, project, host, reportKey } = filing;
  const [first] = verdict.violations;
  return store.write(async (tx) => {
    const known = reportKey === null ? undefined : await verdictIdOfReport(tx, reportKey);
    if (known) return { id: known, created: false };
    const createdAt = Math.min(at, tx.now);
    const record = { ...filing, id: newId(VERDICT_PREFIX, createdAt), feedback: null, createdAt, verdict };
    insertVerdict(tx, record);
    tx.record({
      type: verdict.verdict === 'FLAG' ? 'verdict.flagged' : 'verdict.passed',
      actor: postedBy,
      sessionId: session ?? undefined,
      data: {
        verdictId: record.id,
        session: session ?? undefined,
        profile: profile ?? undefined,
        project: project ?? undefined,
        host: host ?? undefined,
        codes: codesOf(verdict),
        quote: first?.quote,
        evidence: first?.evidence,
      },
    });
    tally(tx, record, 1);
    return { id: record.id, created: true };
  }, reportKey ?? randomUUID());
}

/** The note stays out of the audit log, because it often quotes the verdict and must go when that does. */
export function giveFeedback(
  store: Store,
  by: string,
  id: string,
  { wrong, note }: NewFeedback,
): Promise<VerdictRecord> {
  return store.write(async (tx) => {
    const before = await takeOutOfTallies(tx, id);
    const feedback = { wrong, note: note ? maskSecrets(note) : null, by, at: timestamp(tx.now) };
    setFeedback(tx, id, feedback);
    tally(tx, { ...before, feedback }, 1);
    audit(tx, 'verdict.feedback', by, before, { wrong });
    return { ...before, feedback };
  });
}

export async function removeVerdict(store: Store, by: string, id: string): Promise<void> {
  const isFlag = (await findVerdict(store.read, id))?.verdict.verdict === 'FLAG';
  const flagEvent = isFlag ? await findFlagEvent(store.scan, id) : undefined;
  await store.write(async (tx) => {
    const record = await takeOutOfTallies(tx, id);
    deleteVerdict(tx, id, flagEvent);
    audit(tx, 'verdict.deleted', by, record, {});
  });
}

async function takeOutOfTallies(tx: Transaction, id: string): Promise<VerdictRecord> {
  const record = await findVerdict(tx, id);
  if (!record) throw notFound('verdict');
  tally(tx, record, -1);
  return record;
}

function tally(tx: Transaction, { verdict, project, feedback, createdAt }: VerdictRecord, amount: 1 | -1): void {
  const isWrong = feedback?.wrong ?? false;
  const names = [
    ...verdictNames(verdict.verdict, project, isWrong),
    ...codesOf(verdict).flatMap((code) => codeNames(code, isWrong)),
  ];
  for (const name of names) tx.tally(name, amount, createdAt);
}

function audit(
  tx: Transaction,
  type: 'verdict.feedback' | 'verdict.deleted',
  actor: string,
  { id: verdictId, session, profile, project }: VerdictRecord,
  more: object,
): void {
  tx.record({ type, actor, sessionId: session ?? undefined, data: { verdictId, profile, project, ...more } });
}

export function verdictView(record: VerdictRecord): StoredVerdict {
  const { id, session, postedBy, profile, project, host, labels, feedback, createdAt, verdict } = record;
  const origin = { postedBy, reporter: postedBy, profile, project, host, labels };
  return { ...verdict, id, session, ...origin, feedback, createdAt: timestamp(createdAt) };
}
