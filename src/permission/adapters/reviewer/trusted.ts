import { parseCommandLine, type ShellCommand } from '../../../shell/index.js';
import type { TrustNeed } from './findings.js';
import { isHarmlessVariable, isTransparent } from './surroundings.js';

/** A command's words with its wrappers and variables, less those that change nothing. */
function spelling(command: ShellCommand): string[] {
  const outermost = command.wrappers.find((wrapper) => !isTransparent(wrapper));
  const variables = command.env.filter((variable) => !isHarmlessVariable(variable));
  return [
    ...variables.map(({ name, value }) => `${name}=${value.value}`),
    ...(outermost?.call ?? [command.name, ...command.args]).map(({ value, kind }) =>
      kind === 'literal' ? value : `\0${value}`,
    ),
  ];
}

const ANY_PATHS = '\0*';

/** Finds the entry that a command matches word for word. An entry of several commands matches only the same line. */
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
      const extras = spelt.slice(words.length).filter((word, index) => !isOpen || index > 0 || word !== '--');
      if (!words.every((word, index) => word === spelt[index])) continue;
      // An option or a `NAME=value` can make nearly any tool run something else.
      if (extras.length > 0 && !(isOpen && extras.every((word) => /^[\w./][^=\0]*$/.test(word)))) continue;
      const tools = [
        ...command.wrappers.filter((wrapper) => !isTransparent(wrapper)).map(({ name }) => name.replace(/ .*/, '')),
        command.program,
      ];
      return {
        type: 'trust',
        folder: command.cwd,
        tools,
        words: words.filter((word) => !word.startsWith('\0')),
        extras,
      };
    }
    return undefined;
  };
}
