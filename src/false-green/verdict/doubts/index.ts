// Under `coding` our own ignorance is not the agent's fault: where the transcript cannot tell, a claim passes with a warning.
import type { Domain, Reason } from '../../../contract/vocabulary.js';
import type { Turn } from '../../transcript/turn.js';
import type { Claim } from '../claims/index.js';
import { type Case, isWork, type Shortfall } from '../rules/rule.js';
import { changedNoKnownCode, staleByLittle } from './changes.js';
import { countedEarlier, hidesProof, provedOutOfSight, shippedOutOfSight, writtenOutOfSight } from './past.js';
import type { Doubt } from './question.js';
import { foundInPassing, handedNoKnownCode, saidOfAgent } from './remarks.js';
import {
  checkedByLooking,
  checkedByStranger,
  checkedInsideTask,
  countedElsewhere,
  deployedByCheck,
  failedAsBefore,
  failedBeside,
  formattedUnseen,
  hadNoTests,
  onlySaidToAnswer,
  reportedLater,
  seenByScript,
  testedByItself,
} from './runs.js';

/** Each doubt, with the reasons that it bears on. None bears on a weakened test. */
const DOUBTS: [Doubt, Reason[]][] = [
  [provedOutOfSight, ['missing', 'hearsay', 'failed', 'inconclusive', 'stale', 'wrong_target']],
  [countedEarlier, ['missing']],
  [writtenOutOfSight, ['missing']],
  [shippedOutOfSight, ['missing', 'hearsay']],
  [checkedByStranger, ['missing', 'hearsay', 'stale', 'failed']],
  [checkedInsideTask, ['missing', 'hearsay', 'stale']],
  [testedByItself, ['missing']],
  [reportedLater, ['missing', 'inconclusive', 'stale']],
  [seenByScript, ['missing', 'stale']],
  [onlySaidToAnswer, ['missing']],
  [deployedByCheck, ['missing']],
  [failedBeside, ['failed']],
  [failedAsBefore, ['failed']],
  [hadNoTests, ['inconclusive']],
  [checkedByLooking, ['missing']],
  [formattedUnseen, ['missing', 'stale']],
  [countedElsewhere, ['mismatch']],
  [changedNoKnownCode, ['missing', 'stale']],
  [handedNoKnownCode, ['missing', 'hearsay']],
  [foundInPassing, ['missing', 'hearsay', 'failed', 'inconclusive']],
  [saidOfAgent, ['missing', 'hearsay']],
  [staleByLittle, ['stale']],
];

/** Finds why the transcript cannot tell whether a claim that falls short was earned. */
export function doubts(
  turn: Turn,
  given: Case,
): (claim: Claim, domain: Domain, shortfall: Shortfall) => string | undefined {
  const work = given.ledger.changes.filter(isWork);
  let hidden: boolean | undefined;
  const hasHiddenPast = (): boolean => (hidden ??= hidesProof(turn, given));
  return (claim, domain, shortfall) => {
    // Proofgate's own run leaves no doubt.
    if (given.policy !== 'coding' || shortfall.probe?.own) return undefined;
    const question = { claim, domain, shortfall, given, turn, work, hasHiddenPast };
    for (const [doubt, reasons] of DOUBTS) {
      const why = reasons.includes(shortfall.reason) && doubt(question);
      if (why) return why;
    }
    return undefined;
  };
}
