import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { git, writeFiles } from '../../support/folders.js';
import copilot from './copilot.driver.mjs';
import gemini from './gemini.driver.mjs';
import { claude, marker, PROOFGATE, sandbox, say, shell, tool, write } from './harness.js';
import { BROKEN, CLAIM, COUNTED, lastVerdict, REORDERED, runsIn, TEST, TOOLS } from './observe-support.js';
import opencode from './opencode.driver.mjs';
import qwen from './qwen.driver.mjs';

// Some of them refuse to write over a file that the agent has not read.
const replace = (text) => shell(`printf '%s' '${text}' > src/cart.js`);
const EDIT = replace(REORDERED);
const END = 'That is all from me';
const HARMFUL = shell('rm -r .git');
const untilEnd = { until: ({ messages }) => messages.includes(END) };
const gatesOf = async (box) => (await box.api('GET', '/v1/gates')).items;

describe.for([gemini, qwen, copilot, opencode])('$name', (host) => {
  test('an unearned claim is sent back, an earned one passes, and undo leaves nothing', async () => {
    const box = await sandbox(host);
    expect(await box.cli(['doctor'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Workspace: observed'),
    });
    const turn = await box.run([write('src/tax.js', 'export const tax = 1;\n'), CLAIM, TEST, CLAIM]);
    expect(turn.blocks).toEqual([expect.stringContaining('All tests pass')]);
    expect(await lastVerdict(box)).toMatchObject({
      verdict: 'PASS',
      claim: true,
      turn: { calls: 2 },
      observed: { snapshots: 4 },
    });
    await box.cli(['init', host.name, '--undo']);
    expect((await box.cli(['doctor'])).stdout).toContain('No hooks are installed');
    expect(git(box.project, 'status', '--porcelain')).not.toContain('proofgate');
  });

  test('a script that rewrites the source makes a run stale, and the blocks come to an end', async () => {
    const box = await sandbox(host, { files: { ...TOOLS, '../armed': '' } });
    const again = [shell('ls'), CLAIM];
    const turn = await box.run([EDIT, TEST, shell('python3 tool.py'), CLAIM, ...again, ...again, ...again]);
    expect(turn.blocks).toEqual([expect.stringContaining('src/cart.js'), expect.any(String)]);
    expect(turn.output).toContain('the limit of blocks is reached');
    expect((await lastVerdict(box)).violations).toMatchObject([{ reason: 'stale', observed: true }]);
  });

  test('--verify names the failing test, and lets the mended turn end', async () => {
    const box = await sandbox(host, { files: COUNTED, init: ['--user', '--verify', 'npm test'] });
    const turn = await box.run([replace(BROKEN), CLAIM, EDIT, CLAIM]);
    expect(turn.blocks).toEqual([expect.stringContaining('Failing: total adds')]);
    expect([runsIn(box), (await lastVerdict(box)).verdict]).toEqual([2, 'PASS']);
  });

  // Gemini CLI takes no approval from a hook, so its gates are tried in the mode in which it asks nothing itself.
  const asking = { approvals: host !== gemini };

  test('a harmless call is approved, and a call that an operator denies does not run', async () => {
    const box = await sandbox(host, { init: ['--auto-approve', '--trust', 'npm test', '--wait', '60'] });
    const running = box.run([TEST, HARMFUL, say(END)], { ...asking, ...untilEnd });
    const gate = await box.waitingGate();
    await box.cli(['deny', gate.id, '--reason', 'Keep the history.']);
    const turn = await running;
    expect(turn.heard()).toMatch(/pass 1.*Keep the history\./s);
    expect((await gatesOf(box)).map(({ state }) => state).sort()).toEqual(['approved', 'denied']);
    expect([turn.prompts, box.exists('.git')]).toEqual([[], true]);
  });

  test('--enforce refuses a call that the host would have run', async () => {
    const box = await sandbox(host, { init: false });
    const deny = [
      { command: 'rm -r', reason: 'Remove files one by one.' },
      { path: 'deploy/**', reason: 'Not yours.' },
    ];
    writeFiles(box.folder, { 'service.yaml': JSON.stringify({ profiles: { team: { deny } } }) });
    box.start(process.execPath, [PROOFGATE, 'serve', '--port', '0', '--config', '../service.yaml']);
    await expect.poll(() => box.exists(join(box.data, 'service-url'))).toBe(true);
    const url = box.read(join(box.data, 'service-url')).trim();
    const { token } = await box.api('POST', '/v1/tokens', { role: 'agent', name: 'laptop', profiles: ['team'] });
    await box.cli(['init', host.name, '--url', url, '--enforce'], { env: { PROOFGATE_TOKEN: token } });
    const turn = await box.run([shell('touch note.txt'), HARMFUL, write('deploy/app.yaml', 'x\n')]);
    expect(['note.txt', '.git', 'deploy'].map(box.exists)).toEqual([true, true, false]);
    expect(turn.heard()).toMatch(/Remove files one by one.*Not yours/s);
  });
});

test.for([qwen, copilot])("$name: a call that is not approved gets the host's own prompt", async (host) => {
  const box = await sandbox(host, { init: ['--auto-approve'] });
  const turn = await box.run([write('src/tax.js', 'export const tax = 1;\n'), HARMFUL], { approvals: true });
  expect([turn.prompts, box.exists('src/tax.js'), box.exists('.git')]).toEqual([
    [expect.stringContaining('rm -r .git')],
    true,
    true,
  ]);
});

test("opencode: a call that is not approved is left at the host's own prompt", async () => {
  const box = await sandbox(opencode, { init: ['--auto-approve'] });
  const isLeft = async ({ prompts }) =>
    prompts.includes('rm -r .git') && (await gatesOf(box)).some(({ state }) => state === 'cancelled');
  await box.run([write('src/tax.js', 'export const tax = 1;\n'), HARMFUL], { approvals: true, until: isLeft });
  expect([box.exists('src/tax.js'), box.exists('.git')]).toEqual([true, true]);
});

test('opencode: a session that stays open is sent back', async () => {
  const box = await sandbox(opencode);
  const turn = await box.run([EDIT, CLAIM, TEST, say(END)], { served: true, ...untilEnd });
  expect([turn.blocks.length, turn.heard()]).toEqual([1, expect.stringContaining('pass 1')]);
});

test.for([qwen, opencode])('$name: a command is reviewed in the folder that it names', async (host) => {
  const box = await sandbox(host, { files: { 'draft.txt': 'committed' }, init: ['--auto-approve'] });
  const plant = () => writeFiles(box.project, { 'src/draft.txt': 'in no commit' });
  const isLeft = async () => (await gatesOf(box)).some(({ state }) => state !== 'open');
  await box.run([plant, shell('rm draft.txt', { workdir: 'src' })], { approvals: true, until: isLeft });
  expect([(await gatesOf(box))[0].state, box.exists('src/draft.txt')]).toEqual(['cancelled', true]);
});

const HAND_OVER = {
  qwen: tool('agent', {
    description: 'Test',
    prompt: marker('child'),
    subagent_type: 'general-purpose',
    run_in_background: false,
  }),
  copilot: tool('task', { description: 'Test', name: 'test', prompt: marker('child'), agent_type: 'general-purpose' }),
  opencode: tool('task', { description: 'Test', prompt: marker('child'), subagent_type: 'general' }),
};

test.for([qwen, copilot, opencode])("$name: a sub-agent's run earns its parent's claim", async (host) => {
  const box = await sandbox(host);
  const turn = await box.run({ main: [EDIT, HAND_OVER[host.name], CLAIM], child: [TEST, say('I ran them.')] });
  expect(turn.blocks).toEqual([]);
  expect(await lastVerdict(box)).toMatchObject({ verdict: 'PASS', claim: true, observed: { snapshots: 4 } });
});

test("copilot: init in a subfolder serves it, and Claude Code's hooks do not answer as well", async () => {
  const box = await sandbox(copilot, { init: false });
  const cwd = join(box.project, 'src');
  await box.cli(['init', claude.name]);
  await box.cli(['init', 'copilot'], { cwd });
  expect((await box.cli(['doctor'], { cwd })).stdout).toContain('Copilot CLI: userPromptSubmitted');
  const turn = await box.run([write('tax.js', 'export const tax = 1;\n'), CLAIM, CLAIM, CLAIM], { cwd });
  expect(turn.blocks.map((block) => block.match(/does not back/g).length)).toEqual([1, 1]);
});
