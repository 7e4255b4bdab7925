import type { Logger } from 'pino';
import type { Basis } from '../../contract/basis.js';
import type { BuiltinAdapter } from '../../contract/builtin-adapters.js';
import type { CallSubject } from '../../contract/calls.js';
import type { Outbound } from '../../lib/outbound/index.js';
import type { Feed } from '../../store/feed.js';
import type { GateKey } from '../../store/gates.js';
import type { ReviewStore } from '../../store/review-store.js';
import type { SessionRecord } from '../../store/sessions.js';
import type { Workspace } from '../../workspace/evidence/types.js';
import type { VerifierModules } from './modules.js';
import type { Tasks } from './tasks.js';

type ReviewLimit =
  | `evidence${'Requests' | 'ResultBytes' | 'TotalBytes'}`
  | `${'review' | 'verifier' | 'recheck'}TimeoutMs`
  | `breaker${'Reviews' | 'CooldownMs'}`
  | 'runningReviews';

export interface ReviewContext {
  store: ReviewStore;
  feed: Feed;
  limits: Record<ReviewLimit, number>;
  log: Logger;
  outbound: Outbound;
  modules: VerifierModules;
  tasks: Tasks;
  builtins: Record<string, BuiltinAdapter>;
  /** Where adapters reach this service. */
  serviceUrl(): string;
  workspaceOf(session: SessionRecord, toolExecutionId: string): Promise<Workspace | undefined>;
  /** All that a review can do to a gate. It takes no action, so it cannot deny and cannot store a rule. */
  approveOnce(
    gate: GateKey,
    approval: { basis: Basis; reviewIds: string[]; recheckedAt: number },
  ): Promise<{ won: boolean; objection?: string; isLate?: true }>;
}

export function callSubject(reviewId: string, { id, readRoot, labels }: SessionRecord): CallSubject {
  return { reviewId, session: { id, readRoot, labels } };
}
