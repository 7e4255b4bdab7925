import { parseCommandLine, type ShellCommand } from '../../../shell/index.js';
import type { TrustNeed } from './findings.js';
import { isHarmlessVariable, isTransparent } from './surroundings.js';
import { readExtras } from './trusted-arguments.js';

/** A command's words with its wrappers and variables, less those that change nothing. */
export function spelling(command: ShellCommand): string[] {
  const outermost = command.wrappers.find((wrapper) => !isTransparent(wrapper));
  const variables = command.env.filter((variable) => !isHarmlessVariable(variable));
  return canonical([
    ...variables.map(({ name, value }) => `${name}=${value.value}`),
    ...(outermost?.call ?? [command.name, ...command.args]).map(({ value, kind }) =>
      kind === 'literal' ? value : `\0${value}`,
    ),
  ]);
}

// To pnpm and yarn, `pnpm NAME` runs a script only where NAME is none of their own commands.
const SCRIPT_NAME = /^(?:test|lint|build|typecheck|type-check|format|fmt)(?:[:-]|$)/;

/** One spelling for the several that run the same thing. */
function canonical(words: string[]): string[] {
  const [tool = '', ...rest] = words;
  if (/^python3?$/.test(tool) && rest[0] === '-m' && rest[1] === 'pytest') return rest.slice(1);
  if (!['npm', 'pnpm', 'yarn'].includes(tool)) return words;
  const loud = (list: string[]): string[] => (list[0] === '-s' || list[0] === '--silent' ? list.slice(1) : list);
  const [verb = '', ...others] = loud(rest);
  if (verb === 'run' || (verb === 'run-script' && tool !== 'yarn')) return [tool, 'run', ...loud(others)];
  if (verb === 't' && tool !== 'yarn') return [tool, 'run', 'test', ...others];
  return (tool === 'npm' ? verb === 'test' : SCRIPT_NAME.test(verb)) ? [tool, 'run', verb, ...others] : words;
}

const ANY_PATHS = '\0*';

/** Finds the entry that a command matches. An entry of several commands matches only the same line. */
export function trustMatcher(
  trusted: readonly string[],
  line: string,
): (command: ShellCommand) => TrustNeed | undefined {
  const entries = trusted.flatMap((entry) => {
    const { commands, parsed } = parseCommandLine(entry, 'bash');
    return parsed && (commands.length === 1 || entry.trim() === line.trim()) ? commands.map(spelling) : [];
  });
  return (command) => {
    const spelt = spelling(command);
    for (const entry of entries) {
      const isOpen = entry.length > 1 && entry.at(-1) === ANY_PATHS;
      const words = isOpen ? entry.slice(0, -1) : entry;
      if (!words.every((word, index) => word === spelt[index])) continue;
      const extras = readExtras(words, spelt.slice(words.length), isOpen);
      if (!extras) continue;
      const wrappers = command.wrappers.filter((wrapper) => !isTransparent(wrapper));
      return {
        type: 'trust',
        folder: command.cwd,
        tools: [
          ...wrappers.map(({ name }) => name.replace(/ .*/, '')),
          spelt[0] === 'pytest' ? 'pytest' : command.program,
        ],
        words: words.filter((word) => !word.startsWith('\0')),
        extras: extras.paths,
        onlyOrdinary: extras.onlyOrdinary,
      };
    }
    return undefined;
  };
}
