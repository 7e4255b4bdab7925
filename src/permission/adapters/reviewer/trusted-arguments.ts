/** The arguments that may follow a trusted command: those that pick what it checks, or how it reports. */

interface Followers {
  /** The command, in the spelling that `trusted.ts` gives it. */
  command: RegExp;
  flags: string;
  /** These take a value, in the next word or after `=`. None takes a path or a module's name. */
  valued?: string;
  /** What the other words are: paths of tests, paths of any source, or names that pick tests. */
  operands?: 'tests' | 'sources' | 'names';
}

const SCRIPT = '(?:(?:npm|pnpm|yarn|bun) run|deno task)';
const LAUNCHED = '(?:(?:npx|bunx|pnpm exec|pnpm|yarn|uv run|poetry run|bundle exec) )?';
const CARGO_FLAGS =
  '-q --quiet -v --lib --bins --tests --doc --release --workspace --all --all-targets --all-features --no-default-features --locked --offline';
const CARGO_VALUED = '-p --package --features --test --bin --message-format';

const FOLLOWERS: readonly Followers[] = [
  {
    command: new RegExp(
      `^(?:${SCRIPT} test(?:[:-]\\S+)?|${LAUNCHED}(?:vitest(?: run)?|jest|mocha|playwright test)|bun test|node --test)$`,
    ),
    flags: '--run --silent --verbose --bail --runInBand --no-coverage --no-color --passWithNoTests',
    valued: '-t --testNamePattern --test-name-pattern --grep',
    operands: 'tests',
  },
  {
    command: new RegExp(`^(?:${SCRIPT} lint|${LAUNCHED}(?:eslint|mypy|ruff check|biome (?:check|lint)|rubocop))$`),
    flags: '--quiet --no-color',
    operands: 'sources',
  },
  // Given a file, it would write the result beside it.
  { command: new RegExp(`^${LAUNCHED}tsc$`), flags: '--noEmit --pretty' },
  {
    command: /^go test$/,
    flags: '-v -race -short -cover -failfast -json -benchmem',
    valued: '-run -skip -count -timeout -tags -bench -benchtime -parallel -p -cpu -shuffle -list',
    operands: 'sources',
  },
  { command: /^go (?:build|vet)$/, flags: '-v -race', valued: '-tags', operands: 'sources' },
  { command: /^golangci-lint run$/, flags: '-v --fast', valued: '--timeout', operands: 'sources' },
  {
    command: /^cargo (?:test|nextest run)$/,
    flags: `${CARGO_FLAGS} --no-fail-fast --no-run --nocapture --exact --show-output`,
    valued: `${CARGO_VALUED} --test-threads --skip`,
    operands: 'names',
  },
  { command: /^cargo (?:build|check|clippy)$/, flags: CARGO_FLAGS, valued: `${CARGO_VALUED} -D -W -A` },
  {
    command: new RegExp(`^${LAUNCHED}pytest$`),
    flags:
      '-q -qq -v -vv -x -s -l -xq -xv -sv -xvs -ra -rA --quiet --verbose --lf --ff --no-header --no-cov --co --collect-only',
    valued: '-k -m --tb --maxfail --timeout --durations',
    operands: 'tests',
  },
  {
    command: new RegExp(`^${LAUNCHED}rspec$`),
    flags: '--fail-fast --no-color',
    valued: '-e --example --tag --seed',
    operands: 'tests',
  },
  {
    command: /^(?:(?:\.\/)?vendor\/bin\/)?phpunit$/,
    flags: '--testdox --stop-on-failure',
    valued: '--filter --testsuite',
    operands: 'tests',
  },
  { command: /^mix test$/, flags: '--trace --failed --stale', valued: '--only --exclude --seed', operands: 'tests' },
  { command: /^(?:mvn|\.\/mvnw) (?:test|verify)$/, flags: '-q -B -o', valued: '-Dtest' },
  { command: /^(?:gradle|\.\/gradlew) (?:test|check)$/, flags: '-q --info --stacktrace --offline', valued: '--tests' },
  { command: /^(?:dotnet|swift) test$/, flags: '--no-build --no-restore --nologo --parallel', valued: '--filter' },
];

export interface Extras {
  paths: string[];
  /** Undefined where the user's own `*` stands for them. */
  onlyOrdinary?: 'tests' | 'sources';
}

// A package manager hands its script's arguments to a shell, and each quotes them in its own way.
const PLAIN_VALUE = /^\w[\w .,:/#+-]*$/;

/** Reads the words after a trusted entry. Undefined if one of them could make the tool do something else. */
export function readExtras(entry: string[], words: string[], isOpen: boolean): Extras | undefined {
  const command = entry.join(' ');
  // An entry's own options, as in `go test -race`, do not change what may follow it.
  const bare = [command, command.replace(/ (?:-|\.).*/, '')];
  const followers = FOLLOWERS.find((one) => bare.some((text) => one.command.test(text)));
  const [flags, valued] = [followers?.flags, followers?.valued].map((list) => list?.split(' ') ?? []);
  const isValue = (value = ''): boolean =>
    /^(?:go|cargo|pytest)\b/.test(command) ? /^[^-@\0]/.test(value) : PLAIN_VALUE.test(value);
  const paths: string[] = [];
  for (let index = 0, word = words[0]; word !== undefined; word = words[++index]) {
    const [name = '', attached] = word.split(/=(.*)/s);
    if (flags?.includes(word) || (word === '--' && (followers || index === 0))) continue;
    if (valued?.includes(name)) {
      if (!isValue(attached ?? words[++index])) return undefined;
    } else if (followers?.operands === 'names' && /^\w[\w:]*$/.test(word)) continue;
    // An option or a `NAME=value` can make nearly any tool run something else.
    else if (/^[\w./][^=\0]*$/.test(word) && !/[;&|`$<>]/.test(word)) paths.push(word);
    else return undefined;
  }
  if (isOpen) return { paths };
  const kind = followers?.operands === 'names' ? undefined : followers?.operands;
  return words.length === 0 || (followers && (kind || paths.length === 0)) ? { paths, onlyOrdinary: kind } : undefined;
}
