import type { Flags } from './arguments.js';
import type { Tool } from './tool.js';

export const JS_TEST_FLAGS: Flags = {
  valued:
    '-c -r --root --pool --environment --env --maxWorkers --max-workers --minWorkers --testTimeout --outputFile --retry ' +
    '--mode --exclude --require --import --loader --reporters --coverageReporters --testPathIgnorePatterns --retries ' +
    '--test-reporter --test-concurrency --env-file --preload --conditions --browser --repeat-each --trace -R --rootDir',
  filters: '-t -g --grep --fgrep --testNamePattern --test-name-pattern --shard --match',
  paths: '--testPathPattern --testPathPatterns --dir --spec --include --testFile',
  packages: '--project --selectProjects',
  narrows: '--changed --onlyChanged --only-changed --onlyFailures --last-failed --changedSince --test-only',
  idle: '--listTests --clearCache',
};

const CARGO: Flags = {
  valued: '--features -F --target --target-dir --profile -P -j --manifest-path --exclude --message-format --color -Z',
  packages: '-p --package',
};

const CARGO_TEST: Flags = {
  ...CARGO,
  filters: '--test --bin --example -E --filterset --partition',
  narrows: '--lib --doc --bins',
  idle: '--no-run',
};

const GO: Flags = {
  valued:
    '-C -o -p -count -timeout -tags -parallel -coverprofile -covermode -coverpkg -ldflags -gcflags -mod -cpu -bench ' +
    '-benchtime -fuzztime -shuffle -skip -exec -vet',
};

const XCODE: Flags = {
  valued: '-project -workspace -scheme -destination -configuration -sdk -derivedDataPath -resultBundlePath -testPlan',
  filters: '-only-testing',
};

export const SHARED_FLAGS = { CARGO, GO, XCODE };

export const TEST_TOOLS: Tool[] = [
  {
    calls: 'vitest, vitest run, vitest related, vp test',
    checks: ['tests'],
    except: 'list init bench',
    ...JS_TEST_FLAGS,
  },
  { calls: 'jest, react-scripts test, craco test, vue-cli-service test:unit', checks: ['tests'], ...JS_TEST_FLAGS },
  { calls: 'mocha, _mocha, ts-mocha', checks: ['tests'], ...JS_TEST_FLAGS },
  { calls: 'ava', checks: ['tests'], ...JS_TEST_FLAGS },
  { calls: 'tap, tape, uvu, borp, qunit', checks: ['tests'], ...JS_TEST_FLAGS },
  { calls: 'jasmine', checks: ['tests'], except: 'init examples', filters: '--filter' },
  { calls: 'karma start, ng test, web-test-runner, wtr', checks: ['tests'], operands: 'nothing', ...JS_TEST_FLAGS },
  { calls: 'node, tsx', needs: '--test', checks: ['tests'], ...JS_TEST_FLAGS },
  { calls: 'bun test', checks: ['tests'], ...JS_TEST_FLAGS },
  { calls: 'deno test', checks: ['tests'], valued: '-c', filters: '--filter', idle: '--no-run' },
  { calls: 'playwright test', checks: ['e2e', 'tests'], ...JS_TEST_FLAGS },
  { calls: 'cypress run', checks: ['e2e', 'tests'], operands: 'nothing', paths: '--spec -s' },
  {
    calls: 'wdio, nightwatch, testcafe, detox test, ng e2e',
    checks: ['e2e', 'tests'],
    operands: 'nothing',
    paths: '--spec',
  },
  { calls: 'maestro test, newman run, schemathesis run, dredd, robot, k6 run', checks: ['e2e', 'tests'] },
  { calls: 'hurl', needs: '--test', checks: ['e2e', 'tests'] },
  { calls: 'cucumber, cucumber-js, behave, behat', checks: ['e2e', 'tests'], filters: '-t --tags -n --name' },
  {
    calls: 'pytest, py.test',
    checks: ['tests'],
    valued:
      '-c -n -o -p -r -W --tb --maxfail --rootdir --ignore --ignore-glob --deselect --cov --cov-report --cov-config ' +
      '--cov-fail-under --durations --junitxml --junit-xml --dist --basetemp --import-mode --color --ds --log-cli-level',
    filters: '-k -m',
    narrows: '--lf --last-failed',
    idle: '--collect-only --co --collectonly --fixtures --markers --setup-plan --setup-only -V',
  },
  { calls: 'unittest, unittest discover, nose2, nosetests', checks: ['tests'], valued: '-t -s', filters: '-k -p' },
  {
    calls: 'django test, django-admin test, manage.py test, runtests.py',
    checks: ['tests'],
    valued: '--settings --parallel -v --verbosity',
    filters: '-k --tag',
  },
  { calls: 'doctest', checks: ['tests'], quiet: true },
  {
    calls: 'go test',
    checks: ['tests'],
    mayInclude: ['build', 'types'],
    ...GO,
    filters: '-run --run -fuzz',
    idle: '-list -c -n',
  },
  {
    calls: 'gotestsum',
    checks: ['tests'],
    mayInclude: ['build', 'types'],
    valued: '-f --junitfile',
    passesOn: { ...GO, filters: '-run' },
  },
  {
    calls: 'ginkgo, ginkgo run',
    checks: ['tests'],
    except: 'bootstrap generate build version',
    filters: '--focus --label-filter',
  },
  {
    calls:
      'cargo test, cargo t, cargo llvm-cov, cargo tarpaulin, cargo insta test, cargo miri test, cross test, cargo test-sbf, wasm-pack test',
    checks: ['tests'],
    mayInclude: ['build', 'types'],
    operands: 'filters',
    ...CARGO_TEST,
    passesOn: { valued: '--test-threads --skip', narrows: '--ignored' },
  },
  {
    calls: 'cargo nextest run, cargo nextest r',
    checks: ['tests'],
    mayInclude: ['build', 'types'],
    operands: 'filters',
    ...CARGO_TEST,
  },
  {
    calls: 'dotnet test, dotnet vstest',
    checks: ['tests'],
    mayInclude: ['build', 'types'],
    operands: 'packages',
    valued: '-c --configuration -f --framework -l --logger -v --verbosity --collect --results-directory -s --settings',
    filters: '--filter',
    packages: '--project',
    idle: '--list-tests -t',
  },
  {
    calls: 'rspec, parallel_rspec',
    checks: ['tests'],
    valued: '-f -r -I -o --require --seed --order --out',
    filters: '-e --example -t --tag',
    narrows: '--only-failures',
  },
  { calls: 'rails test:system', checks: ['e2e', 'tests'], filters: '-n --name' },
  { calls: 'rails test, rails t, rails test:all, minitest', checks: ['tests'], filters: '-n --name -i' },
  {
    calls: 'phpunit, pest, paratest, simple-phpunit, artisan test, codecept run',
    checks: ['tests'],
    valued: '-c -d --configuration --bootstrap --log-junit --exclude-group',
    filters: '--filter --group --testsuite',
    idle: '--list-tests --list-suites --list-groups',
  },
  {
    calls: 'ctest',
    checks: ['tests'],
    operands: 'nothing',
    filters: '-R -L --tests-regex --label-regex',
    narrows: '--rerun-failed',
    idle: '-N --show-only',
  },
  { calls: 'meson test', checks: ['tests'], operands: 'filters', valued: '-C', filters: '--suite' },
  {
    calls: 'bazel test, bazelisk test, buck2 test',
    checks: ['tests'],
    mayInclude: ['build'],
    operands: 'packages',
    filters: '--test_filter',
  },
  {
    calls: 'mix test',
    checks: ['tests'],
    mayInclude: ['build'],
    valued: '--seed --exclude --include',
    filters: '--only',
    narrows: '--failed --stale',
  },
  {
    calls: 'swift test',
    checks: ['tests'],
    mayInclude: ['build', 'types'],
    operands: 'nothing',
    except: 'list',
    filters: '--filter',
    idle: '--list-tests -l',
  },
  {
    calls: 'xcodebuild test, xcodebuild test-without-building, xcodebuild clean test, xcodebuild build test',
    checks: ['tests'],
    mayInclude: ['build', 'types'],
    operands: 'nothing',
    ...XCODE,
  },
  { calls: 'flutter drive, patrol test', checks: ['e2e', 'tests'], operands: 'nothing' },
  {
    calls: 'flutter test, dart test',
    checks: ['tests'],
    valued: '-r -d -j -p',
    filters: '--name -n --plain-name -N --tags -t',
  },
  { calls: 'bats', checks: ['tests'], valued: '-j -F', filters: '-f --filter --filter-tags', idle: '-c --count' },
  {
    calls: 'prove, shellspec, busted, Invoke-Pester, anchor test, pio test, dbt test, nimble test',
    checks: ['tests'],
    valued: '-I -j',
  },
  {
    calls: 'zig build test, zig test',
    checks: ['tests'],
    mayInclude: ['build'],
    valued: '--summary',
    filters: '--test-filter',
    quiet: true,
  },
  {
    calls: 'forge test, hardhat test',
    checks: ['tests'],
    filters: '--match-test --mt --match-contract --mc --grep',
    paths: '--match-path',
  },
  {
    calls:
      'cabal test, stack test, dune test, dune runtest, lein test, gleam test, crystal spec, rebar3 eunit, rebar3 ct',
    checks: ['tests'],
    mayInclude: ['build'],
    operands: 'packages',
  },
  { calls: 'terraform test, tofu test, helm unittest, opa test', checks: ['tests'] },
];
