import type { Token } from './tokens.js';
import { isCheckNoun, isFiller, isOutcome, type Tag } from './vocabulary.js';

export interface Clause {
  tokens: Token[];
  /** What ties it to the clause before: `list` is a comma or "and", and `label` a colon, dash or table cell. */
  joint: 'start' | 'list' | 'label' | 'aside' | 'reason' | 'break';
}

/** Bounds the work for one outcome word, however long a run of words is. */
const MAX_CLAUSE = 80;

const JOINTS: Record<string, Clause['joint']> = { ',': 'list', '&': 'list', ':': 'label', '—': 'label', ';': 'break' };
const CONJUNCTIONS: Partial<Record<Tag, Clause['joint']>> = { and: 'list', but: 'break', because: 'reason' };

/** Splits a sentence. A parenthesis becomes a clause after the one that it interrupts. */
export function clausesOf(tokens: Token[]): Clause[] {
  let current: Clause = { tokens: [], joint: 'start' };
  let interrupted: Clause | undefined;
  const clauses = [current];
  const open = (joint: Clause['joint']): void => {
    current = { tokens: [], joint };
    clauses.push(current);
  };
  for (const token of tokens) {
    const sign = token.type === 'punctuation' ? token.text : undefined;
    const joint = sign ? JOINTS[sign] : token.tag && CONJUNCTIONS[token.tag];
    if (sign === '(') {
      interrupted ??= current;
      open('aside');
    } else if (sign === ')') {
      current = interrupted ?? current;
      interrupted = undefined;
    } else if (joint && current.tokens.length > 0) open(joint);
    else if (joint && current.joint !== 'start') {
      // ", and" after a whole statement starts another; in "a, b, and c pass" it only ends the list.
      if (joint !== 'list') current.joint = joint;
      else if (clauses.at(-2)?.joint !== 'list' && !isNameOnly(clauses.at(-2))) current.joint = 'break';
    } else if (!sign && !joint) {
      if (current.tokens.length >= MAX_CLAUSE) open('list');
      current.tokens.push(token);
    }
  }
  return clauses.filter((clause) => clause.tokens.length > 0);
}

/** A clause that only names something, as the items of a list do. */
export function isNameOnly(clause: Clause | undefined): boolean {
  const verbal = ({ tag, text }: Token): boolean =>
    isOutcome(tag) || (tag !== undefined && VERBAL.has(tag)) || /^(?:added|updated|changed)$/.test(text);
  return clause !== undefined && clause.tokens.length <= 7 && !clause.tokens.some(verbal);
}

const VERBAL = new Set<Tag>(['self', 'is', 'was', 'has', 'edited', 'not', 'fails', 'plan', 'hedge', 'untested']);
const FORWARD = new Set<Tag | undefined>(['hedge', 'plan', 'when', 'condition', 'relay', 'agenda']);

/** "pytest reports 12 passed" is the agent reading its own probe, and "the reviewer reports" is someone else's word. */
function isToolSpeaking(tokens: Token[], at: number): boolean {
  const speaker = tokens.slice(0, at).findLast(({ tag }) => !isFiller(tag));
  return speaker !== undefined && (speaker.type === 'code' || speaker.tag === 'it' || isCheckNoun(speaker.tag));
}

/**
 * Marks the words that are not asserted. In English a marker covers what follows it. The other languages may put it
 * on either side of the verb, so there it covers its whole clause.
 */
export function mute(clauses: Clause[], { question, ordered }: { question: boolean; ordered: boolean }): void {
  const asking = question ? startOfQuestion(clauses) : clauses.length;
  let carried: Tag | undefined;
  for (const [index, { tokens, joint }] of clauses.entries()) {
    if (!carries(carried, joint)) carried = undefined;
    let state: Token['muted'] = carried || index >= asking ? 'unasserted' : undefined;
    let whole: Token['muted'];
    for (const [at, token] of tokens.entries()) {
      if (token.text === 'then' && narrates(tokens.slice(at + 1, at + 3))) token.tag = 'aside';
      const { tag } = token;
      // "I could not run it" reports a fact, though "could" alone would hedge.
      const modal =
        (tag === 'hedge' || tag === 'plan') && tokens[at + 1]?.tag === 'not' && /^(?:can|could)$/.test(token.text);
      if (state) token.muted = state;
      if (FORWARD.has(tag) && !modal && !(tag === 'relay' && isToolSpeaking(tokens, at))) {
        state = 'unasserted';
        if (joint !== 'aside') carried ??= tag === 'condition' && at > 0 && ordered ? 'when' : tag;
        if (!ordered || tag === 'condition' || token.text === 'according to') whole = state;
      } else if (tag === 'past' || tag === 'progress') whole = 'unasserted';
      else if (tag === 'not') {
        state ??= 'negated';
        if (!ordered) whole ??= 'negated';
      } else if (state === 'negated' && (tag === 'try' || tag === 'verified') && tokens[at + 1]?.text === 'that')
        carried = 'hedge';
    }
    if (whole) for (const token of tokens) token.muted = whole === 'negated' ? (token.muted ?? whole) : whole;
    const before = clauses[index - 1];
    if (before && isAfterthought(tokens)) for (const token of before.tokens) token.muted = 'unasserted';
  }
}

/** "Then pushed" and "then I ran" tell what happened, where "then push" is a step to take. */
function narrates([first, second]: Token[]): boolean {
  const verb = first?.tag === 'self' ? second : first;
  return verb !== undefined && (verb.tag === 'ran' || /^(?:\S+ed|wrote|(?:re)?built)\b/.test(verb.text));
}

/** "Fixed, I think" and "Deployed: not yet" take back the words before them. */
function isAfterthought(tokens: Token[]): boolean {
  const said = tokens.filter(({ tag }) => tag !== 'aside');
  const [only] = said;
  return (
    said.length === 1 &&
    only !== undefined &&
    (only.tag === 'hedge' || only.tag === 'progress' || /^(?:no|not|❌|✗)$/.test(only.text))
  );
}

function carries(marker: Tag | undefined, joint: Clause['joint']): boolean {
  if (joint === 'label') return marker === 'relay' || marker === 'agenda' || marker === 'condition';
  return joint !== 'break' || marker === 'agenda';
}

/** In "Tests pass, want me to commit?" only the end asks. */
function startOfQuestion(clauses: Clause[]): number {
  const opening = clauses.findIndex(({ tokens: [first] }) => /^(?:asks|hedge|plan|has)$/.test(first?.tag ?? ''));
  if (opening >= 0) return opening;
  return Math.max(
    0,
    clauses.findLastIndex(({ joint }) => joint === 'label' || joint === 'break'),
  );
}
