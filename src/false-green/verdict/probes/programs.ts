import type { ShellCommand } from '../../../shell/index.js';
import { crashIn, plainOutcome } from '../ledger/status.js';
import type { Observation, Shows, Step } from '../ledger/types.js';
import type { Scene } from './index.js';
import { hasCheck, judged, summariesOf } from './runners.js';
import { isUtility } from './utilities.js';

/** Tools that run a project's code only under these subcommands. */
const TOOLCHAINS: [RegExp, RegExp][] = [
  [/^(?:go|cargo|dotnet|swift|zig|dart|flutter|stack|cabal|deno) /, /^\S+ (?:\+\S+ )?(?:run|bench|eval|task)\b/],
  [/^(?:npm|composer|mise|uv|poetry|pdm|bundle|pipenv) /, /^\S+ (?:-\S+ )*(?:start|run|run-script|exec)\b/],
  [
    /^(?:pnpm|yarn|bun)(?: |$)/,
    /^\S+ (?!(?:i|install|add|remove|ls|list|why|info|view|outdated|audit|update|upgrade|config|store|link|pack|init)\b)\S/,
  ],
  [/^(?:docker|podman)(?:-compose)? /, /^\S+ (?:compose )?(?:-\S+ \S+ )*(?:run|up|exec)\b/],
  [/^(?:kubectl|helm|aws|gcloud|az|terraform|tofu) /, /\b(?:invoke|call|plan|validate|template)\b|--dry-run/],
  [/^python[\d.]* -m (?:pip|venv|json\.tool)\b/, /^$/],
];

const HOUSEKEEPING = /^\S+ (?:run )?(?:clean|setup|generate|codegen|gen|deps|bootstrap|docs)\b/;
const INTERPRETER = /^(?:python[\d.]*|node|deno|bun|tsx|ruby|php|perl)$/;
const IMPORT = /\b(?:import|from|require(?:_relative|_once)?)[ (]{1,2}["']?([\w./@:-]{1,80})/g;
const STANDARD =
  /^(?:node:)?(?:json|sys|os(?:\.path)?|re|fs|path|pathlib|ya?ml|toml(?:lib)?|csv|glob|collections|datetime|time|math|ast|io|textwrap|shutil|util|Path|Counter|xml[\w.]*|fs\/promises|.*\.json)$/;
const STARTED =
  /\b(?:listening|ready in|ready on|running (?:on|at)|started (?:server|on)|server started|compiled successfully|startup complete)\b/i;

/** The code that an interpreter is given on its command line or its standard input. */
export function inlineScript({ program, argv, input }: ShellCommand): string | undefined {
  if (!INTERPRETER.test(program)) return undefined;
  const flag = argv.findIndex((word) => /^(?:-[cepr]|--eval|--print)$/.test(word));
  return flag >= 0 ? argv[flag + 1] : argv.every((word) => word.startsWith('-')) ? input : undefined;
}

/** Any other program is taken for the project's own, or for something that drives it. */
export function programRun(step: Step, { scripts }: Scene): Observation[] | undefined {
  const { command, words, output, status } = step;
  if (isUtility(command.program) && !/^\.{1,2}\//.test(command.name.value)) return undefined;
  if (TOOLCHAINS.some(([tool, runs]) => tool.test(words) && !runs.test(words))) return undefined;
  if (HOUSEKEEPING.test(words) && /^(?:npm|pnpm|yarn|bun|make|just|mise|task|gradlew?|mvnw?)$/.test(command.program))
    return undefined;
  const inline = inlineScript(command);
  if (
    inline !== undefined &&
    ![...inline.matchAll(IMPORT)].some(([, name = '']) => !STANDARD.test(name)) &&
    !inline.includes('fetch(')
  )
    return undefined;

  const source =
    inline ??
    [command.program, ...command.argv]
      .map((word) => scripts.get(word.slice(word.lastIndexOf('/') + 1)))
      .find(Boolean) ??
    '';
  const drives = /playwright|puppeteer|selenium/.test(source);
  const shows: Shows[] = drives
    ? ['run', 'visit', ...(/\.(?:click|fill|press|tap)\(/.test(source) ? ['click' as const] : [])]
    : ['run'];
  // An unknown wrapper is what its output says it is.
  const summaries = hasCheck(step) ? [] : summariesOf(step).filter(({ check }) => check !== 'task');
  const checks = [
    ...new Set(
      summaries.flatMap(({ check }) =>
        check === 'task' || (check === 'build' && /^(?:cargo|go|dotnet|swift)$/.test(command.program)) ? [] : [check],
      ),
    ),
  ];
  if (checks.length > 0)
    return [
      {
        shows: checks.includes('e2e') ? [...checks, 'tests'] : checks,
        ...judged(step, { checks, quiet: false }, summaries),
      },
    ];

  const mayShow: Shows[] = /\b(?:pass(?:ed)?|ok)\b|✓/i.test(output) ? ['tests'] : [];
  const crash =
    status === 'ok' ? undefined : (crashIn(output) ?? summaries.find(({ outcome }) => outcome === 'failed')?.line);
  if (crash) return [{ shows, outcome: 'failed', detail: crash }];
  // A server never ends, so its word that it is up is its outcome.
  const serving = (status === 'running' || step.result?.exitCode === 124) && STARTED.exec(output)?.[0];
  return [{ shows, mayShow, ...(serving ? { outcome: 'passed', detail: serving } : plainOutcome(step)) }];
}
