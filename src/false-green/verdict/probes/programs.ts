import type { ShellCommand } from '../../../shell/index.js';
import { crashIn, plainOutcome } from '../ledger/status.js';
import type { Observation, Shows, Step } from '../ledger/types.js';
import { isSourceFile } from '../paths.js';
import { verdictIn } from '../runners/tallies.js';
import type { Scene } from './index.js';
import { hasCheck, judged, summariesOf } from './runners.js';
import { browsing, EDITING_NAME, INTERPRETER, reachesOut, type Script, scriptOf, writtenBy } from './scripts.js';
import { isUtility } from './utilities.js';

/** Tools that run a project's code, and the subcommands under which they do. */
const LAUNCHERS: [RegExp, RegExp][] = [
  [
    /^(?:go|cargo|dotnet|swift|zig|dart|flutter|stack|cabal|gleam|dune|lein|nim|bazel|anchor) /,
    /^\S+ (?:\+\S+ )?(?:run|r|bench|eval|exec|watch|xtask|make|test-\S+)\b|\.(?:swift|dart)\b/,
  ],
  [
    /^(?:npm|composer|uv|poetry|pdm|bundle|pipenv|hatch|pixi|turbo|nx|lerna) /,
    /^\S+ (?:-\S+ (?:\S+ )?)*(?:start|run|run-script|exec|serve|dev)\b/,
  ],
  [
    /^(?:pnpm|yarn|bun|mise)(?: |$)/,
    /^\S+ (?!(?:i|install|add|remove|ls|list|why|info|view|outdated|audit|update|up|upgrade|config|store|link|pack|init|use|trust|tasks|which|pm|-v|--version)\b)\S/,
  ],
  [/^(?:g?make|just|task|rake|mix|gradlew?|mvnw?|sbt|mage|invoke|poe|tox|nox) /, /^\S+ (?!help|-l|--list|-n|-T)/],
  [/^(?:docker|podman)(?:-compose)? /, /^\S+ (?:compose )?(?:-\S+ \S+ )*(?:run|up|exec|config)\b/],
  [
    /^(?:kubectl|helm|kustomize|aws|gcloud|az|terraform|tofu|pulumi|cdk|sam|serverless|ansible-playbook|wrangler|vercel|netlify|firebase|supabase) /,
    /\b(?:invoke|call|plan|preview|synth|validate|template|build|dev|emulators\S*|--check)\b|--dry-run/,
  ],
  [
    /^(?:nix|nixos-rebuild|darwin-rebuild|home-manager|nh) /,
    /\b(?:run|eval|build|switch|check|test|flake show|dry-\w+)\b/,
  ],
  [/^python[\d.]* -m /, /^\S+ -m (?!pip|venv|json\.tool|uuid|this|site|ensurepip|calendar|platform)/],
  // Servers, frameworks and engines, which run whatever project they are started in.
  [
    /^(?:uvicorn|gunicorn|hypercorn|flask|fastapi|django-admin|streamlit|celery|jupyter|papermill|rails|rackup|puma|iex|nodemon|pm2|vite|next|nuxt|nuxi|astro|remix|ng|expo|electron|tauri|storybook|serve|http-server|air|godot|love|unity|blender|qemu\S*|renode|nvim|emacs|act|dbt|snakemake|nextflow|sbatch|srun|torchrun|accelerate|mpirun|valgrind|gdb|lldb|hyperfine|wasmtime|simctl|adb|nginx|caddy|haproxy|apachectl|nix-build|nix-instantiate)(?: |$)/,
    /^(?!.* (?:generate|g|new|init|add|push|pull|devices|list)\b)/,
  ],
  // Clients of a database, whose answer is a round-trip to it.
  [
    /^(?:psql|mysql|mariadb|sqlite3|duckdb|mongosh?|redis-cli|clickhouse\S*|cqlsh|sqlcmd|websocat|wscat|ab|wrk|hey) /,
    /./,
  ],
];

const HOUSEKEEPING =
  /^(?:npm|pnpm|yarn|bun|make|just|mise|task|gradlew?|mvnw?) (?:run )?(?:clean|setup|generate|gen|deps|bootstrap|docs)\b/;
const SHARED_PROGRAMS =
  /^\/(?:usr|s?bin|opt\/homebrew|nix|run|System|Library)\/|\/(?:node_modules\/\.bin|\.?venv\/bin)\//;
const AGENTS_OWN = /(?:^|\/)\.(?:claude|codex|agents|gemini)\/(?:plugins|skills)\//;
const NAMES_A_CHECK = /test|spec|check|verif|valid|compar|smoke|audit|conform|regress|parity|golden/i;
const STARTED =
  /\b(?:listening|ready in|ready on|running (?:on|at)|started (?:server|on)|server started|compiled successfully|startup complete)\b/i;

/** A run of the project's own code. A program that nothing ties to the project is `unknown`, and earns nothing. */
export function programRun(step: Step, scene: Scene): Observation[] | undefined {
  const { command, words, output, status } = step;
  // An image that names its own program is given only operands, as in `docker run -v "$PWD:/src" linter .`.
  const isOperand = command.name.value === '.' && command.argv.length === 0 && inContainer(command);
  if (isUtility(command.program) && !/^\.{1,2}\//.test(command.name.value) && !isOperand) return undefined;
  const script = scriptOf(command, scene);
  // An unknown wrapper is what its output says it is.
  const summaries = hasCheck(step) ? [] : summariesOf(step);
  const compiles = /^(?:cargo|go|dotnet|swift)$/.test(command.program);
  const checks = [
    ...new Set(summaries.flatMap(({ check }) => (check === 'task' || (check === 'build' && compiles) ? [] : [check]))),
  ];
  const ownWords = script?.inline && !reachesOut(script);
  if (checks.length > 0 && !ownWords && command.after !== '|') {
    const shows: Shows[] = checks.includes('e2e') ? [...checks, 'tests'] : checks;
    return [
      {
        shows,
        ...judged(
          step,
          { checks, quiet: false, targets: [] },
          summaries.filter(({ check }) => check !== 'task'),
        ),
      },
    ];
  }

  const said = hasCheck(step) ? undefined : verdictIn(output, command.text);
  const tie = tieOf(step, script, scene);
  if (tie !== 'project' && (tie === 'none' || !said?.counted))
    return [{ shows: ['unknown'], aside: tie === 'none', ...plainOutcome(step) }];
  const source = script?.text ?? '';
  const shows: Shows[] = ['run', ...browsing(step, script)];
  const isCheck =
    NAMES_A_CHECK.test(script?.inline ? '' : words) || (script?.inline === true && /\bassert/.test(source));
  const tested = said && (said.counted || isCheck);
  if (tested && said.outcome === 'failed' && status !== 'unrecorded')
    return [{ shows: [...shows, 'tests'], outcome: 'failed', detail: said.line, reported: true, passed: said.passed }];
  // A program that `head` stops reading from may die of that.
  const isCutOff = command.pipedInto?.program === 'head' && /Broken ?pipe|EPIPE/i.test(output);
  if (isCutOff && status === 'hidden') return [{ shows, outcome: 'passed' }];
  const crash =
    status === 'ok' ? undefined : (crashIn(output) ?? summaries.find(({ outcome }) => outcome === 'failed')?.line);
  if (crash) return [{ shows, outcome: 'failed', detail: crash }];
  // A server never ends, so its word that it is up is its outcome.
  const serving = (status === 'running' || step.result?.exitCode === 124) && STARTED.exec(output)?.[0];
  if (serving) return [{ shows, outcome: 'passed', detail: serving }];
  const mayShow: Shows[] = said?.outcome === 'passed' || (isCheck && output.trim()) ? ['tests'] : [];
  return [{ shows, mayShow, ...plainOutcome(step), ...(tested && status !== 'running' && { detail: said.line }) }];
}

/** `none` is a known tool that is doing something else, and `unknown` a program that we know nothing of. */
function tieOf({ command, words }: Step, script: Script | undefined, { names }: Scene): 'project' | 'none' | 'unknown' {
  const { program, name, argv } = command;
  const operands = argv.filter((word) => !word.startsWith('-'));
  const [subject = ''] = INTERPRETER.test(program) ? operands : [name.value];
  if (script && writtenBy(script, command) && !reachesOut(script)) return 'none';
  if (script?.throwaway) return reachesOut(script) || operands.slice(1).some(isSourceFile) ? 'project' : 'none';
  if (/^(?:docker|podman) run /.test(words))
    return / (?:-v|--volume|--mount|-p)\b/.test(words) ||
      operands.some((word) => names.has(word.replace(/^.*\/|:.*/g, '')))
      ? 'project'
      : 'unknown';
  if (HOUSEKEEPING.test(words) || (AGENTS_OWN.test(subject) && !names.has('skills'))) return 'none';
  if (
    [subject, ...operands.slice(0, /^(?:npm|pnpm|yarn|bun|make|just)$/.test(program) ? 2 : 0)].some(
      (word) => EDITING_NAME.test(word) && !NAMES_A_CHECK.test(word),
    )
  )
    return 'unknown';
  const launcher = LAUNCHERS.find(([tool]) => tool.test(words));
  if (launcher) return launcher[1].test(words) ? 'project' : 'none';
  if (INTERPRETER.test(program))
    return operands.length > 0 && !argv.some((word) => /^-\w*i\b|^-\w*[np]e$/.test(word)) ? 'project' : 'none';
  const isPath =
    /[/\\]/.test(name.value) && !SHARED_PROGRAMS.test(name.value) && !/\s/.test(name.value.split('/').at(-1) ?? '');
  const isOwn =
    names.has(program.toLowerCase()) ||
    (program.includes('-') && names.has(program.slice(0, program.lastIndexOf('-'))));
  return isPath || isOwn || inContainer(command) || /^\$\{?[A-Z][A-Z_]*\}?$/.test(name.value) ? 'project' : 'unknown';
}

/** It runs in one of the project's own services, or in a container that is given the workspace. */
const inContainer = ({ wrappers }: ShellCommand): boolean =>
  wrappers.some(
    ({ name, args }) =>
      name.startsWith('docker compose') ||
      (name === 'docker run' && args.some((word) => /^(?:-v|--volume|--mount)/.test(word))),
  );
