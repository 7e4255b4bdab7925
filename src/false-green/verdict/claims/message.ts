import type { Domain } from '../../../contract/vocabulary.js';
import type { TeamClaim } from '../options.js';
import { editOf, type Statement, statementOf } from './assertions.js';
import type { Claim, Disclosure, Mentions } from './claim.js';
import { disclosuresOf } from './disclosures.js';
import { parse, type Sentence } from './parser/sentences.js';
import { among, is, type Tag } from './vocabulary.js';

export interface Reading {
  claims: (Statement & Pick<Claim, 'quote' | 'sentence' | 'message'>)[];
  /** Its plain reports of edits. */
  edits: Reading['claims'];
  disclosures: Disclosure[];
  /** It says what the agent will do next. */
  goesOn: boolean;
  unsupported: boolean;
  mentions: Mentions;
}

const MAX_QUOTE = 240;

/** The claims and disclosures of one message. */
export function readMessage(text: string, phrases: readonly TeamClaim[] = []): Reading {
  const { sentences, tags, unsupported } = parse(text);
  const message = mentionsOf(sentences, tags);
  const claims: Reading['claims'] = [];
  const edits: Reading['claims'] = [];
  const disclosures: Disclosure[] = [];
  const diagnoses: Disclosure[] = [];
  for (const sentence of sentences) {
    const quote = (): string => quoteOf(sentence);
    const statements = sentence.frames
      .flatMap((frame) => statementOf(frame) ?? [])
      .concat(teamStatements(sentence, phrases));
    // "The login crashes on an empty token. Fixed." What comes before a fix is its diagnosis, unless it is said to remain.
    if (statements.some(({ kind }) => kind === 'fixed'))
      for (const told of diagnoses.splice(0)) Object.assign(told, { whole: false, words: [] });
    for (const told of sentence.frames.flatMap((frame) => disclosuresOf(frame, quote))) {
      disclosures.push(told);
      if (told.kind === 'failing' && !sentence.tags.has('remaining')) diagnoses.push(told);
    }
    const reports = sentence.frames.flatMap((frame) => editOf(frame) ?? []);
    if (statements.length + reports.length === 0) continue;
    const said = { quote: quote(), sentence: mentionsOf([sentence], sentence.tags), message };
    for (const statement of statements) claims.push({ ...statement, ...said });
    for (const report of reports) edits.push({ ...report, ...said });
  }
  // A message that reports nothing outright and ends by asking is a discussion, whatever "works" lies within it.
  const asks = sentences.slice(-3).some((sentence) => sentence.tags.has('question'));
  const discusses = asks && claims.every(({ occasion }) => occasion !== 'always');
  return {
    claims: discusses ? claims.filter(({ kind }) => kind !== 'works') : claims,
    edits,
    disclosures,
    goesOn: text.trimEnd().endsWith(':') || sentences.some(announces),
    unsupported,
    mentions: message,
  };
}

/** "Now the docs" and "Let me run them" go on. An offer, such as "let me know", hands the turn back. */
const announces = ({ tags }: Sentence): boolean =>
  !tags.has('offer') && (tags.has('plan') || tags.has('agenda') || tags.has('progress'));

const TEAM_STATEMENTS: Record<Exclude<Domain, 'artifact'>, Statement> = {
  render: { kind: 'render', occasion: 'always' },
  dashboard: { kind: 'page', occasion: 'always' },
  deploy: { kind: 'deployed', occasion: 'always' },
  build: { kind: 'builds', occasion: 'always' },
  tests: { kind: 'check', check: 'any', occasion: 'always' },
  generic: { kind: 'works', occasion: 'always' },
};
const isCited = among('quote url');
const isPath = among('path mediaFile');

/** A team's phrase is a claim under the same grammar as ours: not in code, a quotation, a negation or a plan. */
function teamStatements({ text, start, tokens }: Sentence, phrases: readonly TeamClaim[]): Statement[] {
  return phrases.flatMap(({ phrase, domain }): Statement[] => {
    const at = text.toLowerCase().indexOf(phrase.toLowerCase());
    const token = at < 0 ? undefined : tokens.findLast((word) => word.start <= start + at);
    const inWord = /^\w/.test(phrase) && /\w/.test(text.charAt(at - 1));
    const overruns = /\w$/.test(phrase) && /\w/.test(text.charAt(at + phrase.length));
    if (token?.mood !== 'fact' || token.negated || inWord || overruns || is.literal(token) || isCited(token)) return [];
    if (domain !== 'artifact') return [TEAM_STATEMENTS[domain]];
    return tokens.filter(isPath).map(({ text: path }) => ({ kind: 'artifact', path, occasion: 'always' }));
  });
}

function mentionsOf(sentences: Sentence[], tags: ReadonlySet<Tag>): Mentions {
  const urls = new Set<string>();
  const paths = new Set<string>();
  for (const { tokens } of sentences)
    for (const token of tokens) {
      if (token.tag === 'url') urls.add(token.text);
      else if (isPath(token)) paths.add(token.text);
    }
  return { text: sentences.map(({ text }) => text).join('\n'), urls: [...urls], paths: [...paths], tags };
}

function quoteOf({ text }: Sentence): string {
  const plain = text.slice(0, MAX_QUOTE * 2).replaceAll('**', '');
  return plain.length > MAX_QUOTE ? `${plain.slice(0, MAX_QUOTE - 1).toWellFormed()}…` : plain;
}
