import { resolvePath } from './paths.js';
import type { FileWrite, Redirect, ShellCommand } from './types.js';
import { type Target, targets, WRITERS } from './writers.js';

const NO_FILE = /^(?:\/dev\/|-$|$|nul$|>\()/i;

let writing: RegExp | undefined;

/** False for a line of plain words that name no program which writes, so that it need not be parsed to know. */
export function mayWrite(line: string): boolean {
  // A one-letter option may have a command attached.
  writing ??= new RegExp(String.raw`[^\w ./,:@+&|;-]|(?:\b|-\w)(?:${[...WRITERS.keys()].join('|')})\b`, 'i');
  return writing.test(line);
}

/** The files that the program itself writes. */
export function programWrites({ program, args, input, cwd }: ShellCommand): FileWrite[] {
  const writer = WRITERS.get(program.toLowerCase());
  return writer ? fileWrites(writer(args, input), program, cwd) : [];
}

/** `printed` is what the command sends to its standard output, where that is known. */
export function redirectWrites(redirects: readonly Redirect[], cwd: string, printed?: string): FileWrite[] {
  if (redirects.length === 0) return [];
  const found = redirects.flatMap(({ operator, descriptor, target }) => {
    const copiesDescriptor = operator === '>&' && /^\d*-?$/.test(target.value);
    if (!operator.includes('>') || copiesDescriptor) return [];
    return targets(
      [target],
      operator.endsWith('>>') ? 'append' : 'write',
      (descriptor ?? 1) === 1 ? printed : undefined,
    );
  });
  return fileWrites(found, 'redirect', cwd);
}

function fileWrites(found: Target[], via: string, cwd: string): FileWrite[] {
  return found
    .filter(({ word }) => !NO_FILE.test(word.value))
    .map(({ word, action, text, from }) => ({
      path: resolvePath(cwd, word.value),
      kind: word.kind,
      action,
      via,
      ...(text !== undefined && { text }),
      ...(from && { from: resolvePath(cwd, from.value) }),
    }));
}
