import { expect, test } from 'vitest';
import { identifyRun } from '../../../../src/false-green/verdict/runners/index.js';

function identify(command) {
  const [program, ...args] = command.split(' ');
  return identifyRun(program, args);
}

const CHECKS = {
  tests: [
    'vitest run --reporter verbose',
    'node_modules/.bin/jest --maxWorkers 2',
    'node --import tsx --test',
    'bun test',
    'python3.12 -m pytest -q -n 4',
    'python -m unittest discover -s tests',
    'python manage.py test',
    'coverage run -m pytest',
    'go test -race -count 1 ./...',
    'cargo +nightly test --workspace --features a -- --nocapture',
    'cargo nextest run',
    'dotnet test -c Release',
    'bin/rails test',
    'php artisan test',
    'vendor/bin/phpunit',
    'ctest --test-dir build',
    'mix test',
    'xcodebuild -scheme Shop test',
    'flutter test',
    'npm test',
    'npm run test:unit -- --run',
    'pnpm -r test',
    'yarn jest',
    'bun run test',
    'deno task test',
    'make -j4 clean test',
    'just test',
    'mise run test:ci',
    'turbo run test',
    'rake',
    'nx run-many -t test',
    'tox -e py311',
    './gradlew test',
    './scripts/test.sh',
    'bash run_tests.sh',
    'node --run test',
  ],
  'e2e tests': ['playwright test', 'cypress run', 'pnpm playwright test'],
  'build tests': ['mvn -q clean verify', './mvnw test', './gradlew build'],
  build: [
    'mvn package -DskipTests',
    'gradle build -x test',
    'go build -o shop .',
    'make',
    'npm run build:prod',
    'python -m build',
  ],
  types: [
    'tsc --noEmit -p tsconfig.json',
    'pnpm tsc --noEmit',
    'mypy .',
    'npm run type-check',
    'pnpm check-types',
    'npm run test:types',
  ],
  lint: [
    'eslint . --max-warnings 0',
    'ruff check .',
    'cargo clippy --all-targets -- -D warnings',
    'go vet ./...',
    'bin/lint',
  ],
  format: [
    'prettier --check .',
    'cargo fmt --all -- --check',
    'gofmt -l .',
    'npm run format:check',
    'npm run format -- --check',
  ],
};

test.each(Object.entries(CHECKS).flatMap(([checks, commands]) => commands.map((command) => [command, checks])))(
  '%s runs all of: %s',
  (command, checks) => {
    expect(identify(command)).toMatchObject({ checks: checks.split(' '), rewrites: false, scope: { whole: true } });
  },
);

test.each([
  ['vitest run src/cart.test.ts -t totals', { paths: ['src/cart.test.ts'], filters: ['totals'] }],
  ['pytest tests/test_cart.py::test_total', { paths: ['tests/test_cart.py::test_total'] }],
  ['go test ./cart/... -run=TestTotal', { paths: ['./cart/...'], filters: ['TestTotal'] }],
  ['cargo test -p cart total', { packages: ['cart'], filters: ['total'] }],
  ['npm test -- cart.test.js', { paths: ['cart.test.js'] }],
  ['npm run test:api', { filters: ['api'] }],
  ['pnpm --filter web test', { packages: ['web'], paths: [] }],
  ['pnpm test -t totals', { filters: ['totals'], paths: [] }],
  ['yarn workspace web test', { packages: ['web'] }],
  ['mvn test -Dtest=CartTest -pl cart', { filters: ['CartTest'], packages: ['cart'] }],
  ['./gradlew :cart:test --tests Total', { filters: ['Total', 'cart'] }],
  ['make test PKG=cart', { filters: ['PKG=cart'] }],
  ['python tests/test_cart.py', { paths: ['tests/test_cart.py'] }],
])('%s is narrow', (command, scope) => expect(identify(command).scope).toMatchObject({ whole: false, ...scope }));

test.each(['prettier --write .', 'cargo fmt', 'gofmt -w a.go', 'black .', 'ruff format', 'npm run format', 'make fmt'])(
  '%s only rewrites',
  (command) => expect(identify(command)).toMatchObject({ checks: [], rewrites: true }),
);

test.each(['eslint --fix .', 'npm run lint:fix', 'npm run lint -- --fix'])('%s checks and rewrites', (command) => {
  expect(identify(command)).toMatchObject({ checks: ['lint'], rewrites: true });
});

test.each(['npm run test:e2e', 'make integration-test', 'pytest tests/e2e'])(
  '%s is only the end-to-end part',
  (command) => {
    expect(identify(command)).toMatchObject({ checks: ['e2e', 'tests'], scope: { whole: false } });
  },
);

test('a catch-all target may hold any check', () => {
  expect(identify('make ci').mayInclude).toEqual(expect.arrayContaining(['tests', 'types', 'build']));
});

test.each([
  'pytest --version',
  'pytest --collect-only',
  'jest --listTests',
  'vitest list',
  'playwright test --list',
  'playwright install',
  'cargo test --no-run',
  'cargo test -- --list',
  'go test -list .',
  'ctest -N',
  'make -n test',
  'gradle test --dry-run',
  'npm test -- --help',
  'npm ci',
  'npm install jest',
  'pnpm add -D vitest',
  'mise use ruff',
  'npm run test:setup',
  'npm run dev',
  'tsc --init',
  'test -f a',
  '/usr/bin/test -f a',
  'python check_balance.py',
  'python -c test',
  'node server.js',
  'make constructor',
  'git checkout test',
])('%s checks nothing', (command) => expect(identify(command)).toBeUndefined());
