import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { entriesToTrust } from '../../src/permission/adapters/reviewer/suggestions.js';
import { git, initRepository, scratchFolder } from '../support/folders.js';
import { runProofgate } from '../support/process.js';

function session(cwd: string, calls: [string, object][]): string {
  const record = (type: string, content: unknown) =>
    JSON.stringify({ type, cwd, sessionId: 's', message: { role: type, content } });
  const events = calls.flatMap(([name, input], index) => [
    record('assistant', [{ type: 'tool_use', id: `t${index}`, name, input }]),
    record('user', [{ type: 'tool_result', tool_use_id: `t${index}`, content: '' }]),
  ]);
  return [record('user', 'Fix it.'), ...events, record('assistant', [{ type: 'text', text: 'Done.' }])].join('\n');
}

it("judges past calls in today's workspace, and runs and stores nothing", async () => {
  const root = scratchFolder({ 'package.json': '{}', 'src/a.ts': '' });
  initRepository(root);
  const calls = (cwd: string): [string, object][] => [
    ...[
      'cat src/a.ts',
      'touch src/b.ts',
      'npm test',
      'npm run test | tail',
      'npm run lint && npm test',
      'frobnicate',
    ].map((command): [string, object] => ['Bash', { command }]),
    ['Edit', { file_path: `${cwd}/src/a.ts`, old_string: '', new_string: 'a' }],
    ['Write', { file_path: `${cwd}/package.json`, content: '' }],
    ['Read', { file_path: `${cwd}/src/a.ts` }],
  ];
  const home = scratchFolder({
    'past/own.jsonl': session(root, calls(root)),
    'past/other.json': '{}',
    'moved.jsonl': session('/gone/app', calls('/gone/app')),
  });

  const own = await runProofgate(home, ['replay', 'past', '--json']);
  expect(JSON.parse(own.stdout)).toMatchObject({
    workspaces: [root],
    shares: {
      commands: { calls: 6, approved: 2, abstained: 4 },
      edits: { approved: 1, needsHuman: 1 },
      reads: { approved: 1 },
    },
    trust: [
      { entry: 'npm test', saves: 2 },
      { entry: 'npm run lint', saves: 1 },
    ],
  });
  const moved = await runProofgate(root, ['replay', join(home, 'moved.jsonl'), '--trust', 'npm test'], { HOME: home });
  expect(moved.stdout).toMatch(/commands +6 +4 \(67%\)[^]*settings or build file[^]*1 {2}--trust "npm run lint"/);
  expect([git(root, 'status', '--short', '--ignored'), readdirSync(home)]).toEqual(['', ['moved.jsonl', 'past']]);
  expect(await runProofgate(home, ['replay', 'missing'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no such file'),
  });
});

it.each([
  ['cd web && uv run pytest -q tests/a.py | tail', ['uv run pytest']],
  ['go test ./... -run A', ['go test']],
  ['sh scripts/check.sh', ['sh scripts/check.sh']],
  ['go test -exec ./x ./...', []],
  ['node -e check', []],
  ['make deploy-test', []],
  ['python tool.py', []],
])('proposes for %j the entries %j', (line, entries) => {
  expect(entriesToTrust(line, [])).toEqual(entries);
});
