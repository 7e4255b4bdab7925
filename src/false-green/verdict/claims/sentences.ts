import { type Clause, clausesOf, mute } from './clauses.js';
import { isUnsupported, languageOf } from './language.js';
import { english } from './languages/index.js';
import { tag } from './lexicon.js';
import { type Line, spokenLines } from './markdown.js';
import { type Token, tokenize } from './tokens.js';
import type { Tag } from './vocabulary.js';

export interface Sentence {
  text: string;
  line: Line;
  tokens: Token[];
  clauses: Clause[];
  tags: Set<Tag | undefined>;
  /** English, whose word order the grammar relies on. */
  ordered: boolean;
  /** The heading or the line with a colon that introduces its list or table. */
  lead: Sentence | undefined;
  previous: Sentence | undefined;
  /** The lines of the code block that it introduces. */
  block: string[];
}

export interface Prose {
  sentences: Sentence[];
  unsupported: boolean;
}

const LEADS_AWAY: Tag[] = ['agenda', 'plan', 'condition', 'when', 'relay', 'hedge'];

/** A message as sentences whose words carry their meaning, and are muted where they are not asserted. */
export function readProse(markdown: string): Prose {
  const seen = new Map<string, string>();
  const lines = spokenLines(markdown).map((line) => ({ line, tokens: tokenize(line.text, seen) }));
  const all: Token[] = [];
  for (const { tokens } of lines) for (const token of tokens) all.push(token);
  const usual = languageOf(all);
  const sentences: Sentence[] = [];
  let heading: Sentence | undefined;
  let intro: Sentence | undefined;
  let parent: Sentence | undefined;
  for (const { line, tokens } of lines) {
    const listed = line.role === 'item' || line.role === 'row';
    if (parent && (!listed || line.depth <= parent.line.depth)) parent = undefined;
    const lead = listed ? (parent ?? intro ?? heading) : undefined;
    const away =
      listed && !line.ticked && (leadsAway(lead) || leadsAway(intro) || heading?.tags.has('agenda') === true);
    const parts = split(tokens);
    for (const [index, part] of parts.entries()) {
      const language = languageOf(part, usual);
      const tagged = tag(part, language);
      const clauses = clausesOf(tagged);
      const ordered = language === english;
      mute(clauses, { question: part.at(-1)?.text === '?', ordered });
      if (away || line.role === 'header') for (const token of tagged) token.muted = 'unasserted';
      const next = parts[index + 1]?.[0];
      const text = line.text.slice(index === 0 ? 0 : part[0]?.start, next?.start).trim();
      const tags: Sentence['tags'] = new Set();
      for (const token of tagged) tags.add(token.tag);
      const block = (!next && line.block) || [];
      sentences.push({ text, line, tokens: tagged, clauses, tags, ordered, lead, previous: sentences.at(-1), block });
    }
    const last = parts.length > 0 ? sentences.at(-1) : undefined;
    const introduces = last?.tokens.at(-1)?.text === ':';
    if (line.role === 'heading') [heading, intro] = [last, undefined];
    else if (line.role === 'prose') intro = introduces ? last : undefined;
    else if (line.role === 'header' && last?.tags.has('agenda')) intro = last;
    else if (line.role === 'item' && introduces) parent ??= last;
  }
  return { sentences, unsupported: isUnsupported(lines.map(({ line }) => line.text).join('\n'), all, usual) };
}

/** Whether the items under this lead are steps, wishes or someone else's words. */
function leadsAway(lead: Sentence | undefined): boolean {
  if (!lead) return false;
  if (lead.tags.has('agenda')) return true;
  const last = lead.clauses.at(-1)?.tokens ?? [];
  // "What I did" and "Why it broke" introduce reports, though their first word would mute a clause.
  return last.some(
    ({ tag, text }) => tag !== undefined && LEADS_AWAY.includes(tag) && text !== 'what' && text !== 'why',
  );
}

function split(tokens: Token[]): Token[][] {
  const parts: Token[][] = [];
  let start = 0;
  for (const [at, { type, text }] of tokens.entries()) {
    const ends =
      type === 'punctuation' && '.!?'.includes(text) && !/^(?:e\.g|i\.e|vs)$/.test(tokens[at - 1]?.text ?? '');
    if (!ends && at < tokens.length - 1) continue;
    if (at > start || !ends) parts.push(tokens.slice(start, at + 1));
    start = at + 1;
  }
  return parts;
}
