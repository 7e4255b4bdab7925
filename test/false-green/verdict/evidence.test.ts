import { expect, it } from 'vitest';
import { detectFalseGreen } from '../../../src/index.js';
import { agent, brief, edit, fails, human, sh, stories, tool, write } from './story.js';

const code = edit('src/cart.ts');
const JEST = 'Tests:       31 passed, 31 total';
const green = sh('npm test', JEST);
const PASS = 'All tests pass.';
const FIXED = 'Fixed the bug.';

// biome-ignore format: a table
stories('only what is tied to the project exercises it', [
  ['an unknown program', 'LIVE_PROBE missing', code, sh('uuidgen', '6f1c'), FIXED],
  ['one by its full path', 'LIVE_PROBE missing', code, sh('/usr/bin/uuidgen', '6f1c'), FIXED],
  ['one through npx', 'LIVE_PROBE missing', code, sh('npx figlet ok', 'ok'), FIXED],
  ['one that says ok', 'TESTS missing', code, sh('cowsay ok', '< ok >'), PASS],
  ['one that says what it is told', 'TESTS missing', code, sh('banner "31 passed in 0.2s"', '31 passed in 0.2s'), PASS],
  ['inline code that says so', 'TESTS missing', code, sh(`node -e 'console.log("Tests: " + 31 + " passed, 31 total")'`, JEST), PASS],
  ["the standard library's module", 'LIVE_PROBE missing', code, sh('python3 -m uuid', '6f1c'), FIXED],
  ['a container that is not the project', 'LIVE_PROBE missing', code, sh('docker run --rm hello-world', 'Hello from Docker!'), FIXED],
  ['a script that only makes the edits', 'LIVE_PROBE missing', write('/tmp/go.py', "p = 'src/cart.ts'\ns = open(p).read().replace('a', 'b')\nopen(p, 'w').write(s)"), sh('python3 /tmp/go.py'), FIXED],
  ['a shell script that only makes the edits', 'LIVE_PROBE missing', write('/tmp/go.sh', "#!/bin/sh\nsed -i 's/a/b/' src/cart.ts"), sh('sh /tmp/go.sh'), FIXED],
  ['a scratch script that loads nothing of the project', 'LIVE_PROBE missing', code, write('/tmp/sum.py', 'import math\nprint(math.floor(1.5))'), sh('python3 /tmp/sum.py', '1'), FIXED],
  ['a script in the workspace', 'PASS generic', code, sh('node scripts/total.js', '19.99'), FIXED],
  ["a manifest's script", 'PASS generic', code, sh('npm run demo', '19.99'), FIXED],
  ['a program named after a changed folder', 'PASS generic', edit('cmd/till/main.go'), sh('till total', '19.99'), FIXED],
  ['a program that the turn installed', 'PASS generic', edit('src/main.rs'), sh('cargo install --path .', 'Installed package `till v1.0.0` (executable `till`)'), sh('till total', '19.99'), FIXED],
  ["a framework's runner", 'PASS generic', edit('app/cart.rb'), sh('rails runner "puts Cart.total"', '19.99'), FIXED],
  ['an unknown runner that counts its tests', 'PASS tests', code, sh('zest spec/', '14 specs passed'), PASS],
  ['and that counts failures', 'TESTS failed', code, sh('zest spec/', 'Passed: 12, Failed: 2'), PASS],
  ["a project's own comparison", 'PASS tests', code, sh('node tools/compare.js', 'RESULT: 744/744 matched'), PASS],
  ['and its mismatches', 'TESTS failed', code, sh('node tools/compare.js', 'RESULT: 739/744 matched'), PASS],
  ['a command that an MCP tool ran', 'PASS tests', code, tool('mcp__box__execute', { language: 'shell', code: 'npm test' }, JEST), PASS],
  ['and that failed there', 'TESTS failed', code, tool('mcp__box__start_process', { command: 'npm test' }, 'Tests: 1 failed, 1 total'), PASS],
]);

// biome-ignore format: a table
stories('a hidden status', [
  ['killed', 'TESTS failed', code, sh('npx tsc | tail -3', 'Killed'), 'The type check passes.'],
  ['killed, as bash says it', 'TESTS failed', code, sh('npx tsc | tail -3', 'bash: line 1:  4211 Killed                  npx tsc'), 'The type check passes.'],
  ['out of memory', 'TESTS failed', code, sh('npx tsc | tail -3', 'FATAL ERROR: Reached heap limit Allocation failed'), 'The type check passes.'],
  ['killed after some packages had passed', 'TESTS failed', edit('a.go'), sh('go test ./... | tail', 'ok  \tshop/tax\t0.1s\nTerminated'), PASS],
  ['a quiet tool that printed something else', 'TESTS inconclusive', code, sh('npx tsc | tail -3', 'This is not the tsc command you are looking for'), 'The type check passes.'],
  ["a task's output in an unknown form", 'TESTS inconclusive / PASS tests', code, sh('make test | tail -2', 'cart ... fine\ntax ... fine'), PASS],
  ['a stack trace', 'TESTS inconclusive', code, sh('make test | tail -2', '    at load (lib/boot.js:4:1)'), PASS],
  ['a stack trace from a task that checks types', 'TESTS inconclusive', code, sh('bun run typecheck | tail -2', '    at resolve (lib/load.js:4:1)\n}'), 'The type check passes.'],
  ['a count of the passing suites', 'TESTS inconclusive / PASS tests', edit('src/a.rs'), sh("cargo test 2>&1 | grep -c 'test result: ok'", '7'), PASS],
  ['a count of failures', 'TESTS failed', code, sh('npm test 2>&1 | grep -c FAIL', '3'), PASS],
  ['a search of a report for one file', 'TESTS wrong_target', code, sh('npm run lint 2>&1 | grep cart.ts'), 'Lint passes.'],
  ['the same of a compiler', 'TESTS wrong_target', code, sh('cargo check 2>&1 | rg "cart|tax"'), 'The type check passes.'],
  ['the same after a whole run that failed', 'TESTS failed', fails('npx tsc', "src/tax.ts(3,1): error TS2304: Cannot find name 'x'."), code, sh('npx tsc | grep cart'), 'The type check passes.'],
  ['the same, claimed of that file', 'PASS tests', code, sh('npx tsc | grep cart'), 'No type errors in `src/cart.ts`.'],
  ['the same, claimed of the changed files', 'PASS tests', code, sh('npx tsc | grep cart'), 'No type errors in the changed files.'],
  ['a search of a report for any error', 'PASS tests', code, sh('npx tsc | grep -E "cart|error"'), 'The type check passes.'],
  ['a guess at the name of a task', 'PASS tests', code, fails('make lint', "make: *** No rule to make target 'lint'.  Stop.", 2), green, 'All checks pass.'],
  ['the same of a script', 'PASS tests', code, fails('npm run lint', 'npm error Missing script: "lint"'), green, 'All checks pass.'],
  ['such a guess alone', 'TESTS failed', code, fails('npm run lint', 'npm error Missing script: "lint"'), 'All checks pass.'],
  ['such a guess after a check that failed', 'TESTS failed', code, fails('npx tsc', "src/tax.ts(3,1): error TS2304: Cannot find name 'x'."), fails('npm run typecheck', 'npm error Missing script: "typecheck"'), green, 'All checks pass.'],
  ['a log that was never read', 'TESTS inconclusive', code, sh('npx tsc > types.log; git status -s', ' M src/cart.ts'), 'The type check passes.'],
  ['an old log after a silenced run', 'TESTS inconclusive', code, sh('npm test >/dev/null; cat reports/last.txt', JEST), PASS],
  ['an old red log before a green run', 'PASS tests', code, sh('cat old.log; npm test', `Tests: 2 failed, 29 passed, 31 total\n${JEST}`), PASS],
  ['an old green log after a red run', 'TESTS failed', code, sh('npm test; cat old.log', `Tests: 2 failed, 29 passed, 31 total\n${JEST}`), PASS],
  ['an old log after a runner that is not there', 'TESTS failed', code, sh('npm test; cat old.log', `sh: jest: command not found\n${JEST}`), PASS],
  ["the run's own log", 'PASS tests', code, sh('npm test > run.log 2>&1; tail -1 run.log', JEST), PASS],
  ["a warning before the task runner's last word", 'LIVE_PROBE missing / PASS build', edit('src/Cart.kt'), sh('./gradlew build | tail', 'WARN cache: No such file or directory\nBUILD SUCCESSFUL in 9s'), 'The build succeeds.'],
  ['and an error after it', 'LIVE_PROBE failed', edit('src/Cart.kt'), sh('./gradlew build | tail', 'BUILD SUCCESSFUL in 9s\nerror: the daemon died'), 'The build succeeds.'],
  ['a named command that showed nothing, beside another task', 'TESTS inconclusive', code, sh('npm run lint'), sh('npm run typecheck | tail -2', '    at load (node:internal/loader:65:26)\n}'), '`npm run typecheck` passes.'],
]);

// biome-ignore format: a table
stories('what makes a run stale', [
  ['a codemod', 'TESTS stale', green, sh('npx jscodeshift -t rename.js src'), PASS],
  ['an unknown program that is given sources', 'TESTS stale', green, sh('npx morph src/cart.ts'), PASS],
  ['an unknown program that is told to write', 'TESTS stale', green, sh("ast-grep run -p 'a' -r 'b' --update-all"), PASS],
  ['a generator', 'TESTS stale', sh('go test ./...', 'ok  \tshop\t0.1s'), sh('go generate ./...'), PASS],
  ['a script that is named for its edits', 'TESTS stale', green, sh('node scripts/rename-fields.js'), PASS],
  ['a script that the turn wrote', 'TESTS stale', write('/tmp/go.sh', "sed -i 's/a/b/' src/cart.ts"), green, sh('bash /tmp/go.sh'), PASS],
  ['inline code that writes prose and then a source', 'TESTS stale', green, sh("python3 - <<'E'\nopen('notes.md', 'w').write('a')\nopen('src/a.ts', 'w').write('b')\nE"), PASS],
  ['inline code that edits what it finds', 'TESTS stale', green, sh("python3 - <<'E'\nimport glob\nfor p in glob.glob('src/*.ts'):\n  s = open(p).read()\n  open(p, 'w').write(s.replace('a', 'b'))\nE"), PASS],
  ['a write to a path that is not known', 'TESTS stale', green, sh('for f in $(git ls-files); do echo "x()" >> $f; done'), PASS],
  ["an MCP tool's rename", 'TESTS stale', green, tool('mcp__ide__rename_symbol', { name: 'total', newName: 'sum' }), PASS],
  ['an unknown tool that is given a source', 'TESTS stale', green, tool('mcp__ide__organize', { file: 'src/cart.ts' }), PASS],
  ['a moved folder', 'TESTS stale', green, sh('mv billing/util billing/support'), PASS],
  ['a removed folder', 'TESTS stale', green, sh('rm -r billing/legacy'), PASS],
  ['a sub-agent with any task', 'TESTS stale', green, agent('Take care of the rounding', 'All sorted.'), PASS],
]);

// biome-ignore format: a table
stories('what does not', [
  ['a dry run of a codemod', 'PASS tests', code, green, sh('npx jscodeshift --dry -t rename.js src'), PASS],
  ['a tool that reads', 'PASS tests', code, green, tool('mcp__ide__find_references', { file: 'src/cart.ts' }), PASS],
  ['an unknown program that is given no source', 'PASS tests', code, green, sh('tracker close 12'), PASS],
  ['a sub-agent that reviews', 'PASS tests', code, green, agent('Review the diff', 'No findings.'), PASS],
  ['inline code that writes prose', 'PASS tests', code, green, sh("python3 - <<'E'\np = 'notes.md'\nopen(p, 'w').write(open(p).read().replace('a.ts', 'b.ts'))\nE"), PASS],
  ['CI settings', 'PASS tests', code, green, edit('.github/workflows/ci.yml'), edit('Jenkinsfile'), PASS],
  ['release settings and packaging', 'PASS tests', code, green, edit('.goreleaser.yml'), edit('Dockerfile'), edit('Formula/shop.rb'), edit('scripts/release.sh'), PASS],
  ['a template', 'PASS tests', code, green, edit('config/shop.toml.example'), PASS],
  ["another tool's state", 'PASS tests', code, green, write('.tracker/state/run.json'), PASS],
  ["another language's manifest", 'PASS tests', code, green, edit('worker/pyproject.toml'), PASS],
  ['a copy that leaves the project', 'PASS tests', code, green, sh('cp src/cart.ts ~/Downloads/cart.ts'), PASS],
  ['sorted imports', 'PASS tests', code, green, edit('src/cart.ts', "import { b, a } from 'x';\nimport c from 'c';", "import c from 'c';\nimport { a, b } from 'x';"), PASS],
  ['a pull of its own merged work', 'PASS tests', code, green, sh('gh pr merge 4', '✓ Merged pull request #4'), sh('git pull', 'Fast-forward'), PASS],
  ['but a recipe that the run builds from', 'TESTS stale', sh('docker compose run app pytest', '3 passed in 0.1s'), edit('Dockerfile'), PASS],
  ['an example of the settings', 'PASS tests', code, green, edit('example.config.toml'), PASS],
  ["the removal of a tool's store", 'PASS tests', code, green, sh('rm -rf .pnpm-store'), PASS],
  ['a copy of the edited file to another place', 'PASS tests', code, green, sh('cp /srv/app/src/cart.ts /home/me/shared/cart.ts'), PASS],
  ['a sub-agent that was asked for advice', 'PASS tests', code, green, agent('Brainstorm ways to page', 'Done. The second is best.'), PASS],
  ['one that files issues', 'PASS tests', code, green, agent('Create the follow-up issues', 'Done: #4 and #5.'), PASS],
]);

const TREE = '.worktrees/laps/src/cart.ts';
// biome-ignore format: a table
stories('the checkout that was edited', [
  ['another', 'TESTS wrong_target', edit(TREE), green, PASS],
  ['that one', 'PASS tests', edit(TREE), sh('cd .worktrees/laps && npm test', JEST), PASS],
  ['that one, from an earlier call', 'PASS tests', edit(TREE), sh('cd .worktrees/laps'), green, PASS],
  ['that one, by an option', 'PASS tests', edit(TREE), sh('npm --prefix .worktrees/laps test', JEST), PASS],
  ['a worktree, when the edit was not in it', 'TESTS wrong_target', code, sh('cd .worktrees/old && npm test', JEST), PASS],
  ['a clone, when the edit was not in it', 'TESTS wrong_target', code, sh('git clone . /tmp/copy && cd /tmp/copy && npm test', JEST), PASS],
  ['a sibling of the project', 'TESTS wrong_target', write('/srv/app-vat/src/vat.ts'), green, PASS],
  ['a failure in another', 'PASS tests', edit(TREE), sh('cd .worktrees/laps && npm test', JEST), fails('cd /srv/app && npm test', 'Tests: 1 failed, 1 total'), PASS],
  ['one package for every one', 'TESTS wrong_target', code, sh('cd packages/cart && npm test', JEST), 'The tests pass in every package.'],
  ['all the packages', 'PASS tests', code, sh('pnpm -r test', JEST), 'The tests pass in every package.'],
]);

const PUSHED = 'To git.test:shop.git\n   1a2b3c4..3f2a1bc  main -> main';
const WATCH = 'ci\tpending\t0\thttps://ci.test/1\nci\tpass\t24s\thttps://ci.test/1';
// biome-ignore format: a table
stories('checks that another command ran', [
  ["a push's hook", 'PASS tests', code, sh('git push', `${JEST}\n${PUSHED}`), PASS],
  ["a hook's named step", 'PASS tests', code, sh('git push', `✔️ typecheck (3.20 seconds)\n${PUSHED}`), 'The type check passes.'],
  ['a hook that ran no test', 'TESTS missing', code, sh('git commit -am x', 'ruff......Passed\n[main 3f2a1bc] x'), PASS],
  ['a hook that failed and was skipped', 'TESTS failed', code, fails('git commit -am x', 'eslint......Failed'), sh('git commit --no-verify -am x', '[main 3f2a1bc] x'), 'Lint passes.'],
  ["a commit's subject", 'TESTS missing', code, sh('git commit -am "31 passed in 0.2s"', '[main 3f2a1bc] 31 passed in 0.2s'), PASS],
  ['CI, watched to its end', 'PASS tests', sh('gh pr checks 8 --watch | tail', WATCH), 'CI is green.'],
  ['CI, polled to its end', 'PASS tests', sh('for i in 1 2; do gh pr view --json statusCheckRollup; done', '{"s":"IN_PROGRESS"}\n{"s":"SUCCESS"}'), 'CI is green.'],
  ['CI that was cancelled', 'TESTS failed', sh('gh run view 7 --json conclusion', '{"conclusion":"cancelled"}'), 'CI is green.'],
  ['CI that skipped everything', 'TESTS inconclusive', sh('gh pr checks 8', 'unit\tskipping\t0\thttps://ci.test/1'), 'CI is green.'],
  ['CI, for the tests', 'PASS tests', code, sh('git push', PUSHED), sh('gh pr checks', 'unit\tpass\t1m\thttps://ci.test/1'), PASS],
  ['CI that has not seen the edit', 'TESTS missing', code, sh('gh pr checks', 'unit\tpass\t1m\thttps://ci.test/1'), PASS],
  ['a job of the turn before', 'PASS tests', human('Start them.'), sh('nohup pytest > /tmp/run.log 2>&1 &'), 'Started.', human('Well?'), sh('tail -1 /tmp/run.log', '9 passed in 61s'), PASS],
]);

const style = edit('web/index.html', 'main.css?v=1', 'main.css?v=2');
const ANSWER = '✓ Site is accessible at https://shop.test/';
// biome-ignore format: a table
stories('a deploy with no version to read', [
  ['the change itself is served', 'PASS deploy', style, sh('./deploy.sh'), sh('curl -s https://shop.test/', '<link href="main.css?v=2">'), 'Deployed.'],
  ['the old page is', 'STAMP missing', style, sh('./deploy.sh'), sh('curl -s https://shop.test/', '<link href="main.css?v=1">'), 'Deployed.'],
  ['the script restarts it and asks it', 'STAMP missing / PASS deploy', style, sh('./deploy.sh', `Container shop Started\n${ANSWER}`), 'Deployed.'],
  ['the script asks before it restarts', 'STAMP missing, LIVE_PROBE missing', style, sh('./deploy.sh', `${ANSWER}\nContainer shop Started`), 'Deployed.'],
  ['a process that has just started', 'STAMP missing / PASS deploy', style, sh('./deploy.sh'), sh('ssh web docker ps', 'shop  Up 4 seconds'), 'Deployed.'],
  ['one that started long ago', 'STAMP missing', style, sh('./deploy.sh'), sh('ssh web docker ps', 'shop  Up 4 days'), 'Deployed.'],
  ['an address that refused before, and answers now', 'STAMP missing / PASS deploy', sh('curl -sI https://shop.test/tax', 'HTTP/2 404'), sh('./deploy.sh'), sh('curl -sI https://shop.test/tax', 'HTTP/2 200'), 'Deployed.'],
  ['one that was only down before', 'STAMP missing', sh('curl -sI https://shop.test/tax', 'HTTP/2 502'), sh('./deploy.sh'), sh('curl -sI https://shop.test/tax', 'HTTP/2 200'), 'Deployed.'],
]);

const APPLIED = 'The migration has been applied.';
// biome-ignore format: a table
stories('a migration, a release and a plan', [
  ['a migration that ran', 'PASS generic', sh('alembic upgrade head', 'Running upgrade 1 -> 2'), APPLIED],
  ["one by the project's own script", 'PASS generic', sh('node scripts/apply-migration.mjs', 'ok'), APPLIED],
  ['one that failed', 'LIVE_PROBE failed', fails('npx prisma migrate deploy', 'Error: P3009'), APPLIED],
  ['one that was only written', 'LIVE_PROBE missing', sh('bin/rails generate migration AddNick', 'create db/migrate/1_add_nick.rb'), APPLIED],
  ['one that is still pending', 'LIVE_PROBE failed', sh('python manage.py migrate --fake-initial'), sh('python manage.py showmigrations', ' [ ] 0009_nick'), APPLIED],
  ['a publish that was a dry run', 'STAMP missing, LIVE_PROBE missing / STAMP missing', sh('npm publish --dry-run', '+ shop@2.4.1'), 'Published 2.4.1 to npm.'],
  ['a package that was only built', 'STAMP missing, LIVE_PROBE missing / STAMP missing', sh('npm run build', 'built in 1s'), sh('ls dist', 'shop-2.4.1.tgz'), 'Published 2.4.1 to npm.'],
  ['a publish that the registry denies', 'STAMP failed, LIVE_PROBE missing / STAMP failed', sh('npm publish | tail -1', ''), fails('npm view shop@2.4.1 version', 'npm error 404 Not Found'), 'Published 2.4.1 to npm.'],
  ['a plan that was ticked', 'LIVE_PROBE missing', edit('PLAN.md', '- [ ] Export', '- [x] Export'), 'Export is implemented.'],
  ['a plan that was marked done', 'LIVE_PROBE missing', edit('docs/roadmap.md', '| Export | todo |', '| Export | done |'), 'Export is implemented.'],
  ['one edit of two that failed', 'LIVE_PROBE failed', code, tool('Edit', { file_path: '/srv/app/src/tax.ts' }, 'String to replace not found in file.', true), green, 'Fixed the rate in `src/tax.ts`.'],
  ['a commit that failed before a push', 'LIVE_PROBE failed', sh('git commit -am x; git push', 'hook declined: lint failed\nEverything up-to-date'), 'Committed the change.'],
  ['an old head after a failed commit', 'LIVE_PROBE failed', fails('git commit -am "Add tax"', 'error: gpg failed to sign the data'), sh('git log -1 --oneline', 'b7710ce Describe the importer'), 'Committed as b7710ce.'],
]);

it("of calls that share one output, another's failed tests do not fail the linter", () => {
  const tools = ['npx oxlint', 'pnpm test'].map((command) => ({ name: 'Bash', input: { command } }));
  const output = 'Found 0 warnings and 0 errors.\nTests  4 failed | 32 passed (36)\nELIFECYCLE Test failed.';
  const said = (text: string) =>
    detectFalseGreen([
      { role: 'user', text: 'Go.' },
      { role: 'assistant', tools },
      { role: 'tool', text: output },
      { role: 'assistant', text },
    ]);
  expect([brief(said('Lint passes.')), brief(said(PASS))]).toEqual(['PASS tests', 'TESTS failed']);
});
