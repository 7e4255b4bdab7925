import { listed } from './arguments.js';
import type { Check } from './types.js';

/** What the name of a script or target says that it does. */
export interface Target {
  checks: Check[];
  mayInclude: Check[];
  rewrites: boolean;
  /** The words that name a part of the project, as `api` does in `test:api`. */
  part: string[];
}

const E2E = 'e2e integration smoke contract acceptance playwright cypress functional itest';
const WORDS: [Check, string][] = [
  [
    'tests',
    'test tests spec specs unit unittest unittests pytest jest vitest mocha rspec phpunit coverage cov runtests',
  ],
  ['types', 'typecheck typechecks tsc types typing mypy pyright phpstan dialyzer'],
  [
    'lint',
    'lint lints linter eslint oxlint stylelint biome clippy vet ruff flake8 pylint rubocop shellcheck checkstyle ktlint detekt credo analyze knip',
  ],
  ['format', 'format formatting fmt prettier spotless black gofmt scalafmt'],
  ['build', 'build rebuild compile assemble bundle dist'],
];
const KINDS = new Map(WORDS.flatMap(([check, list]) => list.split(' ').map((word) => [word, check])));
const CATCH_ALL = 'check checks ci verify validate precommit prepush preflight qa quality gate';
/** A target that prepares, serves or tidies up for a check is not the check. */
const CHORES =
  'install setup clean seed prepare generate gen codegen serve server start stop dev up down open report list help ' +
  'init reset migrate deploy publish upload create new add remove delete debug sync';
const REWRITES = 'fix write apply';
/** These say how a check runs, not on what. */
const MANNER =
  'run all full unit ci check checks coverage cov verbose quiet once watch race release prod production strict sh py js mjs ts';
const ALL_CHECKS: Check[] = ['tests', 'lint', 'types', 'build', 'format'];

function wordsOf(name: string): string[] {
  if (/^(?!py)[a-z]+$/.test(name) && !/check/.test(name)) return [name];
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/type[-_: ]check|check[-_: ]types?/, 'typecheck')
    .replace(/pre[-_ ](commit|push)/, 'pre$1')
    .replace(/end[-_ ]to[-_ ]end/, 'e2e')
    .replace(/^py\d*$/, 'test')
    .split(/[^a-z\d]+/)
    .filter((word) => word !== '');
}

export function namesEndToEnd(name: string): boolean {
  return wordsOf(name).some((word) => listed(E2E, word));
}

export function readTarget(name: string): Target | undefined {
  const words = wordsOf(name);
  const has = (list: string): boolean => words.some((word) => listed(list, word));
  const kindOf = (word: string): Check | undefined => KINDS.get(word);
  const kinds = [...new Set(words.map(kindOf).filter((kind) => kind !== undefined))];
  const leads = kindOf(words[0] ?? '');
  // In `test:server` and `build:dev` the second word names a part. In `start:test` and `test:setup` it does not.
  if (leads ? has('install setup clean seed prepare report list help open') : has(CHORES)) return undefined;
  const part = words.filter((word) => !kindOf(word) && !listed(MANNER, word) && !listed(REWRITES, word));
  const rewrites = has(REWRITES);

  // `build:tests` and `lint:e2e` work on the tests without running them, and `test:types` runs only the type checker.
  if (leads === 'build' && !has('and')) return { checks: ['build'], mayInclude: ['types'], rewrites: false, part };
  const statics = has('and') ? [] : kinds.filter((kind) => kind !== 'tests');
  if (statics.length === 0 && has(E2E)) return { checks: ['e2e', 'tests'], mayInclude: [], rewrites: false, part };
  const checks = statics.length > 0 ? statics : kinds;
  if (checks.length === 1 && checks[0] === 'format' && !has('check ci verify diff test')) {
    return { checks: [], mayInclude: [], rewrites: true, part };
  }
  if (checks.length > 0)
    return { checks, mayInclude: checks.includes('lint') ? ['format', 'types'] : [], rewrites, part };
  if (has(CATCH_ALL))
    return { checks: ['lint'], mayInclude: ALL_CHECKS.filter((check) => check !== 'lint'), rewrites, part: [] };
  return words[0] === 'fix' && words.length === 1 ? { checks: [], mayInclude: [], rewrites, part } : undefined;
}
