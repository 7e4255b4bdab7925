export interface Manifests {
  tools: string;
  /** One of these defines the command, and must be in its folder or above it. */
  defining: string;
  /** These change what it does, where they exist. `*` is the only wildcard, and a name can be a folder's. */
  others?: string;
}

const PYTHON = 'pyproject.toml setup.cfg setup.py tox.ini pytest.ini .pytest.ini conftest.py noxfile.py uv.toml';

export const MANIFESTS: readonly Manifests[] = [
  {
    tools: 'npm npx pnpm pnpx yarn bun bunx turbo nx',
    defining: 'package.json',
    others:
      '.npmrc .yarnrc .yarnrc.yml .pnpmfile.* pnpm-workspace.yaml package.yaml package.json5 bunfig.toml turbo.json nx.json project.json',
  },
  { tools: 'deno', defining: 'deno.json deno.jsonc package.json' },
  { tools: 'make gmake', defining: 'Makefile makefile GNUmakefile', others: '*.mk *.make Makefile.*' },
  { tools: 'just', defining: 'justfile Justfile JUSTFILE .justfile', others: '*.just' },
  { tools: 'task', defining: 'Taskfile.* taskfile.*' },
  {
    tools: 'mise',
    defining: 'mise.toml .mise.toml .mise mise .config',
    others: 'mise.*.toml .mise.*.toml mise-tasks .mise-tasks .tool-versions',
  },
  { tools: 'cargo', defining: 'Cargo.toml', others: '.cargo build.rs rust-toolchain rust-toolchain.toml' },
  { tools: 'go', defining: 'go.mod go.work' },
  { tools: 'golangci-lint', defining: 'go.mod go.work', others: '.golangci.*' },
  { tools: 'uv poetry pdm hatch tox nox', defining: PYTHON },
  { tools: 'pytest python python3 ruff mypy', defining: '', others: PYTHON },
  { tools: 'bundle rake rspec', defining: 'Gemfile Rakefile', others: '.rspec .bundle *.gemspec *.rake' },
  { tools: 'composer', defining: 'composer.json' },
  { tools: 'mvn mvnw', defining: 'pom.xml', others: '.mvn' },
  { tools: 'gradle gradlew', defining: '*.gradle *.gradle.kts', others: 'gradle.properties gradle' },
  { tools: 'dotnet', defining: '*.sln *.slnx *.csproj *.fsproj', others: '*.props *.targets global.json' },
  { tools: 'mix', defining: 'mix.exs' },
  { tools: 'swift', defining: 'Package.swift' },
  { tools: 'docker', defining: '', others: 'compose.* docker-compose.* Dockerfile' },
];

/** For a tool that is not listed, whose settings could be in any of these. */
export const ANY_MANIFEST: Manifests = {
  tools: '',
  defining: '',
  others: 'package.json pyproject.toml Cargo.toml go.mod Gemfile',
};
