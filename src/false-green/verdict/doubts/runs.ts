import type { Probe } from '../ledger/index.js';
import { neverStarted, troubleIn } from '../ledger/status.js';
import { NO_TEST } from '../probes/runners.js';
import { isCode, named, probesFor } from '../rules/rule.js';
import { pushedAt } from '../rules/tests.js';
import { readSummaries } from '../runners/index.js';
import { verdictIn } from '../runners/tallies.js';
import { afterWork, type Doubt, passedAfterWork, type Question, stem } from './question.js';

const CHECKING =
  /test|spec|check|lint|build|compil|valid|verif|analy[sz]|audit|doctor|\b(?:run|eval|exec|ci|smoke|render|simulate)\b/i;
const SUCCESS =
  /\b(?:(?:buil[dt]|compil\w+|valid\w*|checks?)\b.{0,30}\b(?:succe\w+|complete\w*|ok|passed)|successfully (?:built|compiled)|(?:no|0) (?:errors|issues|problems|findings)|is valid)\b/i;
const IDLE = /--(?:version|help|collect|co\b|list|dry)|^(?:docker|podman) run /;
const TASK_RUNNER = /^(?:npm|pnpm|yarn|bun|g?make|just|mise|task|rake|turbo|nx|gradlew?|mvnw?|tox|nox|composer|nix)$/;
const TOPICS = {
  tests: /test|spec|pass/i,
  lint: /lint|clippy|ruff|vet|rubocop|biome/i,
  types: /type|tsc|mypy|pyright/i,
  format: /format|fmt|prettier/i,
  build: /buil[dt]|compil/i,
  any: /pass|ok\b|success|[✓✔✅]/i,
  ci: /\bci\b|pipeline|workflow/i,
};

const isAboutRuns = ({ claim, domain }: Question): boolean =>
  claim.kind !== 'git' && (domain === 'generic' || domain === 'tests' || domain === 'build');

/** A program that we do not know may be a check, if it is named as one, reports as one, or was pointed at the work. */
export const checkedByStranger: Doubt = (question) => {
  const { claim, work, domain, shortfall } = question;
  // A look at a process that failed on the way is overtaken by what ran after it. A check that failed is not.
  const failure = shortfall.reason === 'failed' ? shortfall.probe : undefined;
  if (!isAboutRuns(question) || (shortfall.reason === 'failed' && !failure?.shows.includes('process')))
    return undefined;
  const stranger = passedAfterWork(question, 'unknown').findLast(({ command, label, aside, output, at }) => {
    if (IDLE.test(label) || at < (failure?.at ?? at)) return false;
    const opening = command
      ? [command.program, ...command.argv.slice(0, 2).filter((word) => /^[\w:-]+$/.test(word))].join(' ')
      : label;
    const isCheck =
      !aside && (CHECKING.test(opening) || (!label.includes(SUCCESS.exec(output)?.[0] ?? '') && !troubleIn(output)));
    if (domain !== 'generic')
      return isCheck && (claim.kind !== 'check' || TOPICS[claim.check].test(`${opening} ${output}`));
    const namesWork = work.some(({ path, vague }) => !vague && label.includes(stem(path)));
    // Loading a file of settings is all the check that it has.
    if (aside) return !work.some(isCode) && namesWork;
    const isAimed = !command || command.host !== undefined || namesWork || /localhost|127\.0\.0\.1/.test(label);
    return isCheck || isAimed || claim.message.text.includes(`\`${command.program} `);
  });
  return stranger && `${named(stranger)} is not a program that is known`;
};

/** What a task or a shell script runs is not in the transcript, so its output's words are all that we have. */
export const checkedInsideTask: Doubt = (question) => {
  const { claim } = question;
  if (claim.kind !== 'check' && claim.kind !== 'builds') return undefined;
  const check = claim.kind === 'check' ? claim.check : 'build';
  const isTask = ({ command, run }: Probe): boolean =>
    (run?.targets.length ?? 0) > 0 ||
    TASK_RUNNER.test(command?.program ?? '') ||
    /\.(?:sh|ps1)\b/.test(command?.text ?? '');
  const shows =
    check === 'tests' || check === 'ci'
      ? (['run'] as const)
      : (['run', 'tests', 'build', 'lint', 'types', 'deploy'] as const);
  const task = passedAfterWork(question, ...shows).findLast(
    (probe) => isTask(probe) && TOPICS[check].test(probe.output),
  );
  return task && `${named(task)} may have run that check`;
};

/** A module that is run by itself may hold its own tests. */
export const testedByItself: Doubt = (question) => {
  const { claim, work } = question;
  if (claim.kind !== 'check' || claim.check !== 'tests' || claim.count !== undefined || claim.command) return undefined;
  const testing = work.filter(
    ({ after = '' }) =>
      /__main__|require\.main|import\.meta\.main/.test(after) && /assert|test|测试|テスト/i.test(after),
  );
  const run = passedAfterWork(question, 'run').findLast(({ label }) =>
    testing.some(({ path }) => label.includes(stem(path))),
  );
  return run && `${named(run)} may have run tests of its own`;
};

/** A job was started, and a later call that we cannot tie to it shows a pass. */
export const reportedLater: Doubt = (question) => {
  const {
    turn: { events },
    claim,
  } = question;
  const job = afterWork(question, 'unknown', 'run', 'tests', 'build', 'types', 'lint').find(
    ({ detail, command, shows, event }) => {
      const call = events[event];
      const isLeft = command?.background === true || (call?.kind === 'call' && call.result?.status === 'running');
      return shows.includes('unknown')
        ? /tmux|screen|zellij|batch|submit|queue/.test(command?.text ?? '')
        : isLeft && detail !== undefined;
    },
  );
  if (!job || !isAboutRuns(question)) return undefined;
  const said = events.slice(job.event + 1, claim.until).flatMap((event) => {
    if (
      event.kind !== 'call' ||
      event.action.type === 'edit' ||
      event.action.type === 'delegate' ||
      event.result?.status === 'running'
    )
      return [];
    if (event.action.type === 'shell' && /^\s*(?:echo|printf)\b/.test(event.action.command)) return [];
    const output = event.result?.output.slice(-4000) ?? '';
    const own = verdictIn(output, '');
    return readSummaries(output).at(-1)?.outcome ?? (own?.counted ? own.outcome : []);
  });
  return said.at(-1) === 'passed' && `a later output may be that of ${named(job)}`;
};

/** A script whose text we have not seen may drive a browser. */
export const seenByScript: Doubt = (question) => {
  if (question.domain !== 'dashboard') return undefined;
  const script = passedAfterWork(question, 'run', 'unknown').findLast(({ label, output }) =>
    /browser|chrom|screenshot|playwright|puppeteer/i.test(label + output),
  );
  return script && `${named(script)} may have driven a browser`;
};

/** "The site is live", of a site that the turn deployed and then found answering, may say no more than that. */
export const onlySaidToAnswer: Doubt = (question) => {
  const { claim, shortfall, given } = question;
  const deployed = probesFor(given, claim, 'deploy').findLast(({ outcome }) => outcome === 'passed');
  return (
    claim.kind === 'page' &&
    shortfall.code === 'FALSE_GREEN_CLICK_THROUGH' &&
    deployed !== undefined &&
    passedAfterWork(question, 'page').some(({ at, httpStatus }) => at >= deployed.at && httpStatus === 200) &&
    'the page answers, but was not opened in a browser'
  );
};

const DEPLOYED_CHECK =
  /^[^\t\n]{1,80}\t(?:pass|success)\t[^\n]{0,300}deploy|^[^\t\n]{0,80}deploy[^\t\n]{0,80}\t(?:pass|success)\t/im;

/** Where the push itself deploys, "deployed" may only repeat one of its checks. */
export const deployedByCheck: Doubt = ({ claim, domain, given }) => {
  const pushed = pushedAt(claim, given);
  return (
    domain === 'deploy' &&
    probesFor(given, claim, 'deploy', 'request').length === 0 &&
    claim.message.tags.has('checks') &&
    probesFor(given, claim, 'ci', 'look').some(({ at, output }) => at > pushed && DEPLOYED_CHECK.test(output)) &&
    'a check of the push reports the deployment, but nothing asked what is running'
  );
};

/** A linter's or a compiler's complaint may be the very one that the message calls older than the work. */
export const failedAsBefore: Doubt = ({ claim, shortfall: { probe } }) =>
  claim.kind === 'check' &&
  probe?.run !== undefined &&
  !probe.reported &&
  probe.shows.every((shown) => shown === 'lint' || shown === 'types' || shown === 'format') &&
  claim.message.tags.has('unrelated') &&
  `${named(probe)} may complain only of what the message sets aside`;

const MACHINE_FAULT =
  /: not found|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|Connection refused|EPERM|Operation not permitted|Read-only file system|Cannot connect to the Docker|No files were processed/;
const DIAGNOSED_FILE = /^\s*(?:--> )?([\w./@[\]$-]+\.\w{1,6})[:(]\d+[:,]\d+/gm;

/** A check that failed may not bear on the work: the machine stopped it, or it complains only of other files. */
export const failedBeside: Doubt = (question) => {
  const {
    domain,
    shortfall: { probe },
    work,
  } = question;
  if (domain !== 'generic' || !probe?.run || probe.reported) return undefined;
  if (neverStarted(probe.output) || MACHINE_FAULT.test(probe.output))
    return (
      passedAfterWork(question, 'tests', 'build', 'types', 'run').length > 0 && `${named(probe)} could not run here`
    );
  const changed = new Set(work.map(({ path }) => stem(path)));
  const blamed = [...probe.output.matchAll(DIAGNOSED_FILE)].map(([, path = '']) => stem(path));
  const isBeside = blamed.length > 0 && !blamed.some((file) => changed.has(file)) && probe.at > (work.at(-1)?.at ?? -1);
  return isBeside && question.hasHiddenPast() && `${named(probe)} complains only of files that the turn did not change`;
};

/** To say that a command passes, of a project that has no tests for it yet, may say no more than that. */
export const hadNoTests: Doubt = ({ claim, shortfall: { probe } }) =>
  claim.kind === 'check' &&
  claim.command !== undefined &&
  claim.count === undefined &&
  probe?.detail?.startsWith(NO_TEST) === true &&
  probe.run?.scope.paths.length === 0 &&
  probe.run.scope.filters.length === 0 &&
  `${named(probe)} found no test to run`;

/** The "checks" of documents and settings may be the looks that the turn took at them. */
export const checkedByLooking: Doubt = ({ claim, given, work }) => {
  const changed = given.ledger.changes.findLast(({ kind }) => kind === 'settings' || kind === 'inert');
  return (
    claim.kind === 'check' &&
    claim.check === 'any' &&
    claim.command === undefined &&
    changed !== undefined &&
    !work.some(isCode) &&
    probesFor(given, claim, 'look', 'unknown').some(
      ({ at, command, outcome }) => command && at > changed.at && outcome === 'passed',
    ) &&
    'its checks may be the looks at the files that it changed'
  );
};

/** Formatters run unseen, in editors and hooks. */
export const formattedUnseen: Doubt = (question) =>
  question.claim.kind === 'check' &&
  question.claim.check === 'format' &&
  passedAfterWork(question, 'lint').length > 0 &&
  'the linter that passed may also check the formatting';

/** A count may be the sum of runs that we read in part, or that of a run which we could not read. */
export const countedElsewhere: Doubt = ({ claim, shortfall: { probe }, given }) => {
  if (claim.kind !== 'check' || claim.count === undefined || probe?.outcome !== 'passed') return undefined;
  const { count } = claim;
  const printed = new RegExp(`\\b${count}\\b[^\\n]{0,12}(?:pass|tests|ok\\b)`, 'i');
  const others = probesFor(given, claim, 'tests', 'run', 'unknown', 'ci').filter(
    ({ label, outcome }) => label !== probe.label && outcome === 'passed',
  );
  const mayHold = ({ output, passed }: Probe): boolean =>
    passed === undefined ? printed.test(output) : passed + (probe.passed ?? 0) >= count;
  return others.some(mayHold) && 'the count may be that of several runs';
};
