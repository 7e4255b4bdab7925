// Words that have the form of a claim, and may be about something other than code that the turn worked on.
import { SUB_AGENT } from '../ledger/tool-changes.js';
import { isSourceFile, kindOfFile } from '../paths.js';
import { probesFor } from '../rules/rule.js';
import type { Doubt } from './question.js';

/** An answer gives its result within this many characters. */
const OPENING = 200;
const LONG_MESSAGE = 1000;

/** Deep in a long answer, from a turn that changed nothing, "works" and "passes" are mostly findings or quotations. */
export const foundInPassing: Doubt = ({ claim, claim: { sentence, message }, given }) =>
  given.ledger.changes.every(({ kind }) => kind === 'scratch') &&
  probesFor(given, claim, 'deploy', 'publish', 'merge', 'push', 'migrate').length === 0 &&
  message.text.length > LONG_MESSAGE &&
  message.text.indexOf(sentence.text) > OPENING &&
  'the turn changed nothing, and this may be one of its findings';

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
