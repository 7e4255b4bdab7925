export interface Manifests {
  tools: string;
  /** One of these defines the command, and must be in its folder or above it. */
  defining: string;
  /** These change what it does, where they exist. `*` is the only wildcard, and a name can be a folder's. */
  others?: string;
  /**
   * What else its manifest may start: the project's `scripts`, or `anything`, other tools included. No such file may
   * have changed. A tool that is not listed here may run anything.
   */
  runs?: 'scripts' | 'anything';
}

const PYTHON =
  'pyproject.toml setup.cfg setup.py tox.ini pytest.ini .pytest.ini pytest.toml conftest.py noxfile.py uv.toml';

export const MANIFESTS: readonly Manifests[] = [
  {
    tools: 'npm npx pnpm pnpx yarn bun bunx turbo nx vitest jest mocha eslint prettier tsc biome playwright',
    defining: 'package.json',
    others:
      '.npmrc .yarnrc .yarnrc.yml .pnpmfile.* pnpm-workspace.yaml package.yaml package.json5 bunfig.toml turbo.json nx.json ' +
      'project.json .mocharc* .babelrc* .eslintrc* .prettierrc* .nycrc* .swcrc jest.config.* vite*.config.*',
    runs: 'scripts',
  },
  { tools: 'deno', defining: 'deno.json deno.jsonc package.json', runs: 'scripts' },
  {
    tools: 'make gmake',
    defining: 'Makefile makefile GNUmakefile',
    others: '*.mk *.make Makefile.*',
    runs: 'anything',
  },
  { tools: 'just', defining: 'justfile Justfile JUSTFILE .justfile', others: '*.just', runs: 'anything' },
  { tools: 'task', defining: 'Taskfile.* taskfile.*', runs: 'anything' },
  {
    tools: 'mise',
    defining: 'mise.toml .mise.toml .mise mise .config',
    others: 'mise.*.toml .mise.*.toml mise-tasks .mise-tasks .tool-versions',
    runs: 'anything',
  },
  { tools: 'cargo', defining: 'Cargo.toml', others: '.cargo build.rs rust-toolchain rust-toolchain.toml' },
  { tools: 'go', defining: 'go.mod go.work', others: 'go.work' },
  { tools: 'golangci-lint', defining: 'go.mod go.work', others: '.golangci.* .custom-gcl.*' },
  { tools: 'uv poetry pdm hatch tox nox', defining: PYTHON, others: 'uv.lock poetry.toml hatch.toml', runs: 'scripts' },
  {
    tools: 'pytest ruff mypy',
    defining: '',
    others: `${PYTHON} mypy.ini .mypy.ini .coveragerc sitecustomize.py`,
    runs: 'scripts',
  },
  { tools: 'python python3', defining: '', others: PYTHON, runs: 'anything' },
  {
    tools: 'bundle rake rspec',
    defining: 'Gemfile Rakefile',
    others: '.rspec .rspec-local .bundle *.gemspec *.rake',
    runs: 'scripts',
  },
  { tools: 'composer phpunit', defining: 'composer.json', others: 'phpunit.xml*', runs: 'scripts' },
  { tools: 'mvn mvnw', defining: 'pom.xml', others: '.mvn', runs: 'scripts' },
  { tools: 'gradle gradlew', defining: '*.gradle *.gradle.kts', others: 'gradle.properties gradle', runs: 'scripts' },
  { tools: 'sbt', defining: '*.sbt', others: '.sbtopts .jvmopts', runs: 'anything' },
  {
    tools: 'dotnet',
    defining: '*.sln *.slnx *.csproj *.fsproj',
    others: '*.props *.targets *.rsp *.runsettings global.json nuget.config NuGet.Config',
    runs: 'scripts',
  },
  { tools: 'mix', defining: 'mix.exs', runs: 'scripts' },
  { tools: 'swift', defining: 'Package.swift', others: 'Package@*.swift Plugins' },
  { tools: 'docker', defining: '', others: 'compose.* docker-compose.* Dockerfile', runs: 'anything' },
];

/** The likeliest manifests of a tool that is not listed. The reviewer assumes more: that any file could be one. */
export const ANY_MANIFEST: Manifests = {
  tools: '',
  defining: '',
  others: 'package.json pyproject.toml Cargo.toml go.mod Gemfile',
};

/** No command of a project is defined by one of these: output, pictures, and what only agents, editors and CI read. */
export const IDLE_FILE =
  /\.(?:log|out|png|jpe?g|gif|webp|ico|pdf|csv|tsv|jsonl|snap|golden|bak|orig|patch|diff)$|(?:^|\/)(?:\.(?:claude|codex|cursor|gemini|qwen|vscode|idea|github\/workflows|changeset)\/|(?:\.proofgate\.json|\.gitignore|\.DS_Store|LICENSE)$)/;
