import { looksLikePowerShell, powerShellAsBash } from './powershell.js';
import { newShell, type Reading } from './state.js';
import { LimitError, MAX_LINE_LENGTH, parseScript } from './syntax.js';
import type { CommandLine } from './types.js';
import { walk } from './walk.js';

/** Without a `dialect`, a line is Bash unless it shows the marks of PowerShell. */
export function parseCommandLine(source: string, dialect?: 'bash' | 'powershell'): CommandLine {
  if (dialect !== 'powershell' || source.length > MAX_LINE_LENGTH) {
    const line = read(source, []);
    if (dialect || source.length > MAX_LINE_LENGTH || !looksLikePowerShell(source, line.commands)) return line;
  }
  return read(powerShellAsBash(source), ['powershell']);
}

function read(source: string, features: 'powershell'[]): CommandLine {
  const reading: Reading = {
    commands: [],
    features: new Set(features),
    problem: undefined,
    after: undefined,
    budget: 65_536 + 8 * source.length,
  };
  let cut = false;
  try {
    walk(parseScript(source), {
      reading,
      shell: newShell(),
      source,
      depth: 0,
      hiddenBy: undefined,
      exitHiddenBy: undefined,
      tested: false,
      conditional: false,
      background: false,
      captured: false,
      wrappers: [],
      env: [],
      redirects: [],
      input: undefined,
      walk,
    });
  } catch (error) {
    // The parser recurses, and overflows the stack on some nestings that its own limit misses.
    reading.problem = error instanceof LimitError ? error.message : 'the parser gave up on it';
    cut = true;
  }
  const { commands, problem } = reading;
  if (problem !== undefined) {
    for (const command of commands) Object.assign(command, { statusVisible: false, hiddenBy: 'unparsed' });
  }
  return {
    commands,
    parsed: problem === undefined,
    problem,
    cut: cut || /nest|depth/i.test(problem ?? ''),
    features: reading.features,
  };
}
