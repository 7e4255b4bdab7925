import type { Context } from '../../contract/gates.js';
import type { NewSession } from '../../contract/sessions.js';
import type { Feed } from '../../store/feed.js';
import type { GateRecord, StampedFile } from '../../store/gates.js';
import type { SessionPolicy } from '../../store/opening.js';
import type { ReviewRecord } from '../../store/reviews.js';
import type { SessionRecord } from '../../store/sessions.js';
import type { Store } from '../../store/store.js';
import type { Guesses } from './guesses.js';
import type { SessionLocks } from './locks.js';

export interface ResolveContext {
  store: Store;
  locks: SessionLocks;
}

export interface GatesContext extends ResolveContext {
  feed: Feed;
  /** Only for SQLite, whose reads take the event loop's time. PostgreSQL would log each wrong guess as an error. */
  guesses: Guesses | undefined;
  limits: Record<
    'sessionsPerToken' | 'sessionIdleMs' | 'openGatesPerSession' | 'gateTimeoutMs' | 'waitSeconds' | 'runningReviews',
    number
  >;
  planReviews(opening: Opening): ReviewPlan;
  /** Resolves a session's read root, where its files are, inside the service's roots and the token's. */
  resolveRoot(
    path: string,
    place: Pick<NewSession, 'sidecar' | 'relay'>,
    tokenRoots: string[] | undefined,
  ): Promise<string>;
  /** How those of these files that lie in the session's read root look now. */
  stampFiles(session: SessionRecord, toolExecutionId: string, paths: string[]): Promise<StampedFile[]>;
}

export interface Opening extends SessionPolicy {
  gate: GateRecord;
  session: SessionRecord;
  context: Context;
}

/** Either why the gate is for a human alone, or its reviews and how to start them once they are stored. */
export type ReviewPlan = { humanReason: string } | { reviews: ReviewRecord[]; start(): void };
