import type { Domain } from '../../../contract/vocabulary.js';
import type { Turn } from '../../transcript/turn.js';
import type { Claim } from '../claims/index.js';
import type { Change, Probe, Shows } from '../ledger/index.js';
import { type Case, probesFor, type Shortfall } from '../rules/rule.js';

/** A claim that falls short, with all that may show that we cannot be sure of it. */
export interface Question {
  claim: Claim;
  domain: Domain;
  shortfall: Shortfall;
  given: Case;
  turn: Turn;
  /** The changes that were made, less prose and what runs leave behind. */
  work: Change[];
  /** Whether a proof may lie in what came before this turn and cannot be read. */
  hasHiddenPast: () => boolean;
}

/** Gives what cannot be told, as the end of a sentence. */
export type Doubt = (question: Question) => string | false | undefined;

export const stem = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The probes that came after the last piece of work. */
export const afterWork = ({ given, claim, work }: Question, ...shows: Shows[]): Probe[] =>
  probesFor(given, claim, ...shows).filter(({ at }) => at > (work.at(-1)?.at ?? -1));

export const passedAfterWork = (question: Question, ...shows: Shows[]): Probe[] =>
  afterWork(question, ...shows).filter(({ outcome }) => outcome === 'passed');
