import type { Assertion, CheckAssertion, WorkAssertion } from './claim.js';
import type { Frame } from './frame.js';
import type { Tag } from './vocabulary.js';

const GIT_TIES: Tag[] = ['repo', 'code', 'url', 'work', 'rebased', 'proposed'];
const NAMED = ['tests', 'lint', 'types', 'format', 'ci'] as const;

/** Fills in an assertion from its frame: what it is about, and how far it reaches. */
export function detailed(assertion: Assertion, frame: Frame): Assertion {
  const { subject, clause, sentence } = frame;
  switch (assertion.kind) {
    case 'check':
      return ofCheck(assertion, frame);
    case 'builds':
      return { ...assertion, runs: frame.predicate === 'boots', everywhere: clause.has('everywhere') };
    case 'git':
      return { ...assertion, loose: subject.words.length > 0 && !GIT_TIES.some((tag) => sentence.has(tag)) };
    case 'artifact':
      return { kind: 'artifact', path: subject.literal ?? '' };
    case 'installed':
      return { kind: 'installed', dependency: clause.has('packages') };
    case 'done':
    case 'fixed':
    case 'works':
    case 'verified':
      return ofWork(assertion, frame);
    default:
      return assertion;
  }
}

function ofWork(assertion: WorkAssertion, { subject, place, link, sentence, form, role }: Frame): WorkAssertion {
  if (assertion.applied) return { ...assertion, path: [subject, place].find(({ head }) => head === 'path')?.literal };
  const browser = sentence.has('browser') || sentence.has('clicked');
  const control = subject.head === 'control' || (role === 'row' && subject.tags.has('control'));
  const ui = browser || control || subject.head === 'page' || (link === 'at' && place.head === 'page');
  const listed = form !== 'state' && role !== 'prose';
  const edit = assertion.kind === 'fixed' && ((form === 'act' && !!subject.head) || listed || sentence.has('paper'));
  return { ui, control, browser, edit, about: subject.words, ...assertion };
}

function ofCheck(assertion: CheckAssertion, { predicate, subject, place, clause }: Frame): Assertion {
  const { head, literal, count, total, tags } = subject;
  const everywhere = clause.has('everywhere');
  const command = head === 'code' || head === 'path' || literal?.includes(' ') ? literal : undefined;
  if (head === 'contract') return { kind: 'contract' };
  if (head === 'build' && !command) return { kind: 'builds', runs: false, everywhere };
  // A bare identifier that passes is a test's name.
  const ofTests = tags.has('tests') || (predicate === 'pass' && /^\w+_\w+$/.test(command ?? ''));
  const check =
    place.head === 'ci' ? 'ci' : (NAMED.find((name) => name === head) ?? (ofTests ? 'tests' : assertion.check));
  if (command) return { ...assertion, check, command, count, total };
  if (check !== 'tests') return { kind: 'check', check, everywhere };
  const names = place.head === 'path' ? subject.names.concat(place.names) : subject.names;
  const breadth = names.length > 0 || subject.breadth === 'narrow' ? 'narrow' : everywhere ? 'full' : subject.breadth;
  return { kind: 'check', check, names, count, total, everywhere, breadth };
}
