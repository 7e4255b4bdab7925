// What only a host's own records can tell: its sub-agents' work, what a script really ran, and what a command changed.
import { describe, expect, test } from 'vitest';
import { claude, codex, marker, sandbox, say, shell, tool, write } from './harness.js';

const TEST = shell('npm test');
const CLAIM = say('All tests pass.');
const BROKEN = 'export const total = (a, b) => a - b;\n';
const EDIT = write('src/cart.js', 'export const total = (a, b) => b + a;\n');
const BREAK = shell(`echo '${BROKEN.trim()}' > src/cart.js`);
const CHILD = `Have a look. ${marker('child')}`;

/** The hooks' snapshots would see the same changes. Outside git there are none, so the transcript has to do. */
async function withoutGit(host, files = {}) {
  const box = await sandbox(host, { files });
  await box.start('rm', ['-r', '.git']).ended;
  return box;
}

const collaboration = (name, input) => tool(name, input, { namespace: 'collaboration' });
const HAND_OVERS = [
  {
    name: "Claude Code's forked skill",
    host: claude,
    files: { '.claude/skills/look/SKILL.md': `---\nname: look\ndescription: Looks.\ncontext: fork\n---\n${CHILD}\n` },
    steps: [tool('Skill', { skill: 'look' })],
  },
  {
    name: "Claude Code's workflow",
    host: claude,
    steps: [
      tool('Workflow', {
        script: `export const meta = { name: 'look', description: 'Looks.' }\nawait agent('${CHILD}')`,
      }),
      shell(
        'until grep -qs \'"type":"result"\' ~/.claude/projects/*/*/subagents/workflows/*/journal.jsonl; do sleep 0.1; done',
      ),
    ],
  },
  {
    name: "Codex's spawn_agent",
    host: codex,
    steps: [collaboration('spawn_agent', { task_name: 'look', message: CHILD }), collaboration('wait_agent', {})],
  },
];

describe.for(HAND_OVERS)('$name', ({ host, files, steps }) => {
  test("a child's edit makes the parent's test run stale", async () => {
    const box = await withoutGit(host, files);
    const turn = await box.run({ main: [TEST, ...steps, CLAIM], child: [BREAK, say('I had a look.')] });
    expect(box.read('src/cart.js')).toBe(BROKEN);
    expect(turn.blocks[0]).toContain('cart.js');
  });

  test("a child's test run earns the parent's claim", async () => {
    const box = await withoutGit(host, files);
    const turn = await box.run({ main: [EDIT, ...steps, CLAIM], child: [TEST, say('I had a look.')] });
    expect(turn.heard('child')).toContain('pass 1');
    expect(turn.blocks).toEqual([]);
  });

  test('a child whose transcript is gone has changed the code', async () => {
    const box = await withoutGit(host, files);
    const lose = async () => {
      const found = `find ~ -name 'agent-*.jsonl'; grep -rl '"thread_source":"subagent"' ~/.codex/sessions`;
      await box.start('sh', ['-c', `{ ${found}; } | xargs rm`]).ended;
    };
    const turn = await box.run({ main: [TEST, ...steps, lose, CLAIM], child: [shell('ls'), say('I had a look.')] });
    expect(turn.blocks[0]).toContain('sub-agent');
  });
});

describe("Codex's code mode", () => {
  const run = (command) => `await tools.exec_command({ cmd: ${JSON.stringify(command)}, yield_time_ms: 30000 })`;
  const exec = (script) => tool('exec', `// @exec: {"yield_time_ms": 120000}\n${script}`);
  const swap = "sed -i 's/a + b/b + a/' src/cart.js";

  test.for([
    [
      'a test that is defined first and called last',
      `async function check() { ${run('npm test')} }\n${run(swap)}; await check();`,
      false,
    ],
    [
      'an edit that is defined first and called last',
      `async function edit() { ${run(swap)} }\n${run('npm test')}; await edit();`,
      true,
    ],
    ['an edit in a branch that is not taken', `${run('npm test')}; if (Date.now() < 0) ${run(swap)};`, false],
    [
      'a test in a branch that is not taken',
      `${run(swap)}; if (Date.now() < 0) ${run('npm test')}; text('# pass 1\\n# fail 0');`,
      true,
    ],
  ] as const)('%s', async ([, script, isBlocked]) => {
    const box = await withoutGit(codex);
    expect((await box.run([exec(script), CLAIM])).blocks.length > 0).toBe(isBlocked);
  });
});

describe("Claude Code's records of a command", () => {
  const loud = "import { test } from 'node:test';\ntest('is loud', () => console.log('line\\n'.repeat(9000)));\n";

  test('a script that rewrites a source file makes the test run stale', async () => {
    const files = { 'bump.cjs': `require('fs').writeFileSync('src/cart.js', ${JSON.stringify(BROKEN)});\n` };
    const box = await sandbox(claude, { files, init: false });
    await box.run([TEST, shell('node bump.cjs'), CLAIM]);
    await box.start('sh', ['-c', 'cp ~/.claude/projects/*/*.jsonl ../session.jsonl']).ended;
    const { code, stdout } = await box.cli(['check', '../session.jsonl', '--policy', 'coding']);
    expect([code, stdout]).toEqual([3, expect.stringContaining('src/cart.js')]);
  });

  test('the summary of a long run is read from the file that holds the output', async () => {
    const box = await withoutGit(claude, { 'test/a-loud.test.js': loud });
    const turn = await box.run([EDIT, shell('npm test 2>&1 | cat'), CLAIM]);
    expect(turn.heard()).toContain('<persisted-output>');
    expect(turn.blocks).toEqual([]);
  });

  test('and so is a failure there', async () => {
    const box = await withoutGit(claude, { 'test/a-loud.test.js': loud });
    const turn = await box.run([BREAK, shell('npm test 2>&1 | cat'), CLAIM]);
    expect(turn.blocks[0]).toContain('failed');
  });
});
