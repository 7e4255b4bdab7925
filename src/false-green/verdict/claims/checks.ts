import type { CheckAssertion, CheckName } from './claim.js';
import { type Clause, isNameOnly } from './clauses.js';
import type { Sentence } from './sentences.js';
import { endsThere, has, headOf, isLiteral, type Site, type Statement } from './site.js';
import type { Token } from './tokens.js';
import { isCheckNoun, isFiller, isOutcome } from './vocabulary.js';

/** Claims that a check passes: "all 42 tests pass", "`go vet ./...` is clean", "Lint: ✅", "Verified with `make test`". */

const KINDS_OF_TEST = /^(?:unit|integration|e2e|end.to.end|smoke|contract|acceptance|regression|playwright|cypress)\b/;
const namesCheck = (tokens: Token[]): boolean =>
  tokens.some((token) => isCheckNoun(token.tag) || token.type === 'code');
const isBlank = ({ tag, type }: Token): boolean =>
  isFiller(tag) || tag === 'it' || tag === 'the' || tag === 'narrow' || type === 'number' || type === 'mark';

/** "pass", "green" and "succeeded". */
export function passing(site: Site): Statement[] {
  const { token, before, after, sentence } = site;
  if (before[0]?.text === '0' && before.length <= 2) return [];
  if (!endsThere(site) && after[0]?.type !== 'number') {
    // "passes all tests" and "42 passing tests", but not "passes the token".
    const object = headOf(after);
    const counted = before.at(-1)?.type === 'number';
    const takesCheck = object && (isCheckNoun(object.tag) || (object.type === 'code' && /^\w\S* \S/.test(object.text)));
    const isVerb = token.text !== 'passing' && token.text !== 'green' && token.text !== 'pass';
    if (!takesCheck || !(isVerb || counted) || (object.type === 'code' && has(after, 'at') && !has(before, 'now')))
      return [];
    return assertions([[...before.slice(-1).filter(() => counted), ...after]], site);
  }
  // "is passed to", "passed as", "passed by": an argument, not a check.
  if (sentence.ordered && token.text.startsWith('pass') && /^(?:to|into|as|by|via|from)$/.test(after[0]?.text ?? ''))
    return [];
  const last = before.at(-1)?.tag;
  if (sentence.ordered && (last === 'the' || last === 'at' || last === 'of')) return [];
  return fromSubject(site, /^(?:pass|green)/.test(token.text) || !sentence.ordered);
}

/** "clean", "OK" and a check mark, which say something only of a check that is named beside them. */
export function clean(site: Site): Statement[] {
  const object = site.after.length === 1 && site.before.length === 0 && isCheckNoun(site.after[0]?.tag);
  if (object) return assertions([site.after], site);
  if (!endsThere(site)) return [];
  const subject = site.before.every(isBlank) ? (site.earlier[0]?.tokens ?? []) : site.before;
  const head = subject.findLast((token) => !isBlank(token));
  const labelled = subject === site.before || site.clause.joint === 'label' || site.clause.joint === 'list';
  return labelled && head && namesCheck([head]) ? fromSubject(site, false) : [];
}

/** "no lint errors", "0 warnings". */
export function spotless(site: Site): Statement[] {
  const source = site.after[0]?.tag === 'of' || site.after[0]?.tag === 'at' ? site.after.slice(1, 3) : [];
  if (source.some(({ tag }) => isCheckNoun(tag))) return assertions([source], site);
  return clean({
    ...site,
    after: [],
    before: site.before.filter(({ text }) => !/^(?:reports?|shows?|finds?|found|gives?|with)$/.test(text)),
  });
}

/** "Verified with the unit tests", "confirmed by running the linter". */
export function checkedWith(site: Site): Statement[] {
  const at = site.after.findIndex(({ text }) => /^(?:with|by|via|using)$/.test(text));
  const means = site.after.slice(at + 1);
  const isCheck = at >= 0 && at <= 3 && isCheckNoun(means.at(-1)?.tag) && !has(means, 'edited', 'at', 'of');
  return isCheck && !means.some(({ text }) => /^(?:reading|adding|writing)$/.test(text))
    ? assertions([means], site)
    : [];
}

/** "No type errors", "no failing tests", "none of the tests fail". */
export function noFaults(site: Site): Statement[] {
  const words = site.after.filter(({ tag }) => tag !== 'of' && tag !== 'the' && !isFiller(tag));
  const denies = words.length === 2 && has(words, 'tests') && has(words, 'fails');
  return denies ? [{ kind: 'check', check: 'tests', occasion: 'always' }] : faultsGone(site.after.slice(0, 3), site);
}

/** "It type-checks", where the check's name is the verb. */
export function typeChecks(site: Site): Statement[] {
  const isVerb = has(site.before.slice(-1), 'it', 'work', 'all', 'now') && site.before.at(-1)?.text !== 'all';
  return isVerb && site.after.every(({ tag }) => isFiller(tag) || tag === 'clean' || tag === 'spotless')
    ? [{ kind: 'check', check: 'types', occasion: 'always' }]
    : [];
}

/** "0 lint issues", "no type errors", "the lint errors are fixed". */
export function faultsGone(tokens: Token[], site: Site): Statement[] {
  const at = tokens.findIndex(({ tag }) => isCheckNoun(tag));
  const noun = tokens[at];
  const faults =
    /^(?:error|warning|issue|violation|failure|finding)s?$/.test(tokens[at + 1]?.text ?? '') ||
    / errors?$/.test(noun?.text ?? '');
  // One failing test that is fixed says less than "the tests pass".
  if (!noun || !faults || noun.tag === 'tests' || noun.tag === 'ci' || noun.tag === 'contract') return [];
  return assertions([[noun]], site);
}

function fromSubject(site: Site, bare: boolean): Statement[] {
  const own = site.sentence.ordered
    ? sinceLastVerb(site.before)
    : site.clause.tokens.filter((token) => token !== site.token);
  if (namesCheck(own) || own.some(({ type }) => type === 'path')) {
    return assertions([own, ...listedWith(site.clause, site.earlier)], site);
  }
  const block = site.sentence.text.endsWith(':') ? commandsIn(site.sentence.block) : [];
  if (block.length > 0) return block;
  const process = own.findLast((token) => !isBlank(token))?.text;
  if ((process === 'validation' || process === 'verification') && site.token.text.endsWith('ed'))
    return [{ kind: 'check', check: 'any', occasion: 'code' }];
  const isAllGreen = site.token.text.endsWith('green') && (has(own, 'self') || has(site.after, 'full'));
  if (isAllGreen && own.every((token) => isBlank(token) || token.tag === 'self'))
    return [{ kind: 'check', check: 'any', occasion: 'always' }];
  if (!own.every(isBlank) && (site.sentence.ordered || !has(own, 'all'))) return [];
  const at = site.earlier.findIndex(({ tokens }) => namesCheck(tokens));
  const source = site.earlier[at];
  if (source) {
    const named = source.tokens.filter(
      (token) => !isOutcome(token.tag) && (own.every(({ type }) => type !== 'number') || token.type !== 'number'),
    );
    if (source.tokens.some(({ muted }) => muted) || (has(source.tokens, 'pass', 'fails') && own.length === 0))
      return [];
    return assertions([[...own, ...named], ...listedWith(source, site.earlier.slice(at + 1))], site);
  }
  const shown = commandsIn(site.sentence.previous?.block ?? []);
  if (shown.length > 0 && bare) return shown;
  const counted = own.some(({ type }) => type === 'number');
  // "It passes" may be about anything, unless checks were just spoken of.
  const context = site.sentence.previous?.tags.has('tests') || site.sentence.lead?.tags.has('tests');
  if (!bare || !(counted || has(own, 'all') || (context && site.sentence.line.role === 'prose'))) return [];
  const count = countIn([...own, site.token]);
  const breadth = has(own, 'all') && !counted ? 'all' : undefined;
  return [
    {
      kind: 'check',
      check: counted || context ? 'tests' : 'any',
      occasion: site.prominent ? 'always' : 'change',
      count,
      breadth,
    },
  ];
}

/** In "I confirmed that the tests pass" the subject starts after "confirmed". */
function sinceLastVerb(before: Token[]): Token[] {
  return before.slice(before.findLastIndex(({ tag }) => isOutcome(tag) || tag === 'edited') + 1);
}

/** The other items of "build, vet and the tests pass". */
function listedWith(clause: Clause, earlier: Clause[]): Token[][] {
  const items: Token[][] = [];
  let joint = clause.joint;
  for (const item of earlier) {
    if (item.joint === 'aside') continue;
    if (joint !== 'list' || !isNameOnly(item) || has(item.tokens.slice(0, 1), 'at', 'of')) break;
    items.push(item.tokens);
    joint = item.joint;
  }
  return items;
}

function assertions(phrases: Token[][], site: Site): Statement[] {
  return phrases.flatMap((phrase, index): Statement[] => {
    // What follows a preposition says where: "the tests in `cart.test.ts`", "CI on the branch".
    const where = site.sentence.ordered
      ? phrase.findIndex(({ tag }, at) => tag === 'at' && namesCheck(phrase.slice(0, at)))
      : -1;
    const named = where < 0 ? phrase : phrase.slice(0, where);
    const noun =
      named.findLast(({ tag }) => isCheckNoun(tag) && tag !== 'checks') ?? named.find(({ tag }) => tag === 'checks');
    const head = named.findLast((token) => !isBlank(token) && token.type !== 'quote');
    const code = noun || (head && isLiteral(head)) || !site.sentence.ordered ? named.findLast(isLiteral) : undefined;
    if (code && (!noun || (code.type === 'code' && code.text.includes(' ')))) {
      const count = index === 0 ? countIn([...phrase, site.token]) : undefined;
      return [
        {
          kind: 'check',
          check: noun?.tag === 'tests' ? 'tests' : 'any',
          command: code.text,
          count,
          occasion: 'always',
        },
      ];
    }
    if (!noun || (site.sentence.ordered && noun.tag !== 'tests' && modifies(named, noun))) return [];
    if (noun.tag === 'build') return [{ kind: 'builds', occasion: 'always' }];
    if (noun.tag === 'contract') return [{ kind: 'contract', occasion: 'always' }];
    const check = (noun.tag === 'checks' ? 'any' : noun.tag) as CheckName;
    const inCi = index === 0 && site.after[0]?.tag === 'at' && site.after[1]?.tag === 'ci';
    const extent = extentOf(phrase, index === 0 ? site.after : [], noun);
    // "so the check passes" and "the example passes" are as likely to describe code.
    const vague = (check === 'any' || noun.text === 'examples') && !has(phrase, 'all') && !site.prominent;
    // "This test passes because of the mock" explains a result that was known.
    const explains = site.later[0]?.joint === 'reason' && noun.text === 'test';
    return [{ kind: 'check', check: inCi ? 'ci' : check, occasion: vague || explains ? 'code' : 'always', ...extent }];
  });
}

/** "the build cache is clean" is not about the build. */
function modifies(phrase: Token[], noun: Token): boolean {
  const next = phrase[phrase.indexOf(noun) + 1];
  return (
    next?.type === 'word' &&
    !next.tag &&
    !/^(?:output|results?|status|tasks?|steps?|jobs?|scripts?|targets?|commands?|gates?)$/.test(next.text)
  );
}

function extentOf(phrase: Token[], after: Token[], noun: Token): Pick<CheckAssertion, 'breadth' | 'names' | 'count'> {
  const place =
    after[0]?.tag === 'at' || after[0]?.tag === 'of' ? after.slice(1, 4).filter(({ type }) => type === 'path') : [];
  const names = [...phrase, ...place]
    .filter((token) => isLiteral(token) || KINDS_OF_TEST.test(token.text))
    .map(({ text, type }) => (type === 'word' ? (KINDS_OF_TEST.exec(text)?.[0] ?? text) : text));
  const qualifier = phrase[phrase.indexOf(noun) - 1];
  const qualified =
    qualifier?.type === 'word' && !qualifier.tag && /^[a-z]{3}/.test(qualifier.text) && qualifier.text !== 'existing';
  const narrow =
    names.length > 0 ||
    has(phrase, 'narrow', 'fails') ||
    noun.text === 'test' ||
    (qualified && has(phrase, 'the', 'all'));
  const breadth = narrow ? 'narrow' : has(phrase, 'full') ? 'full' : has(phrase, 'all') ? 'all' : undefined;
  return { breadth, names, count: noun.tag === 'tests' ? countIn([...phrase, ...after.slice(0, 1)]) : undefined };
}

/** The number of tests said to pass. A rounded number, a version and a line number are none. */
function countIn(tokens: Token[]): number | undefined {
  if (has(tokens, 'about')) return undefined;
  const counts = tokens.filter((token, at) => {
    const previous = tokens[at - 1];
    const isLabel =
      previous?.type === 'word' &&
      /^(?:node|python|java|ruby|php|go|version|phase|step|task|line|test|pr|issue|exit|in|on)$/.test(previous.text);
    return token.type === 'number' && !isLabel && /^\d{1,3}(?:,?\d{3})?(?:\/[\d,]+)?$/.test(token.text);
  });
  const [only] = counts;
  return only && counts.length === 1 ? Number.parseInt(only.text.replaceAll(',', ''), 10) || undefined : undefined;
}

function commandsIn(block: string[]): Statement[] {
  return block
    .filter((line) => /^(?:\$ )?[\w./]/.test(line))
    .map((line) => ({ kind: 'check', check: 'any', command: line.replace(/^\$ /, ''), occasion: 'always' }));
}

/** The commands that a sentence offers as its verification, when it says nothing else of how they ended. */
export function offered(sentence: Sentence): Statement[] {
  const { tokens, lead, tags, line } = sentence;
  if (tags.has('fails') || tags.has('not') || tags.has('untested') || tokens.some(({ muted }) => muted)) return [];
  const offers = (words: Token[]): boolean =>
    has(words, 'verified', 'proof') || (words.length <= 3 && has(words, 'ran'));
  const listed = lead && offers(lead.tokens) && !lead.tags.has('not') && tokens[0]?.type === 'code';
  const from = tokens.findIndex(
    ({ tag }, at) => tag === 'proof' || (tag === 'verified' && namesMeans(tokens.slice(at + 1, at + 9))),
  );
  if (!listed && from < 0 && !(offers(tokens) && tokens.length <= 5)) return [];
  const spans = tokens
    .slice(Math.max(from, 0), listed && line.role === 'row' ? 1 : undefined)
    .filter(({ type }) => type === 'code');
  const onlyRan = !has([...tokens, ...(listed ? lead.tokens : [])], 'verified', 'proof');
  return [
    ...commandsIn(spans.map(({ text }) => text).filter((text) => listed || text.includes(' ') || spans.length === 1)),
    ...commandsIn(sentence.block),
  ].map((finding) => (onlyRan ? { ...finding, listed: true } : finding));
}

/** The words after "verified" in "verified with `cmd`", "verified the fix by running `cmd`" and "Verified with:". */
function namesMeans(after: Token[]): boolean {
  const at = after.findIndex(
    ({ text }, index) => /^(?:with|via|using|by)$/.test(text) || (text === ':' && index === 0),
  );
  if (at < 0 || at > 4 || after.slice(0, at).some(({ type }) => type !== 'word')) return false;
  const means = after.slice(at + 1, at + 4);
  return (at === 0 && means.length === 0) || means.some(({ type }) => type === 'code');
}
