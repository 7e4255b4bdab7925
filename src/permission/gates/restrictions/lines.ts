import type { GateRequest } from '../../../contract/gates.js';
import { parseCommandLine, type ShellCommand } from '../../../shell/index.js';

export interface CallCommands {
  commands: ShellCommand[];
  /** Why `commands` may lack some. */
  problem: string | undefined;
}

// The service parses on its one thread, so what a caller can make it do is bounded.
const MAX_LINES = 64;
const MAX_CHARACTERS = 32 * 1024;

const known = new WeakMap<GateRequest, CallCommands>();

/** The commands of a call. A harness may give them in the request, in its requirements, or in both. */
export function commandsOf(request: GateRequest): CallCommands {
  const found = known.get(request) ?? parse(request);
  known.set(request, found);
  return found;
}

export function linesOf({ command, requirements }: GateRequest): string[] {
  const required = requirements.filter(({ kind }) => kind === 'command.execute').map(({ match }) => match);
  return command === undefined ? required : [command, ...required];
}

function parse(request: GateRequest): CallCommands {
  const texts = [...new Set(linesOf(request))];
  if (texts.length > MAX_LINES || texts.join('').length > MAX_CHARACTERS) {
    // Most long lines are a here-document, whose first line names the file that it replaces.
    const [first = ''] = texts;
    const head = first.slice(0, first.lastIndexOf('\n', MAX_CHARACTERS) + 1);
    const problem = `it has more than ${MAX_CHARACTERS} characters or ${MAX_LINES} command lines`;
    return { commands: parseCommandLine(head).commands, problem };
  }
  const lines = texts.map((text) => parseCommandLine(text));
  return { commands: lines.flatMap(({ commands }) => commands), problem: lines.find(({ parsed }) => !parsed)?.problem };
}
