import { printedText, readCommand, withRedirects } from './command.js';
import { concealment, inSubshell, type Place, remember, within } from './state.js';
import { LimitError, MAX_DEPTH, type Syntax } from './syntax.js';
import type { ShellCommand } from './types.js';
import { findSubstitutions, readRedirect } from './words.js';

/** Lists the simple commands under a node, in order. */
export function walk(node: Syntax.SyntaxNode, outer: Place): void {
  if (outer.depth > MAX_DEPTH) throw new LimitError('it is nested too deeply');
  const place = within(outer, { depth: outer.depth + 1 });
  const { reading, shell } = place;
  switch (node.type) {
    case 'Script':
      reading.problem ??= node.errors?.[0]?.message;
      return walkList(node.commands, place);
    case 'CompoundList':
      return walkList(node.commands, place);
    case 'Command':
      return readCommand(node, place);
    case 'AndOr':
      return walkAndOr(node, place);
    case 'Pipeline':
      return walkPipeline(node, place);
    case 'Redirected': {
      const redirects = node.redirects.map((redirect) => readRedirect(redirect, place));
      return walk(node.command, withRedirects(redirects, place));
    }
    case 'Subshell':
    case 'BraceGroup':
      reading.features.add('group');
      return walk(node.body, node.type === 'Subshell' ? inSubshell(place) : place);
    case 'Function':
      reading.features.add('function');
      shell.functions = remember(shell.functions, node.name.value, { body: node.body, source: place.source });
      return;
    case 'Coproc':
      return walk(node.body, inBackground(place));
    default:
      reading.features.add('control');
      return walkControl(node, place);
  }
}

function walkList(statements: readonly Syntax.Statement[], place: Place): void {
  const { reading, shell } = place;
  for (const [index, { command, background }] of statements.entries()) {
    const start = reading.commands.length;
    const isLast = index === statements.length - 1;
    if (background) walk(command, inBackground(place));
    else walk(command, isLast ? place : within(place, { hiddenBy: 'sequence' }));
    if (!isLast) shell.statuses = statusesAfter(command, reading.commands.slice(start), place);
  }
}

function statusesAfter(
  node: Syntax.SyntaxNode,
  commands: ShellCommand[],
  { shell }: Place,
): Place['shell']['statuses'] {
  const last = commands.findLast(({ program, hiddenBy }) => program !== '' && hiddenBy === 'sequence');
  const first = node.type === 'Pipeline' ? commands.find(({ hiddenBy }) => hiddenBy === 'pipe') : undefined;
  return remember(remember(shell.statuses, '?', last), 'PIPESTATUS[0]', first);
}

function inBackground(place: Place): Place {
  place.reading.features.add('background');
  return within(inSubshell(place, 'background'), { background: true });
}

function walkAndOr({ commands, operators }: Syntax.AndOr, place: Place): void {
  const { reading, shell } = place;
  // From the right: what becomes of a failure of each command.
  const fates = [concealment(place)];
  let fate = place.hiddenBy;
  for (let index = operators.length - 1; index >= 0; index--) {
    if (operators[index] === '||') fate = failureAfter(commands[index + 1], place, fates.at(-1));
    fates.push(fate);
  }
  fates.reverse();

  let followsOr = false;
  let maySkipCd = false;
  for (const [index, command] of commands.entries()) {
    const operator = operators[index - 1];
    if (operator) reading.after = operator;
    if (operator === '||' && maySkipCd) shell.cwdKnown = false;
    const tested = place.tested || index < operators.length;
    const inner = within(place, {
      hiddenBy: fates[index],
      tested,
      conditional: place.conditional || operator === '||',
    });
    const before = shell.cwd;
    if (operator === '||') maybe(inner, () => walk(command, inner));
    else walk(command, inner);
    followsOr ||= operator === '||';
    if (followsOr && shell.cwd !== before) shell.cwdKnown = false;
    maySkipCd ||= index > 0 && shell.cwd !== before;
  }
  // What comes next runs whether or not the list got as far as its `cd`.
  if (maySkipCd) shell.cwdKnown = false;
}

/** `|| exit 1` and `|| { echo failed; false; }` keep a failure; anything else after `||` hides it. */
function failureAfter(
  handler: Syntax.SyntaxNode | undefined,
  place: Place,
  ownFate: Place['hiddenBy'],
): Place['hiddenBy'] {
  const isGroup = handler?.type === 'BraceGroup' || handler?.type === 'Subshell';
  const last = isGroup ? handler.body.commands.at(-1)?.command : handler;
  if (last?.type !== 'Command') return 'or';
  const [status] = last.args;
  const name = last.name?.value;
  if (name === 'false') return ownFate;
  // In a group, a bare `exit` has the status of the command before it.
  const fails = status ? /^[1-9]/.test(status.text) || (!isGroup && status.text === '$?') : !isGroup;
  if (name !== 'exit' || !fails) return 'or';
  return handler?.type === 'Subshell' ? ownFate : place.exitHiddenBy;
}

function walkPipeline({ commands, prefixes }: Syntax.Pipeline, outer: Place): void {
  const { reading, shell } = outer;
  const isNegated = prefixes.some(({ type }) => type === 'Negation');
  const isTimed = prefixes.some(({ type }) => type === 'Time');
  let place = isNegated ? within(outer, { hiddenBy: 'negation', tested: true }) : outer;
  if (isTimed) place = within(place, { wrappers: [...outer.wrappers, { name: 'time', args: [], call: [] }] });
  let previous: ShellCommand[] = [];
  for (const [index, node] of commands.entries()) {
    const isLast = index === commands.length - 1;
    const stage = commands.length === 1 ? place : inSubshell(place, isLast || shell.pipefail ? undefined : 'pipe');
    const feeder = previous.at(-1);
    const start = reading.commands.length;
    if (index > 0) reading.after = '|';
    walk(node, index > 0 ? within(stage, { input: feeder && printedText(feeder) }) : stage);
    const own = reading.commands.slice(start).filter(({ captured }) => captured === place.captured);
    const receiver = own.find(({ program }) => program !== '') ?? own[0];
    for (const command of previous) command.pipedInto ??= receiver;
    previous = own;
  }
}

function walkControl(node: Syntax.SyntaxNode, place: Place): void {
  const { shell } = place;
  const condition = within(place, { hiddenBy: 'condition', tested: true });
  const branch = (body: Syntax.CompoundList, changes: Partial<Place> = {}): void => {
    const inner = within(place, { conditional: true, ...changes });
    maybe(inner, () => walk(body, inner));
  };
  switch (node.type) {
    case 'If':
      walk(node.clause, condition);
      branch(node.then);
      for (const { clause, then } of node.elif) {
        branch(clause, { hiddenBy: 'condition', tested: true });
        branch(then);
      }
      if (node.else) branch(node.else);
      return;
    case 'While':
      walk(node.clause, condition);
      return branch(node.body, { hiddenBy: 'loop' });
    case 'For':
    case 'Select':
      for (const word of node.wordlist ?? []) findSubstitutions(word, place);
      shell.variables = remember(shell.variables, node.name.value, undefined);
      return branch(node.body, { hiddenBy: 'loop' });
    case 'ArithmeticFor':
      for (const part of [node.initialize, node.test, node.update]) if (part) findSubstitutions(part, place);
      return branch(node.body, { hiddenBy: 'loop' });
    case 'Case':
      for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)]) findSubstitutions(word, place);
      for (const { body } of node.items) branch(body);
      return;
    default:
      return readCommand(asCommand(node, place), place);
  }
}

/** `[[ … ]]` and `(( … ))` are listed as programs of those names, with their words as written. */
function asCommand(node: Syntax.SyntaxNode, place: Place): Syntax.Command {
  findSubstitutions(node, place);
  const { pos, end } = node;
  const text = place.source.slice(pos, end);
  const [name, ...args] = [text.slice(0, 2), ...(text.slice(2, -2).match(/\S+/g) ?? [])].map(
    (value): Syntax.Word => ({ type: 'Word', text: value, value: value.replace(/["']/g, ''), pos, end }),
  );
  return { type: 'Command', pos, end, name, prefix: [], suffix: args, args, redirects: [] };
}

/** Reads something that may be skipped: afterwards, what it changed in the shell is no longer known. */
function maybe({ shell }: Place, read: () => void): void {
  const { cwd, variables, errexit, pipefail } = shell;
  read();
  if (shell.cwd !== cwd) shell.cwdKnown = false;
  if (shell.variables !== variables) {
    shell.variables = new Map([...variables].filter(([name, value]) => shell.variables.get(name) === value));
  }
  shell.errexit &&= errexit;
  shell.pipefail &&= pipefail;
}
