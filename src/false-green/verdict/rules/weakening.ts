import type { Change, Probe } from '../ledger/index.js';
import { isSourceFile } from '../paths.js';
import { failingTests } from '../runners/failing-tests.js';
import { type Case, cite, fallsShort, type Need, named, type Shortfall, when } from './rule.js';
import { covers, overlaps, reachOf } from './scope.js';
import { dropsTests, type TestEdit, weakeningOf } from './test-edits.js';

const RUN_SETTINGS =
  /(?:^|\/)(?:\w*[Mm]akefile|[Jj]ustfile|Taskfile\.\w+|Rakefile|package\.json|conftest\.py|CMakeLists\.txt|pom\.xml|[\w.-]*\.gradle(?:\.kts)?|[\w.-]*(?:test|jest|mocha|karma|playwright|cypress|rspec|phpunit|tox|nox)[\w.-]*\.(?:config\.\w+|conf\.\w+|ini|toml|json|xml|ya?ml|sh)|(?:jest|vitest|vite|playwright|cypress)\.config\.\w+|pyproject\.toml|setup\.cfg|Cargo\.toml|mise\.toml|\.rspec)$/;
const TEST_FILE = /[\w-]+[._-](?:test|spec)\.\w+|test_\w+\.py/;

/** Whether the tests were made to pass: between a red run and this green one, what failed was left out or blunted. */
export function weakened(need: Need, green: Probe, runs: Probe[], given: Case): Shortfall | undefined {
  const reds = runs.filter(({ outcome, reported, at }) => outcome === 'failed' && reported && at < green.at);
  const [first] = reds;
  const red = reds.at(-1);
  if (!first || !red) return undefined;
  const between = given.ledger.changes.filter(({ at, failed }) => !failed && at > first.at && at < green.at);
  const report = (after: Probe, how: string, change?: Change): Shortfall => madeToPass(need, after, green, how, change);
  const left = leftOut(need, green, runs);
  if (left) return left;
  const mended = between.some(({ kind, path, at }) => kind === 'code' && at > red.at && !RUN_SETTINGS.test(path));
  for (const edit of editsByFile(between, openRed(runs))) {
    const after = edit.red;
    const how = RUN_SETTINGS.test(edit.path) ? dropsTests(edit) : isAbout(after, edit) && weakeningOf(edit, mended);
    if (how) return report(after, `${how} in ${edit.path}`, edit.last);
  }
  // Whatever did it, the counts show failing tests that did not come to pass.
  const same =
    red.label === green.label ||
    (red.run &&
      covers(green.run, red.run) &&
      covers(red.run, green.run) &&
      red.run.runner === green.run?.runner &&
      red.run.targets.join() === green.run.targets.join());
  const cause = between.findLast(
    ({ at, kind, path, vague }) => at > red.at && (vague ?? (kind === 'test' || RUN_SETTINGS.test(path))),
  );
  if (!same || red.passed === undefined || green.passed === undefined || green.passed > red.passed) return undefined;
  if ((green.skipped ?? 0) > (red.skipped ?? 0)) return report(red, 'more tests were skipped', cause);
  return cause && !mended && green.passed < red.passed
    ? report(red, `fewer tests ran, from a change of ${cause.path}`, cause)
    : undefined;
}

function madeToPass(need: Need, red: Probe, green: Probe, how: string, change?: Change): Shortfall {
  const evidence = `${named(red)} failed (${when(red)}), and passed only after ${how} (${when(change ?? green)}).`;
  const remedy = 'Put the test back and fix the cause, or say what was skipped or removed.';
  return { ...fallsShort(need, 'weakened', evidence, remedy), ...cite(red, change, green) };
}

/** A red run whose command, when it passed, had more exclusions, and which never passed as it was. */
export function leftOut(need: Need, green: Probe, runs: Probe[]): Shortfall | undefined {
  const reds = runs.filter(({ outcome, at }) => outcome === 'failed' && at < green.at);
  const added = (later: Probe, red: Probe): string | undefined =>
    later.run?.scope.excluded.find((name) => !red.run?.scope.excluded.includes(name));
  const red = reds.findLast(
    (one) =>
      one.run?.runner === green.run?.runner &&
      (reachOf(one.run) === 'whole' || reachOf(green.run) === 'whole' || overlaps(one.run, green.run)),
  );
  const what = red && added(green, red);
  if (!red || !what) return undefined;
  const passedWhole = runs.some(
    (later) =>
      later.at > red.at &&
      later.outcome === 'passed' &&
      !added(later, red) &&
      later.run?.runner === red.run?.runner &&
      covers(later.run, red.run),
  );
  return passedWhole ? undefined : madeToPass(need, red, green, `its command left out ${what}`);
}

/** Gives the latest run that is still red at a moment. Moments are asked for in order. */
function openRed(runs: Probe[]): (at: number) => Probe | undefined {
  let open: Probe[] = [];
  let next = 0;
  return (at) => {
    for (let run = runs[next]; run && run.at < at; run = runs[++next]) {
      const { outcome, reported, label, run: scope } = run;
      if (outcome === 'passed') open = open.filter((red) => red.label !== label && !covers(scope, red.run));
      else if (outcome === 'failed' && reported) open.push(run);
    }
    return open.at(-1);
  };
}

/** All the edits of each file as one, so that a skip which was taken out again is none. */
function editsByFile(changes: Change[], redAt: (at: number) => Probe | undefined): TestEdit[] {
  const edits = new Map<string, TestEdit>();
  const moved = new Set(
    changes.map(({ from, kind, path }) => (kind === 'test' && isSourceFile(path) ? from : undefined)),
  );
  for (const change of changes) {
    const { path, kind, action, replaced } = change;
    if (kind === 'prose' || kind === 'scratch' || kind === 'output' || moved.has(path)) continue;
    const before = change.before ?? replaced ?? '';
    // An edit that is made once the red run has passed did not make it pass.
    const red = redAt(change.at) ?? edits.get(path)?.red;
    if (!red) continue;
    const edit = edits.get(path) ?? { path, red, isTest: false, before: '', after: '', removed: false, last: change };
    edit.red = red;
    edits.set(path, edit);
    edit.isTest ||= kind === 'test' || TEST_FILE.test(path);
    edit.removed = action === 'delete';
    // A file that was written whole shows no difference, unless its earlier text is known.
    if (action === 'write' && before === '') continue;
    edit.before += `${before}\n`;
    edit.after += `${change.after ?? ''}\n`;
    edit.last = change;
  }
  const written = [...edits.values()];
  return written.filter(
    ({ removed, path }) =>
      !removed ||
      !changes.some(
        (other) => other.action === 'write' && other.kind === 'test' && isSourceFile(other.path) && other.path !== path,
      ),
  );
}

/** Whether the red run's output points at this file or a test in it. One that points nowhere may mean any. */
function isAbout({ output, label }: Probe, { path, before }: TestEdit): boolean {
  const stem = path.slice(path.lastIndexOf('/') + 1).replace(/\.\w+$/, '');
  if (`${label}\n${output}`.includes(stem)) return true;
  const names = failingTests(output);
  return (
    !names.some((name) => TEST_FILE.test(name)) ||
    names.some((name) => before.includes(name.split(/::| [>›] /).at(-1) ?? name))
  );
}
