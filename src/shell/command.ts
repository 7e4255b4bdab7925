import { applyBuiltin, assign, changeFolder, setOptions } from './builtins.js';
import { programName } from './paths.js';
import { powerShellAsBash } from './powershell.js';
import { concealment, inSubshell, newShell, type Place, remember, spend, within } from './state.js';
import { LimitError, MAX_COMMANDS, MAX_DEPTH, parseScript, type Syntax } from './syntax.js';
import type { Redirect, ShellCommand, Variable, Word } from './types.js';
import { expandWord, findSubstitutions, literal, readRedirect, readWord } from './words.js';
import { findActions, type Unwrapped, unwrap } from './wrappers.js';
import { programWrites, redirectWrites } from './writes.js';

/** A simple command whose words are expanded, and whose wrappers are still on. */
interface Invocation {
  words: Word[];
  text: string;
  /** Its own redirects, and the folder that they are opened in, which no wrapper changes. */
  redirects: Redirect[];
  redirectFolder: string;
}

// These run their command in the shell that they are called in.
const IN_PLACE = new Set(['eval', 'command', 'builtin']);

export function readCommand(node: Syntax.Command, place: Place): void {
  const { shell } = place;
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  const env = assignments.map((assignment) => {
    const variable = readAssignment(assignment, place, !node.name);
    if (!node.name) assign(shell, variable);
    return variable;
  });
  const words: Word[] = [];
  for (const word of node.name ? [node.name, ...node.args] : []) {
    if (word.type === 'Word') for (const field of expandWord(word, place)) words.push(field);
    else {
      const variable = readAssignment(word, place, false);
      assign(shell, variable);
      words.push({ ...variable.value, value: `${variable.name}=${variable.value.value}`, text: word.text });
    }
  }
  const redirects = node.redirects.map((redirect) => readRedirect(redirect, place));
  const text = place.source.slice(node.pos, node.end);
  const input = redirects.findLast(({ operator }) => operator.startsWith('<<'))?.target.value ?? place.input;
  run({ words, text, redirects, redirectFolder: shell.cwd }, within(place, { input, env: [...place.env, ...env] }));
}

/** Redirects around several commands. The files that they open are listed once, as a command with no program. */
export function withRedirects(redirects: Redirect[], place: Place, redirectFolder = place.shell.cwd): Place {
  if (redirectWrites(redirects, redirectFolder).length > 0) {
    const { after } = place.reading;
    addCommand({ words: [], text: '', redirects, redirectFolder }, place);
    place.reading.after = after;
  }
  return within(place, { redirects: place.redirects.concat(redirects) });
}

/** What a command prints, where the line itself holds it. */
export function printedText({ program, argv, input }: ShellCommand): string | undefined {
  if (program === 'echo' || program === 'printf') return argv.filter((value) => !/^-[neE]+$/.test(value)).join(' ');
  return program === 'tee' || (program === 'cat' && argv.length === 0) ? input : undefined;
}

function readAssignment(node: Syntax.Assignment, place: Place, passesStatus: boolean): Variable {
  if (node.value.type === 'Word' && !node.append && !node.index) {
    return { name: node.name, value: readWord(node.value, place, passesStatus) };
  }
  findSubstitutions(node, place);
  return { name: node.name, value: { value: `\${${node.name}[@]}`, kind: 'expansion', text: node.text } };
}

function run(call: Invocation, place: Place): void {
  spend(place.reading, call.words.length + place.env.length + place.redirects.length);
  if (place.wrappers.length > MAX_DEPTH) throw new LimitError('it has too many wrappers');
  const defined = place.shell.functions.get(call.words[0]?.value ?? '');
  if (defined) return callFunction(call, defined, place);

  const unwrapped = unwrap(call.words, place.input);
  if (unwrapped?.script) return runScript(call, unwrapped.script, inside(unwrapped, call, place), place);
  if (unwrapped) return run({ ...call, words: unwrapped.words }, inside(unwrapped, call, place));

  const command = addCommand(call, place);
  applyBuiltin(command, place);
  if (command.program !== 'find') return;
  for (const words of findActions(command.args)) {
    const wrappers = [...place.wrappers, { name: 'find', args: [], call: call.words }];
    run({ ...call, words, redirects: [] }, within(inSubshell(place, 'loop'), { wrappers, conditional: true }));
  }
}

function callFunction(
  call: Invocation,
  { body, source }: { body: Syntax.SyntaxNode; source: string },
  place: Place,
): void {
  const { shell } = place;
  const { functions } = shell;
  const setArguments = (words: Word[]): void => {
    for (let at = 1; at <= 9; at++) shell.variables = remember(shell.variables, String(at), words[at]?.value);
    shell.variables = remember(
      shell.variables,
      '@',
      words.length > 1
        ? words
            .slice(1)
            .map(({ value }) => value)
            .join(' ')
        : undefined,
    );
  };
  // A function that calls itself is followed once.
  shell.functions = remember(functions, call.words[0]?.value ?? '', undefined);
  setArguments(call.words);
  spend(place.reading, body.end - body.pos);
  place.walk(body, within(withRedirects(call.redirects, place), { source }));
  setArguments([]);
  shell.functions = functions;
}

function inside({ wrapper, env = [], folder, detached }: Unwrapped, call: Invocation, place: Place): Place {
  const inner = IN_PLACE.has(wrapper.name) ? within(place) : inSubshell(place, detached ? 'background' : undefined);
  if (wrapper.host !== undefined) inner.shell = newShell();
  if (folder) changeFolder(inner.shell, folder);
  inner.background ||= detached === true;
  return within(inner, { wrappers: [...place.wrappers, { call: call.words, ...wrapper }], env: place.env.concat(env) });
}

function runScript(call: Invocation, script: NonNullable<Unwrapped['script']>, inner: Place, outer: Place): void {
  const { reading } = inner;
  const isPowerShell = script.dialect === 'powershell';
  if (isPowerShell) reading.features.add('powershell');
  spend(reading, script.text.length);
  const source = isPowerShell ? powerShellAsBash(script.text) : script.text;
  const { redirects } = withRedirects(call.redirects, outer, call.redirectFolder);
  const isNewShell = inner.shell !== outer.shell;
  const shell = isNewShell ? newShell(inner.shell.cwd, inner.shell.cwdKnown) : inner.shell;
  setOptions(shell, script.options ?? []);
  const input = script.text === inner.input ? undefined : inner.input;
  const listed = reading.commands.length;
  inner.walk(
    parseScript(source),
    within(inner, { shell, source, redirects, input, tested: inner.tested && !isNewShell }),
  );
  // With an empty script the wrapper still runs, and must not vanish from the list.
  if (reading.commands.length === listed) addCommand(call, outer);
}

function addCommand({ words, text, redirects, redirectFolder }: Invocation, place: Place): ShellCommand {
  const { reading, shell } = place;
  if (reading.commands.length >= MAX_COMMANDS) throw new LimitError(`it has more than ${MAX_COMMANDS} commands`);
  const [name = literal(''), ...args] = words;
  const hiddenBy = concealment(place);
  const command: ShellCommand = {
    program: programName(name.value),
    name,
    args,
    argv: args.map(({ value }) => value),
    text,
    env: place.env,
    wrappers: place.wrappers,
    host: place.wrappers.findLast(({ host }) => host !== undefined)?.host,
    redirects: [...place.redirects, ...redirects],
    input: place.input,
    writes: [],
    cwd: shell.cwd,
    cwdKnown: shell.cwdKnown,
    statusVisible: hiddenBy === undefined,
    hiddenBy,
    after: reading.after,
    conditional: place.conditional,
    background: place.background,
    captured: place.captured,
    pipedInto: undefined,
  };
  // Each file that it writes repeats the folder.
  spend(reading, (words.length + redirects.length) * (shell.cwd.length >> 4));
  command.writes = [...redirectWrites(redirects, redirectFolder, printedText(command)), ...programWrites(command)];
  reading.commands.push(command);
  reading.after = ';';
  return command;
}
