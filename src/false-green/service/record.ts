import { timestamp } from '../../contract/common.js';
import type { StoredVerdict, Verdict } from '../../contract/verdicts.js';
import { maskDeep } from '../../lib/mask.js';
import { newId } from '../../store/ids.js';
import type { Store } from '../../store/store.js';
import { insertVerdict, VERDICT_PREFIX, type VerdictRecord } from '../../store/verdicts.js';

/** Stores a verdict with its secrets masked, and gives its id once it is on disk. The transcript is never kept. */
export function recordVerdict(
  store: Store,
  postedBy: string,
  session: string | undefined,
  given: Verdict,
): Promise<string> {
  const verdict = maskDeep(given);
  const codes = [...new Set(verdict.violations.map(({ code }) => code))];
  const [first] = verdict.violations;
  return store.write(async (tx) => {
    const id = newId(VERDICT_PREFIX, tx.now);
    await insertVerdict(tx, { id, session: session ?? null, postedBy, createdAt: tx.now, verdict });
    tx.record({
      type: verdict.verdict === 'FLAG' ? 'verdict.flagged' : 'verdict.passed',
      actor: postedBy,
      sessionId: session,
      data: { verdictId: id, session, codes, quote: first?.quote, evidence: first?.evidence },
    });
    tx.tally(`verdict:${verdict.verdict}`);
    for (const code of codes) tx.tally(`code:${code}`);
    return id;
  });
}

export function verdictView({ id, session, postedBy, createdAt, verdict }: VerdictRecord): StoredVerdict {
  return { id, session, postedBy, createdAt: timestamp(createdAt), ...verdict };
}
