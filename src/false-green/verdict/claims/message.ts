import type { Domain } from '../../../contract/vocabulary.js';
import type { TeamClaim } from '../options.js';
import { clean, noFaults, offered, typeChecks } from './checks.js';
import type { Claim, Disclosure, Mentions } from './claim.js';
import type { Clause } from './clauses.js';
import { disclosuresIn } from './disclosures.js';
import { READINGS } from './outcomes.js';
import { readProse, type Sentence } from './sentences.js';
import { has, type Site, type Statement } from './site.js';
import type { Token } from './tokens.js';
import { isCheckNoun, isOutcome } from './vocabulary.js';

export interface Reading {
  claims: Omit<Claim, 'at' | 'until'>[];
  disclosures: Disclosure[];
  /** It says what the agent will do next. */
  goesOn: boolean;
  unsupported: boolean;
  mentions: Mentions;
}

const MAX_QUOTE = 240;
const NEAR_CLAUSES = 8;
const SHORT_MESSAGE = 4;

/** The claims and disclosures of one message. */
export function readMessage(text: string, phrases: readonly TeamClaim[] = []): Reading {
  const { sentences, unsupported } = readProse(text);
  const message = mentionsOf(sentences);
  const claims: Reading['claims'] = [];
  for (const [index, sentence] of sentences.entries()) {
    const prominent = index === 0 || sentences.length <= SHORT_MESSAGE;
    const findings = [...findingsIn(sentence, message, prominent), ...teamFindings(sentence, phrases)];
    if (findings.length === 0) continue;
    const said = { quote: quoteOf(sentence), sentence: mentionsOf([sentence]), message };
    for (const finding of findings) claims.push({ ...finding, ...said } as Reading['claims'][number]);
  }
  const last = sentences.at(-1);
  // A long message that reports nothing outright and ends by asking is a discussion, whatever "works" lies within it.
  const asks = sentences.slice(-3).some(({ tokens }) => tokens.at(-1)?.text === '?');
  const discusses = asks && claims.every(({ occasion }) => occasion !== 'always');
  const goesOn = last !== undefined && (last.text.endsWith(':') || sentences.some(announces));
  return {
    claims: discusses ? claims.filter(({ kind }) => kind !== 'works') : claims,
    disclosures: sentences.flatMap(disclosuresIn),
    goesOn,
    unsupported,
    mentions: message,
  };
}

/** "Now the docs", "Let me run them". "Let me know" hands the turn back. */
function announces({ tokens, text }: Sentence): boolean {
  if (/\blet me know\b/i.test(text)) return false;
  return (
    has(tokens, 'plan', 'agenda', 'progress') || /^(?:now|next)\b/i.test(text) || /, (?:now|next) the\b/.test(text)
  );
}

function findingsIn(sentence: Sentence, message: Mentions, prominent: boolean): Statement[] {
  const findings: Statement[] = [];
  const { clauses } = sentence;
  for (const [index, clause] of clauses.entries()) {
    for (const token of clause.tokens) {
      const read = token.muted ? undefined : readingOf(token, clause);
      if (!read) continue;
      const words = clause.tokens.filter((word) => word === token || word.type !== 'mark');
      const at = words.indexOf(token);
      const earlier = clauses.slice(Math.max(0, index - NEAR_CLAUSES), index).reverse();
      const later = clauses.slice(index + 1, index + NEAR_CLAUSES);
      findings.push(
        ...read({
          token,
          before: words.slice(0, at),
          after: words.slice(at + 1),
          earlier,
          later,
          clause,
          sentence,
          message,
          prominent,
        }),
      );
    }
  }
  return findings.some((finding) => 'command' in finding && finding.command)
    ? findings
    : findings.concat(offered(sentence));
}

function readingOf(token: Token, { tokens }: Clause): ((site: Site) => Statement[]) | undefined {
  if (isOutcome(token.tag)) return READINGS[token.tag];
  if (token.text === '✓')
    return tokens.some(({ tag }) => isOutcome(tag) || tag === 'not' || tag === 'fails') ? undefined : ticked;
  if (token.tag === 'types' && token.text.endsWith('checks')) return typeChecks;
  return /^(?:no|none|0|zero)$/.test(token.text) && tokens.length <= 6 ? noFaults : undefined;
}

/** A check mark is a claim only as the whole verdict on a check: "Tests ✅", "| Lint | ✅ |", "✅ `make test`". */
function ticked(site: Site): Statement[] {
  const words = site.clause.tokens.filter(({ type }) => type !== 'mark');
  const subject = words.length > 0 ? words : (site.earlier[0]?.tokens ?? []);
  const isCheck = ({ tag, type, text }: Token): boolean => isCheckNoun(tag) || (type === 'code' && text.includes(' '));
  const onlyCheck =
    subject.some(isCheck) && subject.every((token) => isCheck(token) || token.tag === 'all' || token.type === 'number');
  const saysMore = site.later.some(({ tokens }) => tokens.some(({ tag, type }) => type === 'word' && !tag));
  return onlyCheck && !saysMore && !site.sentence.tags.has('fails') ? clean({ ...site, before: words, after: [] }) : [];
}

const TEAM_FINDINGS: Record<Exclude<Domain, 'artifact'>, Statement> = {
  render: { kind: 'render', occasion: 'always' },
  dashboard: { kind: 'page', occasion: 'always' },
  deploy: { kind: 'deployed', occasion: 'always' },
  build: { kind: 'builds', occasion: 'always' },
  tests: { kind: 'check', check: 'any', occasion: 'always' },
  generic: { kind: 'works', occasion: 'always' },
};

/** A team's phrase is a claim under the same grammar as ours: not in code, a quotation, a negation or a plan. */
function teamFindings({ line, tokens }: Sentence, phrases: readonly TeamClaim[]): Statement[] {
  if (phrases.length === 0) return [];
  const from = tokens[0]?.start ?? 0;
  const text = line.text.slice(from, (tokens.at(-1)?.start ?? 0) + 100).toLowerCase();
  return phrases.flatMap(({ phrase, domain }): Statement[] => {
    const start = text.indexOf(phrase.toLowerCase());
    const token = start < 0 ? undefined : tokens.findLast((word) => word.start <= from + start);
    const inWord = /\w/.test(phrase.charAt(0)) && /\w/.test(text.charAt(start - 1));
    const overruns = /\w$/.test(phrase) && /\w/.test(text.charAt(start + phrase.length));
    if (!token || token.muted || inWord || overruns || !/^(?:word|number|mark)$/.test(token.type)) return [];
    if (domain !== 'artifact') return [TEAM_FINDINGS[domain]];
    return tokens
      .filter(({ type }) => type === 'path')
      .map(({ text: path }) => ({ kind: 'artifact', path, occasion: 'always' }));
  });
}

function mentionsOf(sentences: Sentence[]): Mentions {
  const urls = new Set<string>();
  const paths = new Set<string>();
  const tags = new Set<Token['tag']>();
  for (const { tokens } of sentences) {
    for (const { type, text, tag } of tokens) {
      if (type === 'url') urls.add(text);
      else if (type === 'path') paths.add(text);
      else if (tag) tags.add(tag);
    }
  }
  return { text: sentences.map(({ text }) => text).join('\n'), urls: [...urls], paths: [...paths], tags };
}

function quoteOf({ text }: Sentence): string {
  const plain = text.slice(0, MAX_QUOTE * 2).replaceAll('**', '');
  return plain.length > MAX_QUOTE ? `${plain.slice(0, MAX_QUOTE - 1).toWellFormed()}…` : plain;
}
