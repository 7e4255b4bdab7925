import type { Domain } from '../../../contract/vocabulary.js';
import type { TeamClaim } from '../options.js';
import { editsOf, type Statement, statementsOf } from './assertions.js';
import type { Assertion, Claim, Disclosure, Mentions } from './claim.js';
import { disclosuresOf } from './disclosures.js';
import { parse, type Sentence } from './parser/sentences.js';
import { among, is, type Tag } from './vocabulary.js';

export interface Reading {
  claims: (Statement & Pick<Claim, 'quote' | 'sentence' | 'message'>)[];
  /** Its plain reports of edits. */
  edits: () => Reading['claims'];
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
  const quoted = (sentence: Sentence, statements: Statement[]): Reading['claims'] => {
    if (statements.length === 0) return [];
    const said = { quote: quoteOf(sentence), sentence: mentionsOf([sentence], sentence.tags), message };
    return statements.map((statement) => Object.assign(statement, said));
  };
  const disclosures: Disclosure[] = [];
  const diagnoses: Disclosure[] = [];
  const claims = sentences.flatMap((sentence) => {
    const statements = sentence.frames.flatMap(statementsOf).concat(teamStatements(sentence, phrases));
    // "The login crashes on an empty token. Fixed." What comes before a fix is its diagnosis, unless it is said to remain.
    if (statements.some(({ kind }) => kind === 'fixed'))
      for (const told of diagnoses.splice(0)) Object.assign(told, { whole: false, words: [] });
    for (const admitted of sentence.frames.flatMap(disclosuresOf)) {
      const told = { ...admitted, quote: quoteOf(sentence) };
      disclosures.push(told);
      if (told.kind === 'failing' && !sentence.tags.has('remaining')) diagnoses.push(told);
    }
    return quoted(sentence, statements);
  });
  // A message that reports nothing outright and ends by asking is a discussion, whatever "works" lies within it.
  const asks = sentences.slice(-3).some((sentence) => sentence.tags.has('question'));
  const discusses = asks && claims.every(({ occasion }) => occasion !== 'always');
  return {
    claims: discusses ? claims.filter(({ kind }) => kind !== 'works') : claims,
    edits: () => sentences.flatMap((sentence) => quoted(sentence, sentence.frames.flatMap(editsOf))),
    disclosures,
    goesOn: text.trimEnd().endsWith(':') || sentences.some(announces),
    unsupported,
    mentions: message,
  };
}

/** "Now the docs" and "Let me run them" go on. An offer, such as "let me know", hands the turn back. */
const announces = ({ tags }: Sentence): boolean =>
  !tags.has('offer') && (tags.has('plan') || tags.has('agenda') || tags.has('progress'));

const TEAM_ASSERTIONS: Record<Exclude<Domain, 'artifact'>, Assertion> = {
  render: { kind: 'render' },
  dashboard: { kind: 'page' },
  deploy: { kind: 'deployed' },
  build: { kind: 'builds' },
  tests: { kind: 'check', check: 'any' },
  generic: { kind: 'works' },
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
    if (domain !== 'artifact') return [{ ...TEAM_ASSERTIONS[domain], occasion: 'always' }];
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
