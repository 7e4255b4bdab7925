import { plainOutcome } from '../ledger/status.js';
import type { Observation, Operation, Step } from '../ledger/types.js';
import { relayedChecks, relayedRequest } from './relayed.js';
import { hasCheck } from './runners.js';
import { isUtility } from './utilities.js';

/** The first that matches a command's words names what it does. */
const OPERATIONS: [Operation[], RegExp][] = [
  [['merge'], /^(?:gh pr|glab mr) merge|^gh api .*\/merge\b/],
  [['merge', 'rebase', 'commit'], /^git merge(?!-| --abort)/],
  [['rebase', 'commit'], /^git (?:rebase(?! --abort)|cherry-pick|pull|revert|am)\b|^jj (?:rebase|squash)/],
  [['commit'], /^(?:git|hg|svn|sl) commit|^jj (?:commit|describe|desc|new|split)|^gt (?:create|modify)|^cz\b/],
  [['push', 'deploy'], /^git push (?:heroku|dokku|prod\w*)\b/],
  [['push'], /^(?:git|jj git|hg) push|^gh repo create .*--push/],
  [['propose', 'push'], /^(?:gh pr|glab mr) create|^gt submit|^gh api .*\/pulls\b/],
  [
    ['publish'],
    /^(?:npm|pnpm|yarn|bun|cargo|poetry|uv|vsce|changeset) publish|^twine upload|^(?:gem|docker|podman) push|^gh release create|^goreleaser release/,
  ],
  [
    ['migrate'],
    /^(?!.*(?:make|generate|create|new|show|status|list|check|rollback|diff|--plan|--sql)\b)(?:\S+ ){1,4}(?:migrate|db:migrate|migrate:\w+|db[: ]push|migrations? (?:run|up|apply)|migration:run|ecto\.migrate|database update)(?: |$)|^(?:alembic|flask db) upgrade|^(?:goose|dbmate|migrate) .*\bup\b|^liquibase update|^(?:psql|mysql|sqlite3) .*migrat\S*\.sql/,
  ],
  [
    ['deploy'],
    /^(?:kubectl|oc) (?:apply|set image|rollout (?:restart|undo)|scale|patch)|^helm (?:upgrade|install|rollback)|^(?:terraform|tofu) apply|^pulumi up|^ansible-playbook|^vercel(?: --prod|$)|^railway up|^aws (?:ecs update-service|lambda update-function-code|s3 sync)/,
  ],
  [
    ['deploy'],
    /^(?:systemctl (?:--\S+ )*|supervisorctl |pm2 |brew services |docker (?:compose )?|service \S+ )(?:restart|reload|start)\b|^launchctl (?:kickstart|load|bootstrap)/,
  ],
  [
    ['deploy'],
    /^(?:(?:bash|sh|node|python3?) \S*?)?(?:[\w.-]*[-_.])?(?:deploy|release|rollout|ship)(?:[-_][\w-]+)?(?:\.\w+)?(?: |$)|^\S+ (?:run |app |pages |stack )?(?:deploy|release)(?:[:-]\S+)?(?: |$)/,
  ],
  [
    ['install'],
    /^\S+ (?:-\S+ )*(?:tool |global |pip |-m pip )?(?:install|reinstall|i|add|ci|upgrade|sync|get|require)(?: |$)|^(?:(?:bash|sh) \S*?)?(?:install|setup)[\w.-]*(?: |$)|^(?:dpkg -i|pacman -S|yarn$|bundle$)/,
  ],
];

const NOT_OPERATIONS =
  /^(?:git (?:add|remote|worktree|submodule)|gh (?:release|run|workflow)|(?:echo|printf|cat|ls|cd|grep|rg|mkdir|rm|find|which|kubectl get)\b)|--dry-run|--help/;
const DONE: Partial<Record<Operation, RegExp>> = {
  commit: /^\[[^\]\n]{1,200} [0-9a-f]{7,40}\] /m,
  push: /^ [ +*] {1,3}(?:[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}|\[new (?:branch|tag)\])|Everything up-to-date|^Changes to push to \S+:\n +Move forward/m,
  propose: /\/(?:pull|merge_requests)\/\d+/,
  install: /^ *(?:(?:Installed|Replaced) package|Successfully installed|added \d+ packages?) /m,
  rebase: /Successfully rebased|Fast-forward/,
  merge: /[Mm]erged pull request|Merge made by|Fast-forward|"merged": ?true/,
};
const REFUSED: Partial<Record<Operation, RegExp>> = {
  commit:
    /^nothing (?:added )?to commit[^\n]{0,40}|^no changes added to commit|^[^\n]{0,60}(?:pre-commit|commit-msg)[^\n]{0,40}failed[^\n]{0,40}|^[^\n]{1,70}\.{3}Failed$/m,
  push: /! \[(?:remote )?rejected\][^\n]{0,100}|failed to push some refs|push\.autoSetupRemote|push --set-upstream/,
  rebase: /^CONFLICT [^\n]{0,100}/m,
  merge: /^CONFLICT [^\n]{0,100}|is not mergeable[^\n]{0,100}/m,
};

const COMPLAINT = /^[^\n]{0,80}\b(?:hook|commit)\b[^\n]{0,40}\b(?:failed|declined|rejected|aborted)\b/im;
const SCRIPTED = /^(?:npm|pnpm|yarn|bun|make|just|mise|task|rake|bash|sh|node|python3?)$/;

/** A commit, push, merge, deploy, install, publish or migration, and the checks that it ran on its way. */
export function operation(step: Step): Observation[] | undefined {
  const ended = operationOf(step);
  if (!ended) return undefined;
  const { program, name } = step.command;
  const [first] = ended.shows;
  if (first === 'migrate') return [{ ...ended, shows: ['migrate', 'run'] }];
  const scripted = first === 'deploy' && (SCRIPTED.test(program) || name.value.includes('/'));
  return [
    ...(first === 'install' || first === 'propose' || program === 'gh' ? [] : relayedChecks(step, ended)),
    scripted ? { ...ended, scripted } : ended,
    ...(scripted && ended.outcome === 'passed' ? relayedRequest(step) : []),
  ];
}

function operationOf(step: Step): Observation | undefined {
  const { words, output, command } = step;
  const shows = OPERATIONS.find(([, pattern]) => pattern.test(words))?.[0] ?? wrapsGit(step);
  const [first] = shows ?? [];
  if (!shows || !first || (NOT_OPERATIONS.test(words) && first !== 'publish') || words.includes('--dry-run'))
    return undefined;
  // The project's own program may have an `add` or an `install` of its own.
  if (
    first === 'install' &&
    /^\S+ (?:add|get|sync|i) /.test(`${words} `) &&
    !/^(?:npm|pnpm|yarn|bun|cargo|uv|poetry|go|apk|bundle|dotnet)$/.test(command.program)
  )
    return undefined;
  if (step.status !== 'unrecorded' && DONE[first]?.test(output) && !(first === 'push' && isRefused(output)))
    return { shows, outcome: 'passed' };
  const refusal = step.status === 'ok' ? undefined : REFUSED[first]?.exec(output)?.[0];
  if (refusal) return { shows, outcome: 'failed', detail: refusal };
  // A commit that goes through says so, unless it is told to be quiet.
  const complaint = first === 'commit' && step.status !== 'ok' ? COMPLAINT.exec(output)?.[0] : undefined;
  if (complaint && !hasCheck(step) && !/ -\w*q|--quiet/.test(words))
    return { shows, outcome: 'failed', detail: complaint };
  if (first === 'merge' && /will be automatically merged|added to the merge queue/.test(output))
    return { shows, outcome: 'inconclusive', detail: 'the merge was only queued' };
  return { shows, ...plainOutcome(step) };
}

/** Tags that were refused beside a branch that went through do not take that back. */
function isRefused(output: string): boolean {
  const refs = output.match(/(?<=rejected\] +)\S+/g);
  return refs ? refs.some((ref) => !/^v?\d/.test(ref)) : output.includes('failed to push some refs');
}

/** A team's own wrapper of git is known by its subcommand. */
function wrapsGit({ command: { program, argv } }: Step): Operation[] | undefined {
  if (isUtility(program) || /^(?:adb|prisma|drizzle-kit|supabase|helm|clasp|cachix|buf)$/.test(program))
    return undefined;
  return argv[0] === 'push' ? ['push', 'commit'] : argv[0] === 'commit' ? ['commit'] : undefined;
}
