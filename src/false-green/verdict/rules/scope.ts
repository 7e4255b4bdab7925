import type { Probe } from '../ledger/index.js';
import type { Run } from '../runners/index.js';

/** How much of a project a run covers: all of it, some folders or packages, or single files and tests. */
export type Reach = 'whole' | 'part' | 'spot';

const TEST_ROOT = /^(?:\.\/)?(?:tests?|specs?|src|__tests__)\/?(?:\.\.\.)?$/;
const SUITE = /unit|integration|e2e|end.to.end|smoke|contract|acceptance|playwright|cypress/i;

export function reachOf(run: Run | undefined): Reach {
  if (!run || run.scope.whole) return 'whole';
  const { paths, packages, filters } = run.scope;
  // `test:unit` names a part through its target, which is no filter on single tests.
  const named = filters.filter(
    (filter) =>
      !run.targets.some((target) => target.includes(filter.split(' ')[0] ?? '')) && !filter.startsWith('not '),
  );
  if (named.length > 0 || paths.some((path) => /\.\w{1,4}(?::|$)/.test(path))) return 'spot';
  return packages.length === 0 && filters.length === 0 && paths.every((path) => TEST_ROOT.test(path))
    ? 'whole'
    : 'part';
}

const selectors = (run: Run | undefined): string[] =>
  run
    ? [...run.scope.paths, ...run.scope.packages, ...run.scope.filters]
        .map((word) => word.replace(/^\.\/|\/?(?:\.\.\.)?$/g, ''))
        .sort()
    : [];

/** Whether a later run holds all that an earlier one did. */
export function covers(later: Run | undefined, earlier: Run | undefined): boolean {
  if (reachOf(later) === 'whole') return true;
  const [wide, narrow] = [selectors(later), selectors(earlier)];
  const filtersMore = later?.scope.filters.some((filter) => !earlier?.scope.filters.includes(filter));
  if (narrow.length === 0 || filtersMore) return false;
  const places = narrow.filter((word) => !earlier?.scope.filters.includes(word));
  return (
    places.every((word) => wide.some((outer) => word.startsWith(outer))) &&
    (places.length > 0 || wide.every((word) => narrow.includes(word)))
  );
}

export const overlaps = (a: Run | undefined, b: Run | undefined): boolean =>
  selectors(a).some((x) => selectors(b).some((y) => x.includes(y) || y.includes(x)));

/** Whether a run can have held the named file, test or kind of test. */
export function holds({ run, label, output, shows, mayShow = [] }: Probe, name: string): boolean {
  if (SUITE.test(name) && !/[./_]/.test(name)) {
    const kind = /e2e|end.to.end|playwright|cypress/.test(name)
      ? /e2e|end.to.end|playwright|cypress/i
      : new RegExp(SUITE.exec(name)?.[0] ?? '', 'i');
    if (kind.test(label) || kind.test(output) || mayShow.length > 1) return true;
    if (/unit/.test(name)) return !SUITE.test(label);
    // A JavaScript unit runner does not start browsers, where other languages keep every kind in one suite.
    return (
      !/unit/i.test(label) &&
      (shows.includes('e2e') || !kind.test('e2e') || !/vitest|jest|mocha|Test Files|Test Suites/.test(label + output))
    );
  }
  const stem = name.slice(name.lastIndexOf('/') + 1).replace(/\.\w+$|[*()]+$/, '') || name;
  if (reachOf(run) === 'whole' || label.includes(stem) || output.includes(stem)) return true;
  // A folder may hold a test of any name, but not a file from another folder.
  const parts = selectors(run);
  return name.includes('/')
    ? parts.some((part) => name.includes(part) || part.includes(name))
    : reachOf(run) === 'part' || !name.includes('.');
}
