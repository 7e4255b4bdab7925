import { keepingLast, plainOutcome } from '../ledger/status.js';
import type { Observation, Step } from '../ledger/types.js';

/** Commands that read the state of a service, an installation, a repository or a file. */

const PROCESS =
  /^(?:pgrep|pidof|ps|lsof|ss|netstat|pg_isready|nc -\w*z|redis-cli .*ping|launchctl (?:print|list)|systemctl (?:--\S+ )*(?:status|is-active|show)|service \S+ status|(?:supervisorctl|pm2|fly|flyctl|nomad job|helm) (?:status|list|ls|show|describe)|heroku ps|brew services (?:list|info)|sc query|get-(?:process|service))\b/i;
const CLUSTER =
  /^(?:(?:docker|podman)(?:-compose| compose| container| service| stack)? (?:-f \S+ )?(?:ps|inspect|ls)|(?:kubectl|oc) (?:(?:get|describe) (?:po|deploy|sts|statefulset|daemonset|ds|all|rs)\w*|rollout status|wait)|aws ecs (?:describe-services|wait)|gcloud run (?:services|revisions) describe|vercel inspect)\b/;
const DOWN =
  /\b(?:Active: (?:inactive|failed|activating)|CrashLoopBackOff|ImagePullBackOff|ErrImagePull|OOMKilled|Exited \([1-9]\d*\)|Restarting \(|unhealthy|not running|Could not find service|could not be found|No resources found|exceeded its progress deadline|timed out waiting|no response|Connection refused|errored|FATAL|STOPPED)|^(?:inactive|failed|unknown|false|exited)$|"Running": false|\s0\/[1-9]\d*\s+(?:Running|Pending|Error|\d)|^-\t\d+\t/m;

const INSTALLED =
  /^(?:defaults read|plutil|PlistBuddy|mdls|(?:npm|pnpm) (?:ls|list|view|info)|pip3? (?:show|list|freeze)|pipx list|brew (?:list|info)|dpkg(?:-query)? -|rpm -q|apt(?:-cache)? (?:list|policy)|gem list|cargo install --list|helm (?:history|get)|(?:fly|flyctl|heroku) releases|gh release view|docker image)/;
const VERSION_FLAG = /^(?:--version|-V|-v|-version|version|--build-info)$/;
const STAMP_FILE =
  /(?:^|\/)\.?(?:version|revision|release|build[-_.]?(?:info|id|stamp)?|commit|git[-_]sha)(?:\.\w+)?$/i;

const GIT_STATE =
  /^(?:git (?:status|log|show|rev-parse|rev-list|branch|diff|ls-remote|describe|reflog|tag|worktree list|for-each-ref)|jj (?:log|st|status|show)|(?:gh pr|glab mr) (?:view|list)|gh (?:repo view|api))\b/;
const LOOKS =
  /^(?:ls|cat|head|tail|stat|wc|file|du|test|\[|jq|yq|bat|sed|nl|grep|rg|find|tree|unzip|tar|identify|pdfinfo|sha256sum|shasum|md5sum|get-content|test-path)$/i;

export function stateRead(step: Step): Observation[] | undefined {
  const { words, output } = step;
  if (PROCESS.test(words)) return [running(step, ['process'])];
  if (CLUSTER.test(words)) {
    // A query for the image alone says nothing of whether it runs.
    const imageOnly = /image|label/i.test(words) && !/state|status/i.test(words);
    return [imageOnly ? { shows: ['stamp'], ...plainOutcome(step) } : running(step, ['process', 'stamp'])];
  }
  if (isStamp(step)) return [{ shows: ['stamp'], ...plainOutcome(step) }];
  if (GIT_STATE.test(words) && !/ (?:-X|--method)[ =]?(?:PUT|POST|PATCH|DELETE)/.test(words))
    return [
      {
        shows: ['git'],
        ...plainOutcome({
          ...step,
          status: step.status === 'suspect' ? 'hidden' : step.status,
          output: /^fatal: /m.test(output) ? output : '',
        }),
      },
    ];
  return isLook(step) ? look(step) : undefined;
}

export const isLook = ({ command }: Step): boolean => LOOKS.test(command.program);

const absenceIn = keepingLast((output) => /No such file|cannot access|cannot open|does not exist/.exec(output)?.[0]);

/** The files that a reading program found, and those that it did not. */
export function look(step: Step): Observation[] | undefined {
  const { command, output } = step;
  if (command.after === '|' || command.writes.length > 0) return undefined;
  const paths = command.argv.filter((word) => !word.startsWith('-'));
  const absent = absenceIn(output);
  const complaints = absent
    ? (output.match(/^.*(?:No such file|cannot access|cannot open|does not exist).*$/gm) ?? [])
    : [];
  const named = new Set(complaints.flatMap((row) => row.split(/[\s:'"‘’`]+/)));
  const isMissing = (path: string): boolean =>
    named.has(path) || (path.includes(' ') && complaints.some((row) => row.includes(path)));
  const present = paths.filter((path) => !isMissing(path));
  const status =
    step.status === 'error' && !absent && command.program !== 'test' && command.program !== '[' ? 'ok' : step.status;
  const seen: Observation = {
    shows: ['look'],
    paths: present,
    ...plainOutcome({ ...step, status: absent || status === 'suspect' ? 'hidden' : status, output: '' }),
  };
  const missing = paths.filter(isMissing);
  return missing.length > 0 ? [seen, { shows: ['look'], paths: missing, outcome: 'failed', detail: absent }] : [seen];
}

/** A version counts when it comes from an installed or remote thing. The checkout's own is no stamp. */
function isStamp({ command: { argv, name, program, host, wrappers }, words }: Step): boolean {
  if (INSTALLED.test(words)) return true;
  if (host && /^git (?:rev-parse|log|describe)|^readlink /.test(words)) return true;
  if (program === 'cat')
    return argv.some(
      (path) =>
        STAMP_FILE.test(path) &&
        (host !== undefined || /^\/(?:opt|usr|var|etc|Applications)\//.test(path) || path.includes('/current/')),
    );
  return (
    argv.length <= 2 &&
    VERSION_FLAG.test(argv[0] ?? '') &&
    (argv.length === 1 || argv[0] !== '-v') &&
    (host !== undefined || !/^[\w.][^/]*\//.test(name.value)) &&
    !/^(?:git|command|npm|make|pytest|ctest)$/.test(program) &&
    !wrappers.some((wrapper) => /^(?:npx|bunx|uvx)$/.test(wrapper.name))
  );
}

function running(step: Step, shows: Observation['shows']): Observation {
  const { output, command, status } = step;
  const down = DOWN.exec(output)?.[0].trim();
  if (down) return { shows, outcome: 'failed', detail: down };
  const rows = output
    .split('\n')
    .filter(
      (row) => row.trim() && !/\bgrep\b|^(?:CONTAINER ID|NAMES?|USER|\s*PID)\s|^Exit code|^\(.*no output\)/.test(row),
    );
  const lists = /^(?:pgrep|pidof|ps|lsof|ss|netstat|docker|podman|launchctl)$/.test(command.program);
  if (
    lists &&
    rows.length === 0 &&
    status !== 'unrecorded' &&
    status !== 'running' &&
    command.redirects.length === 0 &&
    step.line.every(({ program }) => program !== 'echo')
  )
    return { shows, outcome: 'failed', detail: 'it lists no such process' };
  return { shows, ...plainOutcome(step) };
}
