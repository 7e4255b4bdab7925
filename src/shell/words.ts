import { concealment, inSubshell, type Place, spend, within } from './state.js';
import { forEachChild, type Syntax } from './syntax.js';
import type { Redirect, Word } from './types.js';

const MAX_ALTERNATIVES = 64;
// Bash also expands a tilde in any word that looks like an assignment.
const TILDE = /^(?:\w+=(?:[^~]*:)?)?~/;
const PLAIN_BRACES = /^\{[\w./,@+-]*\}$/;

export function literal(value: string): Word {
  return { value, kind: 'literal', text: value };
}

interface Draft {
  /** One for each alternative of the braces so far. */
  values: string[];
  kind: Word['kind'];
  /** An unquoted variable was filled in, and the shell splits its value at blanks. */
  splits: boolean;
}

/** The words that one argument becomes. The commands of its substitutions are listed on the way. */
export function expandWord(word: Syntax.Word, place: Place): Word[] {
  const { values, kind, splits } = draft(word, place);
  const fields = splits ? values.flatMap((value) => value.split(/\s+/).filter(Boolean)) : values;
  return fields.map((value) => ({ value, kind, text: word.text }));
}

/** A word that is not split: the value of an assignment, or the target of a redirect. */
export function readWord(word: Syntax.Word, place: Place, passesStatus = false): Word {
  const { values, kind } = draft(word, place, passesStatus);
  const [value] = values;
  if (values.length > 1 || value === undefined) return { value: word.value, kind: 'expansion', text: word.text };
  return { value, kind, text: word.text };
}

export function readRedirect(node: Syntax.Redirection, place: Place): Redirect {
  if (node.descriptor?.type === 'FileDescriptorVariable') place.reading.features.add('variable');
  const descriptor = node.descriptor?.type === 'FileDescriptor' ? node.descriptor.value : undefined;
  if (node.type !== 'HereDoc') {
    return { operator: node.operator, descriptor, target: node.target ? readWord(node.target, place) : literal('') };
  }
  const { text, parts } = node.body;
  const body: Draft = { values: [parts ? '' : text], kind: 'literal', splits: false };
  for (const part of parts ?? []) addPart(body, part, place, { quoted: true, passesStatus: false });
  const [value = ''] = body.values;
  const stripped = node.operator === '<<-' ? value.replace(/^\t+/gm, '') : value;
  return { operator: '<<', descriptor, target: { value: stripped, kind: body.kind, text } };
}

/** Lists the commands of every substitution under a node whose own value is of no use. */
export function findSubstitutions(node: Syntax.SyntaxNode, place: Place): void {
  forEachChild(node, (child) => {
    if (child.type === 'Script') substitute(child, place, false);
    else findSubstitutions(child, place);
  });
}

function substitute(script: Syntax.ParsedScript | undefined, place: Place, passesStatus: boolean): void {
  const { reading } = place;
  reading.features.add('substitution');
  if (!script) {
    reading.problem ??= 'a substitution is nested too deeply';
    return;
  }
  const { after } = reading;
  const inner = inSubshell(place, 'substitution');
  // `out=$(npm test)` has the status of the substitution; `echo $(npm test)` does not.
  if (passesStatus) inner.hiddenBy = inner.exitHiddenBy = concealment(place);
  inner.shell.errexit = false;
  place.walk(script, within(inner, { captured: true, redirects: [], source: script.source ?? place.source }));
  reading.after = after;
}

function draft(word: Syntax.Word, place: Place, passesStatus = false): Draft {
  const { parts } = word;
  const kind = TILDE.test(word.text) ? 'expansion' : 'literal';
  const result: Draft = { values: [parts ? '' : word.value], kind, splits: false };
  for (const part of parts ?? []) addPart(result, part, place, { quoted: false, passesStatus });
  return result;
}

function addPart(
  word: Draft,
  part: Syntax.WordPart,
  place: Place,
  how: { quoted: boolean; passesStatus: boolean },
): void {
  const { features } = place.reading;
  const append = (text: string, kind: Word['kind'] = 'literal'): void => {
    spend(place.reading, (text.length + 1) * word.values.length);
    word.values = word.values.map((value) => value + text);
    if (kind !== 'literal' && word.kind !== 'expansion') word.kind = kind;
  };
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return append(part.value);
    case 'AnsiCQuoted':
      features.add('escapes');
      return append(part.value);
    case 'LocaleString':
    case 'DoubleQuoted':
      if (part.type === 'LocaleString') features.add('escapes');
      for (const child of part.parts) addPart(word, child, place, { ...how, quoted: true });
      return;
    case 'Glob':
    case 'ExtendedGlob':
      if (part.type === 'ExtendedGlob') features.add('extended-glob');
      findSubstitutions(part, place);
      return append(part.text, /[$`]/.test(part.text) ? 'expansion' : 'glob');
    case 'BraceExpansion': {
      features.add('braces');
      findSubstitutions(part, place);
      const choices = PLAIN_BRACES.test(part.text) ? part.text.slice(1, -1).split(',') : [];
      if (choices.length < 2 || choices.length * word.values.length > MAX_ALTERNATIVES)
        return append(part.text, 'expansion');
      word.values = word.values.flatMap((value) => choices.map((choice) => value + choice));
      return spend(place.reading, word.values.length * (word.values[0]?.length ?? 0));
    }
    case 'SimpleExpansion':
    case 'ParameterExpansion': {
      if (part.text !== '$?') features.add('variable');
      findSubstitutions(part, place);
      const known = knownValue(part, place);
      if (known === undefined) return append(part.text, 'expansion');
      if (!how.quoted) word.splits = true;
      if (/^~|[$`]/.test(known)) return append(known, 'expansion');
      return append(known, !how.quoted && /[*?[]/.test(known) ? 'glob' : 'literal');
    }
    case 'ArithmeticExpansion':
      features.add('arithmetic');
      findSubstitutions(part, place);
      return append(part.text, 'expansion');
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      substitute(part.script, place, how.passesStatus && part.type === 'CommandExpansion');
      return append(part.text, 'expansion');
  }
}

function knownValue(
  part: Syntax.SimpleExpansionPart | Syntax.ParameterExpansionPart,
  { shell }: Place,
): string | undefined {
  if (part.type === 'SimpleExpansion') return shell.variables.get(part.text.slice(1));
  return part.prefix || part.index || part.operation ? undefined : shell.variables.get(part.parameter);
}
