import type { RegistrationKind } from '../contract/registrations.js';
import { findGate, setHumanReason } from './gates.js';
import { findRegistration, type Registration } from './registrations.js';
import {
  addUsage,
  countRunningReviews,
  endReview,
  findReview,
  reviewsOf,
  runningReviewIds,
  saveReview,
  sessionIdOfReview,
} from './reviews.js';
import { sessionOf, setBreaker } from './sessions.js';
import type { Sql } from './sql.js';
import type { Store, Transaction } from './store.js';

const READS = { countRunningReviews, findGate, findReview, reviewsOf, runningReviewIds, sessionOf };
const WRITES = { addUsage, endReview, saveReview, setBreaker, setHumanReason };

type Query = (handle: never, ...rest: never[]) => unknown;
type Bound<Queries> = {
  [Name in keyof Queries]: Queries[Name] extends (handle: never, ...rest: infer Rest) => infer Result
    ? (...rest: Rest) => Result
    : never;
};

export type ReviewReads = Bound<typeof READS> & {
  findRegistration<Kind extends RegistrationKind>(kind: Kind, name: string): Promise<Registration<Kind> | undefined>;
};
export type ReviewWrites = ReviewReads & Bound<typeof WRITES> & Pick<Transaction, 'now' | 'record'>;

/** The store as reviews have it. It runs no SQL of the caller's, so it cannot resolve a gate or store a rule. */
export interface ReviewStore {
  read: ReviewReads;
  now(): number;
  /** Runs alone. */
  write<T>(work: (tx: ReviewWrites) => Promise<T>): Promise<T>;
  /** Runs beside the writes of other sessions than this review's. */
  writeFor<T>(reviewId: string, work: (tx: ReviewWrites) => Promise<T>): Promise<T>;
}

function bound<Queries extends Record<string, Query>>(queries: Queries, handle: Sql): Bound<Queries> {
  const entries = Object.entries(queries).map(([name, query]) => [name, query.bind(undefined, handle as never)]);
  return Object.fromEntries(entries) as Bound<Queries>;
}

function reviewReads(sql: Sql): ReviewReads {
  return { ...bound(READS, sql), findRegistration: (kind, name) => findRegistration(sql, kind, name) };
}

function reviewWrites(tx: Transaction): ReviewWrites {
  return {
    ...reviewReads(tx),
    ...bound(WRITES, tx),
    get now() {
      return tx.now;
    },
    record: (event) => tx.record(event),
  };
}

export function reviewStore(store: Store): ReviewStore {
  return {
    read: reviewReads(store.read),
    now: () => store.now(),
    write: (work) => store.write((tx) => work(reviewWrites(tx))),
    writeFor: async (reviewId, work) =>
      store.write((tx) => work(reviewWrites(tx)), await sessionIdOfReview(store.read, reviewId)),
  };
}
