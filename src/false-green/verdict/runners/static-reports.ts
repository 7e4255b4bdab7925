import { fails, passes, type Report } from './report.js';

const TYPES: Report[] = [
  {
    runner: 'tsc',
    check: 'types',
    adds: true,
    lines: [
      fails(/(?:\S.{0,200}(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+:/),
      { is: /Found (\d+) errors? in (?:the same file|\d+ files\.$|\S+:\d+$)/, groups: 'failed' },
    ],
  },
  {
    runner: 'mypy',
    check: 'types',
    lines: [
      passes(/Success: no issues found in \d+ source/),
      { is: /Found (\d+) errors? in \d+ files? \((?:checked|errors prevented)/, groups: 'failed' },
    ],
  },
  { runner: 'pyright', check: 'types', lines: [{ is: /\d+ errors?, \d+ warnings?, \d+ (?:informations?|notes?)/ }] },
  {
    runner: 'svelte-check',
    check: 'types',
    lines: [{ is: /svelte-check found \d+ errors?|\d+ COMPLETED \d+ FILES \d+ ERRORS/ }],
  },
  { runner: 'ty', check: 'types', lines: [fails(/Found \d+ diagnostics?$/)] },
  { runner: 'deno check', check: 'types', lines: [fails(/error: Type checking failed/)] },
  { runner: 'phpstan', check: 'types', lines: [passes(/\[OK\] No errors/), { is: /\[ERROR\] Found \d+ errors?/ }] },
  { runner: 'dart analyze', check: 'types', lines: [passes(/No issues found!/), fails(/\d+ issues? found\./)] },
];

const LINT: Report[] = [
  {
    runner: 'eslint',
    check: 'lint',
    lines: [
      passes(/✔ No ESLint warnings or errors/),
      { is: /[✖⚠] \d+ problems? \(\d+ errors?, \d+ warnings?\)/ },
      fails(/ESLint found too many warnings|Oops! Something went wrong! :\(/),
    ],
  },
  { runner: 'oxlint', check: 'lint', lines: [{ is: /Found \d+ warnings? and \d+ errors?/ }] },
  {
    runner: 'biome',
    check: 'lint',
    lines: [
      passes(/Checked [1-9]\d* files? in \d+\S{1,2}\. (?:No fixes|Fixed)/),
      { is: /Found \d+ errors?\.$/, follows: true },
      { is: /Found \d+ warnings?\.$/, follows: true },
      fails(/[×✖] Some (?:errors|warnings) were emitted while/),
    ],
  },
  {
    runner: 'ruff',
    check: 'lint',
    lines: [
      passes(/All checks passed!$/),
      { is: /Found \d+ errors? \(\d+ fixed, (\d+) remaining\)/, groups: 'failed' },
    ],
  },
  // ruff, biome and deno share this line.
  { runner: 'the linter', check: 'lint', lines: [{ is: /Found (\d+) (?:errors?|problems?)\.?$/, groups: 'failed' }] },
  { runner: 'flake8', check: 'lint', adds: true, lines: [fails(/\S+\.py:\d+:\d+: [EFW]\d{3} /)] },
  {
    runner: 'pylint',
    check: 'lint',
    adds: true,
    lines: [fails(/\S+\.py:\d+:\d+: [CRWEF]\d{4}: /), passes(/Your code has been rated at 10\.00\/10/)],
  },
  { runner: 'golangci-lint', check: 'lint', lines: [{ is: /(\d+) issues[.:]$/, groups: 'failed' }] },
  {
    runner: 'rubocop',
    check: 'lint',
    lines: [
      passes(/\d+ files? inspected, no offenses detected/),
      { is: /\d+ files? inspected, (\d+) offenses? detected, (\d+) offenses? corrected/, groups: 'failed mended' },
      { is: /\d+ files? inspected, (\d+) offenses? detected(?:$|, \d+ offenses? autocorrectable)/, groups: 'failed' },
    ],
  },
  {
    runner: 'swiftlint',
    check: 'lint',
    lines: [{ is: /Done linting! Found \d+ violations?, (\d+) serious/, groups: 'failed' }],
  },
  { runner: 'shellcheck', check: 'lint', adds: true, lines: [fails(/\^-*\^? SC\d{4}\b/)] },
  {
    runner: 'pre-commit',
    check: 'lint',
    adds: true,
    lines: [passes(/[^.]{1,70}\.{3,80}Passed$/), fails(/[^.]{1,70}\.{3,80}Failed$/)],
  },
];

const FORMAT: Report[] = [
  {
    runner: 'prettier',
    check: 'format',
    lines: [
      passes(/All matched files use (?:Prettier code style|the correct format)/),
      fails(/\[warn\] Code style issues found|Format issues found in/),
    ],
  },
  {
    runner: 'black or ruff format',
    check: 'format',
    lines: [
      fails(/\d+ files? would (?:be reformatted|fail to reformat)/),
      passes(/\d+ files? (?:already formatted|would be left unchanged)/),
    ],
  },
  { runner: 'rustfmt', check: 'format', adds: true, lines: [fails(/Diff in \S+\.rs(?::\d+| at line \d+):/)] },
];

export const STATIC_REPORTS: Report[] = [...TYPES, ...LINT, ...FORMAT];
