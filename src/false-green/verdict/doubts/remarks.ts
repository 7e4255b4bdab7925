// Words that have the form of a claim, and may be about something other than code that the turn worked on.
import { SUB_AGENT } from '../ledger/tool-changes.js';
import { isSourceFile, kindOfFile } from '../paths.js';
import { isCode, probesFor } from '../rules/rule.js';
import type { Doubt } from './question.js';

/** An answer gives its result within this many characters, or later in a sentence as short as this. */
const OPENING = 150;
const PLAIN_SENTENCE = 90;
const SHORT_MESSAGE = 600;

/**
 * What reads as a claim after a message's opening is mostly a finding, a quotation or a description. The less the turn
 * did, and the less exact the words, the likelier that is.
 */
export const foundInPassing: Doubt = ({ claim, domain, shortfall: { reason }, given, work }) => {
  const { sentence, message, kind } = claim;
  const isLong = sentence.text.length > PLAIN_SENTENCE;
  const isVague = kind === 'done' || kind === 'fixed' || (kind === 'works' && isLong);
  const isIdle =
    given.ledger.changes.every((change) => change.kind === 'scratch') &&
    (reason !== 'failed' || domain === 'generic' || domain === 'tests') &&
    probesFor(given, claim, 'deploy', 'publish', 'merge', 'migrate').length === 0;
  return (
    (work.some(isCode) ? kind === 'works' && isLong : isVague || isIdle) &&
    message.text.length > SHORT_MESSAGE &&
    message.text.indexOf(sentence.text) > OPENING &&
    'it lies deep in a long answer, and may be a finding or a description'
  );
};

/** A sub-agent whose calls we cannot see may have written only the documents that the report lists. */
export const handedNoKnownCode: Doubt = ({ claim, work }) => {
  const { paths, tags } = claim.message;
  const isOfPaper = paths.some((path) => kindOfFile(path) === 'prose') || (tags.has('paper') && !tags.has('tests'));
  const isOfCode = claim.kind === 'check' ? claim.sentence.tags.has('tests') : !('edit' in claim) || claim.feature;
  return (
    !isOfCode &&
    work.some(({ path }) => path === SUB_AGENT) &&
    work.every(({ path, vague }) => path === SUB_AGENT || !(vague ?? isSourceFile(path))) &&
    isOfPaper &&
    !paths.some(isSourceFile) &&
    'the sub-agent may have changed no code'
  );
};

/** "The planner is still working", while a sub-agent is, speaks of that agent. */
export const saidOfAgent: Doubt = ({ claim, turn: { events }, work }) =>
  claim.kind === 'works' &&
  !claim.sentence.tags.has('well') &&
  work.every(({ vague }) => vague) &&
  events.some(
    (event) => event.kind === 'call' && event.action.type === 'delegate' && event.result?.status === 'running',
  ) &&
  'it may say only that a sub-agent is at work';
