import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../support/folders.js';
import { BOTH, claude, codex, marker, sandbox, shell, tool, write } from './harness.js';

const WAITING = ['--auto-approve', '--wait', '120'];
const approvals = true;
const SLOW = shell('chmod +x package.json && sleep 100');
const inSubagent = tool('Agent', { description: 'Help', prompt: marker('child'), run_in_background: false });

test.for([
  { name: 'Yes to a long command', script: { main: [SLOW] }, isYes: true },
  { name: 'Yes to a write', script: { main: [write('Makefile', 'all:\n')] }, isYes: true },
  {
    name: "Yes to a sub-agent's command",
    script: { main: [inSubagent], child: [shell('chmod +x package.json')] },
    isYes: true,
  },
  { name: 'No', script: { main: [SLOW] }, isYes: false },
])("$name at Claude Code's own prompt closes the gate, and is recorded", async ({ script, isYes }) => {
  const box = await sandbox(claude, { init: WAITING });
  let id = '';
  await box.run(script, {
    terminal: true,
    // A sub-agent in the background shows no prompt while the hook waits.
    env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' },
    async answer() {
      ({ id } = await box.waitingGate());
      return isYes;
    },
    afterAnswer: () =>
      expect
        .poll(() => box.api('GET', `/v1/gates/${id}`), { timeout: 20_000 })
        .toMatchObject({ state: 'cancelled', hostAnswer: isYes ? 'allowed' : 'refused' }),
  });
  expect((await box.cli(['deny', id])).code).toBe(1);
});

describe.for(BOTH)('$name', (host) => {
  test('an approval of a file that changed while it waited is not used', async () => {
    const box = await sandbox(host, { init: WAITING, files: { '.gitlab-ci.yml': 'all:\n' } });
    const turn = box.run([write('.gitlab-ci.yml', 'agent:\n')], { approvals, sandbox: 'read-only' });
    const { id } = await box.waitingGate();
    writeFiles(box.project, { '.gitlab-ci.yml': 'all:\nmine:\n' });
    await box.cli(['approve', id]);
    expect((await turn).prompts).toHaveLength(1);
    expect(box.read('.gitlab-ci.yml')).toBe('all:\nmine:\n');
  });

  test('twenty calls that need a human do not stop a harmless one from being approved', async () => {
    const box = await sandbox(host, { init: ['--auto-approve'] });
    writeFiles(box.project, { 'draft.txt': 'uncommitted\n' });
    const risky = Array.from({ length: 21 }, () => shell('rm draft.txt', { ask: true }));
    await box.run([...risky, shell('rm src/cart.js', { ask: true })], { approvals });
    expect(box.exists('src/cart.js')).toBe(false);
  });

  test("our session ends with the host's", async () => {
    const box = await sandbox(host, { init: ['--auto-approve'] });
    await box.run([shell('rm src/cart.js', { ask: true })], { approvals });
    const { items } = await box.api('GET', `/v1/sessions?label=host%3D${host.name}`);
    expect(items).toMatchObject([{ state: 'ended', project: 'shop' }]);
  });
});

test('a stored rule holds when Claude Code rewords its description', async () => {
  const box = await sandbox(claude, { init: WAITING });
  const call = (description: string) => tool('Bash', { command: 'chmod +x package.json', description });
  const turn = box.run([call('Make it run'), call('Set the mode')], { approvals });
  await box.cli(['approve', (await box.waitingGate()).id, '--always']);
  await expect
    .poll(async () => (await box.api('GET', '/v1/gates')).items)
    .toMatchObject([{ resolution: { source: 'rule' } }, {}]);
  expect((await turn).prompts).toEqual([]);
});

test("Codex's calls that start together share one session", async () => {
  const box = await sandbox(codex, { init: ['--auto-approve'] });
  const calls = ['ls', 'ls src', 'ls test', 'pwd'].map(
    (cmd) => `tools.exec_command({ cmd: "${cmd}", sandbox_permissions: "require_escalated", justification: "Look" })`,
  );
  await box.run([tool('exec', `await Promise.all([${calls.join(', ')}]);`)], { approvals });
  const { items } = await box.api('GET', '/v1/gates');
  expect([items.length, new Set(items.map((gate: any) => gate.sessionId)).size]).toEqual([4, 1]);
});
