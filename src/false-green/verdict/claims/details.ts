import type { Assertion, CheckAssertion, WorkAssertion } from './claim.js';
import type { Frame } from './frame.js';
import type { Tag } from './vocabulary.js';

const GIT_TIES: Tag[] = ['repo', 'code', 'url', 'work', 'rebased', 'proposed'];
const NAMED = ['tests', 'lint', 'types', 'format', 'ci'] as const;

/** What a frame adds to an assertion: what it is about, and how far it reaches. */
export function detailsOf(assertion: Assertion, frame: Frame): Partial<Assertion> {
  const { subject, clause, sentence } = frame;
  if (assertion.kind === 'check') return ofCheck(assertion, frame);
  if (assertion.kind === 'builds') return { runs: frame.predicate === 'boots', everywhere: clause.has('everywhere') };
  if (assertion.kind === 'git')
    return { loose: subject.words.length > 0 && !GIT_TIES.some((tag) => sentence.has(tag)) };
  if (assertion.kind === 'artifact') return { path: subject.literal ?? '' };
  if (assertion.kind === 'installed') return { dependency: clause.has('packages') };
  return isWork(assertion) ? ofWork(assertion, frame) : {};
}

const isWork = (said: Assertion): said is WorkAssertion => ['done', 'fixed', 'works', 'verified'].includes(said.kind);

function ofWork(
  assertion: WorkAssertion,
  { subject, place, link, clause, sentence, form, role }: Frame,
): WorkAssertion {
  if (assertion.applied) return { ...assertion, path: [subject, place].find(({ head }) => head === 'path')?.literal };
  // In "verified the API, but not in a browser" the browser belongs to the denial.
  const near = sentence.has('not') ? clause : sentence;
  const browser = near.has('browser') || near.has('clicked');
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
