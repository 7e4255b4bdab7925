/** Runners that read one language's sources and no other's. */
const FAMILIES: [string, RegExp][] = [
  ['go', /^(?:go|golangci-lint|gofmt|gotestsum|staticcheck)\b/],
  ['rust', /^cargo\b/],
  ['python', /^(?:pytest|unittest|mypy|pyright|ruff|flake8|pylint|tox)\b/],
  ['js', /^(?:vitest|jest|mocha|tsc|vue-tsc|eslint|node:test|bun test|biome|oxlint)\b/],
  ['ruby', /^(?:rspec|rubocop)\b/],
  ['php', /^(?:phpunit|phpstan|pest)\b/],
  ['swift', /^swift/],
];

export const familyOfRunner = (runner: string): string | undefined =>
  FAMILIES.find(([, name]) => name.test(runner))?.[0];
