import { SHARED_FLAGS } from './test-tools.js';
import type { Tool } from './tool.js';

const { CARGO, GO, XCODE } = SHARED_FLAGS;

const TYPE_CHECKERS: Tool[] = [
  {
    calls: 'tsc, tsgo, vue-tsc',
    needs: '--noEmit --noemit',
    checks: ['types'],
    mayInclude: ['build'],
    valued: '-p --project --target --module --moduleResolution --lib --jsx',
    idle: '-v --listFilesOnly',
    quiet: true,
  },
  {
    calls: 'tsc, tsgo, vue-tsc',
    checks: ['types', 'build'],
    valued: '-p --project --outDir --target --module',
    idle: '-v --listFilesOnly --clean --dry',
    quiet: true,
  },
  {
    calls: 'svelte-check, astro check, nuxi typecheck, nuxt typecheck, flow check',
    checks: ['types'],
    operands: 'nothing',
  },
  { calls: 'deno check', checks: ['types'] },
  {
    calls: 'mypy, dmypy run',
    checks: ['types'],
    valued: '--config-file --python-version --exclude --cache-dir',
    packages: '-p -m',
  },
  { calls: 'pyright, basedpyright', checks: ['types'], valued: '-p --project --pythonpath --level' },
  { calls: 'ty check, pyrefly check, pyre check, pytype', checks: ['types'] },
  { calls: 'cargo check, cargo c', checks: ['types', 'build'], operands: 'nothing', ...CARGO },
  {
    calls: 'phpstan, phpstan analyse, phpstan analyze, psalm',
    checks: ['types', 'lint'],
    valued: '-c -l --level --memory-limit',
  },
  { calls: 'srb tc, steep check, mix dialyzer', checks: ['types'] },
  { calls: 'dart analyze, flutter analyze', checks: ['types', 'lint'] },
];

const LINTERS: Tool[] = [
  {
    calls: 'eslint, eslint_d, xo, standard',
    checks: ['lint'],
    valued: '-c -f --ext --max-warnings --rule --ignore-pattern',
    fixes: '--fix',
    idle: '-v',
    quiet: true,
  },
  {
    calls: 'oxlint, next lint, ng lint, expo lint, vp lint, deno lint',
    checks: ['lint'],
    valued: '-c -D -A -W',
    fixes: '--fix',
  },
  { calls: 'biome check, biome ci, ultracite check', checks: ['lint', 'format'], fixes: '--write --fix --apply' },
  { calls: 'biome lint', checks: ['lint'], fixes: '--write --fix --apply' },
  {
    calls: 'stylelint, markdownlint, markdownlint-cli2, knip, publint',
    checks: ['lint'],
    valued: '-c',
    fixes: '--fix',
    quiet: true,
  },
  { calls: 'ruff format', checks: ['format'], checksWith: '--check --diff' },
  {
    calls: 'ruff, ruff check',
    checks: ['lint'],
    except: 'rule config linter clean version server',
    valued: '--select --ignore --extend-select --output-format --exclude',
    fixes: '--fix',
  },
  {
    calls: 'flake8, pyflakes, pycodestyle, pydocstyle',
    checks: ['lint'],
    valued: '--select --ignore --max-line-length --exclude',
    quiet: true,
  },
  { calls: 'pylint, bandit', checks: ['lint'], valued: '--rcfile --disable -d --enable -c' },
  {
    calls: 'cargo clippy',
    checks: ['lint'],
    mayInclude: ['types', 'build'],
    operands: 'nothing',
    ...CARGO,
    fixes: '--fix',
  },
  { calls: 'go vet', checks: ['lint'], mayInclude: ['types', 'build'], ...GO, quiet: true },
  {
    calls: 'golangci-lint run',
    checks: ['lint'],
    mayInclude: ['types', 'build'],
    valued: '-c -E -D --new-from-rev --build-tags',
    fixes: '--fix',
    quiet: true,
  },
  { calls: 'staticcheck, revive, golint, errcheck', checks: ['lint'], quiet: true },
  {
    calls: 'rubocop, standardrb',
    checks: ['lint'],
    mayInclude: ['format'],
    valued: '-c -f --only --except',
    fixes: '-a -A --autocorrect --autocorrect-all --fix',
  },
  {
    calls: 'phpcs, ktlint, detekt, clang-tidy, cppcheck, luacheck',
    checks: ['lint'],
    valued: '-p',
    fixes: '-F --fix',
    quiet: true,
  },
  { calls: 'swiftlint, swiftlint lint', checks: ['lint'], except: 'version rules', fixes: '--fix' },
  {
    calls: 'shellcheck, actionlint, hadolint, yamllint, tflint, buf lint, govulncheck, textlint, zizmor, statix check',
    checks: ['lint'],
    valued: '-e -s -S -f -c',
    quiet: true,
  },
  { calls: 'mix credo, helm lint, ansible-lint, sqlfluff lint, terraform validate, tofu validate', checks: ['lint'] },
  {
    calls: 'pre-commit run, prek run, lefthook run, lint-staged, trunk check',
    checks: ['lint'],
    mayInclude: ['format', 'types'],
    operands: 'nothing',
  },
];

const FORMATTERS: Tool[] = [
  {
    calls: 'prettier',
    needs: '--check -c --list-different -l --write -w',
    checks: ['format'],
    checksWith: '--check -c --list-different -l',
  },
  { calls: 'biome format', needs: '--write --fix', checks: ['format'], checksWith: '' },
  { calls: 'biome format, dprint check', checks: ['format'] },
  {
    calls: 'black, isort',
    checks: ['format'],
    valued: '-l --line-length --profile',
    checksWith: '--check --check-only -c --diff',
  },
  {
    calls: 'cargo fmt, rustfmt',
    checks: ['format'],
    ...CARGO,
    valued: '--edition --manifest-path',
    checksWith: '--check',
    passesOn: {},
    quiet: true,
  },
  { calls: 'gofmt, goimports, gofumpt, shfmt', needs: '-w', checks: ['format'], checksWith: '' },
  { calls: 'gofmt, goimports, gofumpt, shfmt', needs: '-l -d', checks: ['format'], quiet: true },
  {
    calls:
      'go fmt, golangci-lint fmt, dprint fmt, deno fmt, oxfmt, vp fmt, zig fmt, stylua, taplo fmt, forge fmt, nixfmt',
    checks: ['format'],
    checksWith: '--check --diff',
  },
  { calls: 'dotnet format', checks: ['format'], checksWith: '--verify-no-changes', quiet: true },
  { calls: 'mix format', checks: ['format'], checksWith: '--check-formatted', quiet: true },
  { calls: 'dart format', checks: ['format'], valued: '-o', checksWith: '--set-exit-if-changed' },
  { calls: 'terraform fmt, tofu fmt', checks: ['format'], checksWith: '-check --check', quiet: true },
  { calls: 'clang-format, yapf, autopep8', needs: '-i --in-place', checks: ['format'], checksWith: '' },
  {
    calls: 'swiftformat, pint, php-cs-fixer fix, phpcbf, scalafmt',
    checks: ['format'],
    checksWith: '--lint --test --check',
  },
];

const BUILDERS: Tool[] = [
  {
    calls:
      'cargo build, cargo b, cargo rustc, cross build, wasm-pack build, maturin build, cargo build-sbf, anchor build',
    checks: ['build'],
    mayInclude: ['types'],
    operands: 'nothing',
    ...CARGO,
  },
  { calls: 'go build', checks: ['build'], mayInclude: ['types'], ...GO, idle: '-n', quiet: true },
  {
    calls: 'dotnet build, dotnet publish, dotnet pack, dotnet msbuild, msbuild',
    checks: ['build'],
    mayInclude: ['types'],
    operands: 'nothing',
  },
  {
    calls:
      'swift build, zig build, mix compile, cabal build, stack build, dune build, gleam build, forge build, hardhat compile',
    checks: ['build'],
    mayInclude: ['types'],
    operands: 'nothing',
    idle: '--show-bin-path',
  },
  {
    calls: 'xcodebuild',
    checks: ['build'],
    mayInclude: ['types'],
    operands: 'nothing',
    ...XCODE,
    idle: '-list -version -showsdks -showBuildSettings -showdestinations -resolvePackageDependencies',
  },
  { calls: 'next build, ng build', checks: ['build'], mayInclude: ['types', 'lint'], operands: 'nothing' },
  {
    calls:
      'vite build, vp build, astro build, nuxt build, nuxi build, nest build, react-scripts build, remix build, react-router build, gatsby build, parcel build, rsbuild build, rspack build, expo export, tauri build, electron-vite build, storybook build, bun build, deno compile',
    checks: ['build'],
    operands: 'nothing',
  },
  {
    calls: 'webpack, rollup, rolldown, esbuild, tsup, tsdown, unbuild',
    checks: ['build'],
    operands: 'nothing',
    except: 'serve info',
  },
  {
    calls:
      'docusaurus build, vitepress build, mkdocs build, mdbook build, jekyll build, sphinx-build, zola build, eleventy, hugo, quarto render, latexmk, pdflatex, xelatex, typst compile',
    checks: ['build'],
    operands: 'nothing',
  },
  {
    calls: 'flutter build, dart compile, bazel build, bazelisk build, meson compile, nix build, pio run, idf.py build',
    checks: ['build'],
    operands: 'nothing',
  },
  {
    calls: 'docker build, docker buildx build, docker compose build, docker-compose build, podman build',
    checks: ['build'],
    operands: 'nothing',
    valued: '-f',
  },
  {
    calls: 'uv build, poetry build, hatch build, pyproject-build, pyinstaller, gem build',
    checks: ['build'],
    operands: 'nothing',
  },
  {
    calls: 'cmake',
    needs: '--build',
    checks: ['build'],
    mayInclude: ['types'],
    operands: 'nothing',
    packages: '--target -t',
  },
  {
    calls: 'gcc, g++, cc, c++, clang, clang++, rustc, javac, kotlinc, swiftc, nvcc, ghc',
    checks: ['build'],
    mayInclude: ['types'],
    valued: '-o -I -L -d -cp -classpath -x',
    idle: '-E -version -V -dumpversion',
    quiet: true,
  },
  { calls: 'py_compile, compileall', checks: ['build'], quiet: true },
  { calls: 'node, ruby, perl', needs: '--check -c', checks: ['build'], quiet: true },
  { calls: 'bash, sh, zsh, fish', needs: '-n', checks: ['build'], quiet: true },
  { calls: 'php', needs: '-l', checks: ['build'] },
];

export const STATIC_TOOLS: Tool[] = [...TYPE_CHECKERS, ...LINTERS, ...FORMATTERS, ...BUILDERS];
