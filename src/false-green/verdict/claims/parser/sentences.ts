import type { Frame, Phrase } from '../frame.js';
import { isUnsupported, languageOf } from '../language.js';
import { tag } from '../lexicon.js';
import { type Line, spokenLines } from '../markdown.js';
import { literal, type Token, tokenize } from '../tokens.js';
import { among, is, type Tag } from '../vocabulary.js';
import { type Clause, clausesOf, isName, MOODS, markMoods } from './clauses.js';
import { entryOf, framesOf, type Setting, takesEntries } from './frames.js';
import { namesCheck, phraseOf, tagsOf } from './phrases.js';
import { settleRoles } from './roles.js';

export interface Sentence {
  text: string;
  /** Where it starts in its line. */
  start: number;
  tokens: Token[];
  tags: ReadonlySet<Tag>;
  frames: Frame[];
}

/** A heading, or a line that ends in a colon, as the items under it see it. */
interface Lead {
  depth: number;
  /** Its items are steps, wishes or someone else's words. */
  away: Token | undefined;
  /** What it says of them, as "Created:" does. */
  frame: Frame | undefined;
  checks: Phrase[];
}

const SHORT_MESSAGE = 4;
const isTelling = (word: Token): boolean => is.predicate(word) || is.check(word) || word.tag === 'code';
const isEnd = among('stop question');

/** Parses a message into sentences and their frames. */
export function parse(markdown: string): { sentences: Sentence[]; tags: ReadonlySet<Tag>; unsupported: boolean } {
  const lines = spokenLines(markdown);
  const tokens = lines.map(({ text }) => tokenize(text));
  const usual = languageOf(tokens);
  const unsupported = isUnsupported(lines, tokens, usual);
  const parts = tokens.map(split);
  const short = parts.reduce((count, { length }) => count + length, 0) <= SHORT_MESSAGE;
  const message = new Set<Tag>();
  const sentences: Sentence[] = [];
  let heading: Lead | undefined;
  let intro: Lead | undefined;
  let parent: Lead | undefined;
  let checks: Phrase[] = [];
  for (const [index, line] of lines.entries()) {
    const listed = line.role === 'item' || line.role === 'row';
    if (parent && (!listed || line.depth <= parent.depth)) parent = undefined;
    const lead = listed ? (parent ?? intro ?? heading) : undefined;
    const away =
      lead && !line.ticked && (lead.away ?? intro?.away ?? (heading?.away?.tag === 'agenda' && heading.away));
    if (lead) checks = lead.checks.slice(-1);
    let clauses: Clause[] = [];
    for (const [at, part] of (parts[index] ?? []).entries()) {
      const language = languageOf([part], usual);
      const words = tag(part, language);
      clauses = clausesOf(words);
      for (const clause of clauses) clause.words = settleRoles(clause.words, language.inflections);
      markMoods(clauses, language, part.at(-1)?.tag === 'question');
      if (away || line.role === 'header')
        for (const clause of clauses) for (const word of clause.words) word.mood = 'plan';
      const tags = tagsOf(words);
      for (const found of tags) message.add(found);
      const prominent = short || sentences.length === 0;
      const setting: Setting = { language, prominent, checks, sentence: tags, message, role: line.role };
      const frames = clauses.some((clause) => clause.words.some(isTelling)) ? framesOf(clauses, setting) : [];
      if (at === 0 && lead?.frame && !away) frames.push(...entries(lead.frame, clauses, frames, setting));
      checks = setting.checks === checks ? [] : setting.checks;
      const start = at === 0 ? 0 : (part[0]?.start ?? 0);
      const text = line.text.slice(start, parts[index]?.[at + 1]?.[0]?.start).trimEnd();
      sentences.push({ text, start, tokens: words, tags, frames });
    }
    const last = clauses.length > 0 ? sentences.at(-1) : undefined;
    const introduces = last !== undefined && /[:：]\**$/.test(last.text);
    const own = last && leadOf(last, line, clauses, checks);
    const commands = commandsIn(line.block);
    if (own?.frame && (introduces || line.role === 'heading'))
      for (const subject of commands) last?.frames.push(entryOf(own.frame, subject));
    if (commands.length > 0) checks = commands;
    if (line.role === 'heading') [heading, intro] = [own, undefined];
    else if (line.role === 'prose') intro = introduces ? own : undefined;
    else if (line.role === 'header' && last?.tags.has('agenda')) intro = own;
    else if (line.role === 'item' && introduces) parent ??= own;
  }
  return { sentences, tags: message, unsupported };
}

function leadOf({ tokens, frames }: Sentence, line: Line, clauses: Clause[], checks: Phrase[]): Lead {
  const ending = clauses.at(-1)?.words ?? [];
  // "What I did" introduces a report, though its first word would cover a clause.
  const away = tokens.find(({ tag }) => tag === 'agenda') ?? ending.find(({ tag }) => tag !== 'embeds' && MOODS[tag]);
  const frame = ending.some(is.predicate) ? frames.slice(-1).find(takesEntries) : undefined;
  return { depth: line.depth, away, frame, checks };
}

/** An item that starts with a bare name, and says nothing else of it, takes its predicate from its lead. */
function entries(lead: Frame, [first]: Clause[], own: Frame[], { sentence, role }: Setting): Frame[] {
  if (!first || !isName(first) || own.length > 0 || first.words.some(is.adverb)) return [];
  const subject = phraseOf(is.literal(first.words[0]) ? first.words.slice(0, 1) : first.words);
  const named = namesCheck(subject) || subject.literal !== undefined;
  return named ? [{ ...entryOf(lead, subject), sentence, role }] : [];
}

/** The commands of a code block. Where some lines have a prompt, the others are output. */
function commandsIn(block: string[] = []): Phrase[] {
  const prompted = block.filter((line) => line.startsWith('$ ')).map((line) => line.slice(2));
  const commands = prompted.length > 0 ? prompted : block.filter((line) => /^[\w./]/.test(line));
  return commands.map((command) => phraseOf([literal(command, 0)]));
}

function split(tokens: Token[]): Token[][] {
  const parts: Token[][] = [];
  let start = 0;
  for (const [at, token] of tokens.entries()) {
    // The full stop of "e.g." ends nothing.
    const ends = isEnd(token) && !/^\w\.\w$/.test(tokens[at - 1]?.text ?? '');
    if (!ends && at < tokens.length - 1) continue;
    if (at > start || !ends) parts.push(tokens.slice(start, at + 1));
    start = at + 1;
  }
  return parts;
}
