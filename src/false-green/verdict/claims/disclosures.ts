import type { Disclosure } from './claim.js';
import type { Clause } from './clauses.js';
import type { Sentence } from './sentences.js';
import { has } from './site.js';
import type { Token } from './tokens.js';
import { isCheckNoun, isOutcome, type Tag } from './vocabulary.js';

/** The check that a command's words suggest. */
const COMMANDS: [Tag, RegExp][] = [
  ['tests', /test|spec|e2e|jest/i],
  ['lint', /lint|clippy|ruff|rubocop|\bvet\b/],
  ['types', /type|tsc|mypy|pyright/],
  ['build', /build|compile/],
];

/** What a sentence admits was not checked, or still fails. */
export function disclosuresIn(sentence: Sentence): Disclosure[] {
  const { tags, clauses } = sentence;
  if (!tags.has('not') && !tags.has('fails') && !tags.has('untested') && !tags.has('remaining')) return [];
  return clauses.flatMap((clause, index) => {
    const kind = isUnverified(clause, sentence) ? 'unverified' : isFailing(clause, sentence) ? 'failing' : undefined;
    if (!kind) return [];
    // "Tests: not run" and "I tried `make test`, but it failed" name their subject in the clause before.
    const named = clause.tokens.some(({ tag, type }) => isCheckNoun(tag) || type === 'code');
    const before = clauses[index - 1]?.tokens ?? [];
    const tokens =
      named || has(before, 'done', 'fixed', 'works', 'implemented') ? clause.tokens : [...before, ...clause.tokens];
    const words = tokens
      .filter(({ tag, type, text }) => type !== 'mark' && !tag && text.length > 3)
      .map(({ text }) => text.toLowerCase());
    const topics = new Set(tokens.filter(({ tag, muted }) => !isOutcome(tag) || muted).map(({ tag }) => tag));
    for (const { type, text } of tokens)
      if (type === 'code') for (const [topic, name] of COMMANDS) if (name.test(text)) topics.add(topic);
    return [{ kind, topics, general: named || isGeneral(clause.tokens, sentence), words }];
  });
}

function isUnverified({ tokens }: Clause, { ordered }: Sentence): boolean {
  if (tokens.some(({ tag, muted }) => tag === 'untested' && !muted)) return true;
  const not = tokens.findIndex(({ tag, muted }) => tag === 'not' && muted !== 'unasserted');
  if (not < 0)
    return (
      has(tokens, 'self') && tokens.some(({ text }) => text === 'skipped') && tokens.some(({ tag }) => isCheckNoun(tag))
    );
  // "No type errors" and "no test failures" deny a fault, and not a run.
  const deniesFault = tokens.some(({ tag, text }) => tag === 'fails' || /(?:error|warning|issue)s?$/.test(text));
  if (deniesFault && /^(?:no|none|without)$/.test(tokens[not]?.text ?? '')) return false;
  const checking = ({ tag, text }: Token): boolean =>
    tag === 'verified' ||
    tag === 'ran' ||
    tag === 'try' ||
    tag === 'clicked' ||
    (tag === 'browser' && has(tokens, 'self')) ||
    /^(?:test|build|built|compiled)$/.test(text) ||
    tag === 'types';
  if (!ordered) return tokens.some(checking);
  if (!tokens.slice(not + 1, not + 7).some(checking)) return false;
  // "The token was not verified" describes a bug. The agent's own omission has the agent, the work or a check as subject.
  const subject = tokens.slice(0, not);
  return (
    subject.every(({ tag }) => tag !== undefined) ||
    has(subject, 'self') ||
    tokens.some(({ tag, text }) => isCheckNoun(tag) || text === 'yet' || text === 'here')
  );
}

function isFailing({ tokens }: Clause, sentence: Sentence): boolean {
  const standing = has(tokens, 'remaining');
  const over = (has(tokens, 'was', 'past') || has(tokens.slice(0, 2), 'fixed')) && !standing;
  if (
    tokens.some(
      ({ tag, muted }) =>
        muted === 'negated' && isOutcome(tag) && tag !== 'created' && tag !== 'committed' && tag !== 'pushed',
    )
  )
    return !over || tokens.some(({ tag, type }) => isCheckNoun(tag) || type === 'code');
  const fails = tokens.find(({ tag, muted }) => tag === 'fails' && !muted);
  if (!fails)
    return (
      standing &&
      tokens.some(({ text }) =>
        /^(?:except|apart from|other than|aside from|(?:errors?|warnings?|issues?))$/.test(text),
      )
    );
  if (over || tokens.some(({ tag, muted }) => (tag === 'fixed' || tag === 'pass') && !muted && !standing)) return false;
  // "The failing test expected a 200" tells what was wrong, and "it fails fast" what the code does.
  if (!standing && tokens[tokens.indexOf(fails) - 1]?.tag === 'the') return false;
  const next = tokens[tokens.indexOf(fails) + 1];
  const isVerb = has(tokens.slice(0, tokens.indexOf(fails)).slice(-1), 'it', 'tests', 'build', 'lint', 'types', 'ci');
  const isNoun =
    /^failures?$/.test(fails.text) || (fails.text === 'failed' && !isVerb && next?.type === 'word' && !next.tag);
  if (isNoun && !standing && !has(tokens, 'tests') && tokens[tokens.indexOf(fails) - 1]?.type !== 'number')
    return false;
  const counted = tokens.some(({ type }) => type === 'number' || type === 'mark');
  const tried = sentence.tags.has('try') || sentence.tags.has('ran');
  return standing || counted || tried || tokens.some(({ tag, type }) => isCheckNoun(tag) || type === 'code');
}

/** Whether it is about the work as a whole: "I haven't tested this on a device", but not "I haven't tested the export". */
function isGeneral(tokens: Token[], { ordered }: Sentence): boolean {
  if (!ordered || has(tokens, 'it', 'work', 'untested', 'browser')) return true;
  const verb = tokens.findLastIndex(
    ({ tag, text }) => tag === 'verified' || tag === 'ran' || tag === 'try' || text === 'test',
  );
  return tokens.slice(verb + 1).every(({ tag }) => tag !== undefined);
}
