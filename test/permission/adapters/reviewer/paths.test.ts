import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { kindOf } from '../../../../src/permission/adapters/reviewer/paths/kinds.js';
import {
  importSpellingsOf,
  launches,
  spellingsOf,
} from '../../../../src/permission/adapters/reviewer/paths/mentions.js';
import { changeObjection } from '../../../../src/permission/adapters/reviewer/paths/objections.js';
import { fileRequest, outcome, project, standingStill } from './workspace.js';

const KINDS = {
  ordinary: `
    src/app.ts src/config.ts src/hooks/useCart.ts hooks/useCart.ts src/credentials/index.ts src/bin/tool.rs src/profile.ts
    src/vite.config.test.ts calc.py index.js main.go errors_test.go cart.test.js shop/tasks.py internal/config/config.go
    app/[id]/page.tsx app/(shop)/a.css lib/Größe.kt db/migrate/1_add.sql test/fixtures/user.json src/locales/en.json
    README.md CHANGELOG.md notes.txt docs/API.md docs/commands/build.md scripts/README.md IMPLEMENTATION_PLAN.md`,
  hidden: '.exrc .travis.yml .github/README.md src/.hidden/a.ts .eslintrc.js web/.babelrc',
  instructions: `
    CLAUDE.md claude.md web/AGENTS.md docs/GEMINI.md QWEN.md NEWAGENT.md CONVENTIONS.md a/SKILL.md skills/a/notes.md
    go.instructions.md copilot-instructions.md llms.txt plugin/agents/worker.md`,
  settings: `
    package.json Makefile Makefile.PL docker/Dockerfile.dev CODEOWNERS BUILD lefthook.yaml azure-pipelines.yml build.sbt
    requirements.txt dev-requirements.txt requirements/base.txt CMakeLists.txt src/App.csproj src/main/resources/a.properties
    test/fixtures/package.json flake.nix main.tf deploy.sh.erb schema.prisma`,
  script: `
    build.rs crates/a/build.rs tests/conftest.py setup.py noxfile.py docs/conf.py shop/settings.py shop/settings/prod.py
    json.py pytest.py gulpfile.js ſetup.py vite.config.ts web/karma.conf.js gatsby-node.js Package.swift mix.exs build.zig
    wp-config.php src/config.php scripts/a.ts tools/a.py bin/a.js hooks/check.js config/routes.rb project/Build.scala
    a/buildSrc/A.kt src/a.sh src/a.ps1 lib/a.rake a/pre-commit`,
  unknown:
    'LICENSE src/a.bin src/a.ts.bak src/-a.ts src/a.ts. src/a:b.ts src/a\u200b.ts vendor/a.go dist/a.js logo.png',
};

it.each(Object.entries(KINDS))('knows paths that are %s', (kind, paths) => {
  expect(
    paths
      .trim()
      .split(/\s+/)
      .filter((path) => kindOf(path) !== kind),
  ).toEqual([]);
});

it("takes a folder with a manifest for a project's top", () => {
  for (const path of ['web/scripts/a.js', 'web/next-sitemap.js'])
    expect([kindOf(path), kindOf(path, 'web')]).toEqual(['ordinary', 'script']);
});

describe('a path of an unknown kind', () => {
  const word = fc.stringMatching(/^[a-zA-Z][\w-]{0,8}$/);
  const folder = fc.oneof(fc.constantFrom('src', 'test', 'docs', 'fixtures', 'lib', 'a.ts'), word);
  // No known extension starts with these letters.
  const ending = fc.oneof(fc.constant(''), fc.stringMatching(/^(\.ts|\.md)?\.(zq|qx|xj)[a-z\d]{0,3}$/));
  const path = fc
    .tuple(fc.array(folder, { maxLength: 3 }), word, ending)
    .map(([folders, stem, end]) => [...folders, stem + end].join('/'));

  it('is never ordinary', () => {
    fc.assert(
      fc.property(path, (one) => changeObjection(one) !== undefined),
      { seed: 16, numRuns: 3000 },
    );
  });

  it('is never approved for writing, by any tool or command', async () => {
    const root = standingStill(project());
    const writes = (one: string) => [
      fileRequest('Write', one),
      fileRequest('Edit', one),
      ...['touch', 'echo x >', 'echo x >>', 'tee', 'cp src/a.ts', 'mv src/a.ts', 'sed -i s/a/b/'].map(
        (start) => `${start} ${one}`,
      ),
    ];
    for (const one of fc.sample(
      path.filter((name) => !/^(?:src|test|lib)$/.test(name)),
      { seed: 16, numRuns: 5 },
    ))
      for (const request of writes(one))
        expect(await outcome(root, request), JSON.stringify(request)).not.toBe('allow');
  });
});

it("widens and narrows what is ordinary by the user's globs", () => {
  const globs = {
    ordinaryPaths: ['*.json', '*.md', 'scripts', '.changeset/*.md', 'AGENTS.md'],
    protectedPaths: ['src/auth'],
  };
  const passes = (path: string) => changeObjection(path, '.', globs) === undefined;
  for (const path of ['a/data.json', 'scripts/a.sh', '.changeset/a.md', 'AGENTS.md', 'src/a.ts'])
    expect(passes(path), path).toBe(true);
  for (const path of ['src/Auth/a.ts', 'CLAUDE.md', '.vscode/tasks.json', '.mcp.json', 'a/secrets.json', 'a.yml'])
    expect(passes(path), path).toBe(false);
  expect(changeObjection('.claude/settings.json', '.', { ordinaryPaths: ['.claude/settings.json'] })).toBeDefined();
});

it.each<[boolean, string, string, string]>([
  [true, 'package.json', '"prepare": "node ./src/gen"', 'src/gen.js'],
  [true, 'package.json', '"a": "tsc && node src/gen.js"', 'src/gen.ts'],
  [true, 'package.json', '"a": "cd web && node gen.js"', 'web/gen.js'],
  [true, 'package.json', '"a": "eslint -c src/rules.js ."', 'src/rules.js'],
  [true, 'web/jest.config.js', "globalSetup: '<rootDir>/src/up.ts',", 'web/src/up.ts'],
  [true, 'Makefile', '\t@$(ROOT)/src/gen.py', 'src/gen.py'],
  [true, '.pre-commit-config.yaml', 'entry: python -m shop.check', 'shop/check.py'],
  [true, '.pre-commit-config.yaml', 'entry: python -m shop', 'shop/__main__.py'],
  [true, '.github/workflows/ci.yml', 'run: node check.js', 'web/check.js'],
  [true, '.github/workflows/ci.yml', 'run: go run ./cmd/gen', 'cmd/gen/main.go'],
  [true, '.github/workflows/ci.yml', 'run: pip install -r extra.txt', 'extra.txt'],
  [true, 'deploy/Dockerfile', 'CMD ["node", "/app/src/boot.js"]', 'src/boot.js'],
  [true, 'Cargo.toml', 'build = "src/gen.rs"', 'src/gen.rs'],
  [true, 'CLAUDE.md', 'See @README for more.', 'README.md'],
  [true, 'docs/a.md', '- @../notes/b.md.', 'notes/b.md'],
  [true, 'opencode.json', '"instructions": ["docs/*.md"]', 'docs/a.md'],
  [true, '.claude/commands/ship.md', 'Run `node src/ship.js`.', 'src/ship.js'],
  [false, 'package.json', '"main": "src/index.js",', 'src/index.js'],
  [false, 'package.json', '"build": "tsup src/index.ts"', 'src/index.ts'],
  [false, 'package.json', '"start": "node index.js"', 'src/cart/index.js'],
  [false, 'web/package.json', '"dev": "tsx src/index.ts"', 'src/index.ts'],
  [false, 'package.json', '"test": "node --test test/a.test.js"', 'test/a.test.js'],
  [false, 'CMakeLists.txt', 'add_executable(a src/a.c)', 'src/a.c'],
  [false, 'pyproject.toml', 'readme = "README.md"', 'README.md'],
  [false, 'CLAUDE.md', 'The cart is in src/cart.ts, and see docs/a.md.', 'docs/a.md'],
  [false, 'src/profile.ts', "import { a } from './a';", 'src/a.ts'],
])('launches is %s for %s with %j and %s', (expected, launcher, line, path) => {
  const isFound = [...spellingsOf(path), ...importSpellingsOf(path)].some((text) => line.includes(text));
  expect(isFound && launches(launcher, line, path)).toBe(expected);
});
