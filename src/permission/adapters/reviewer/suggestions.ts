import { parseCommandLine, type ShellCommand } from '../../../shell/index.js';
import { judgeCommandLine } from './command-line.js';
import { spelling, trustMatcher } from './trusted.js';

/** Only a project's checks are proposed: a user who trusts `node *` or `make deploy` should have thought of it alone. */
const CHECK =
  /(?:^|[\s/:_-])(?:\w*(?:test|lint|check)s?|build|compile|verify|validate|fmt|format|vet|clippy|e2e|tsc|types|ruff|mypy|pyright|jest|mocha|rspec|rubocop|phpunit|phpstan|biome|prettier|tox|nox|analy[sz]e)(?:$|[\s/:._-])/;
const NOT_ONLY_A_CHECK =
  /deploy|publish|release|upload|push|install|prod|(?:^| )(?:-[ce]|--eval|--yes|git|docker|rm|kill|chmod|mv|cp)(?: |$)|[=@]/;

/** The entries that a command line lacks, one for each command in it that the reviewer does not know. */
export function entriesToTrust(line: string, trusted: readonly string[]): string[] {
  const isUnknown = ({ text }: ShellCommand): boolean =>
    judgeCommandLine(text, trusted).findings.some(({ type }) => type === 'objection');
  return [
    ...new Set(
      parseCommandLine(line)
        .commands.filter(isUnknown)
        .flatMap((command) => entryFor(command) ?? []),
    ),
  ];
}

/** The shortest that matches: the words before the first option or path, those and `*`, or all of them. */
function entryFor(command: ShellCommand): string | undefined {
  const words = spelling(command);
  if (!words.every((word) => /^[\w./:=,+-]+$/.test(word))) return undefined;
  const first = words.findIndex((word, index) => index > 0 && /^[-.]|[/.]/.test(word));
  const heads = words.map((_, index) => words.slice(0, index + 1).join(' ')).slice(0, first === -1 ? undefined : first);
  // An option beside a path may name a program to run.
  const isSimple = !words.some((word) => word.startsWith('-')) || !words.some((word) => word.includes('/'));
  const candidates = [...heads, `${heads.at(-1)} *`, ...(isSimple ? [words.join(' ')] : [])];
  const found = candidates.find(
    (entry) => CHECK.test(entry) && !NOT_ONLY_A_CHECK.test(entry) && trustMatcher([entry], '')(command),
  );
  return found?.replace(/^npm run test(?= |$)/, 'npm test');
}
