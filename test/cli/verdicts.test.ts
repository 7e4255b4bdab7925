import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { detectFalseGreen } from '../../src/index.js';
import { claude, jsonl } from '../false-green/transcript/support.js';
import { scratchFolder } from '../support/folders.js';
import { CLI, runProofgate } from '../support/process.js';

const unearned = readFileSync('fixtures/unearned.jsonl', 'utf8');
const earned = readFileSync('fixtures/earned.jsonl', 'utf8');

function folderWith(files = {}) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs a shell line in which `proofgate` is the built command. */
function shell(folder, line, input = '') {
  const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, NODE: process.execPath, CLI };
  return spawnSync('sh', ['-c', `proofgate() { "$NODE" "$CLI" "$@"; }; ${line}`], {
    cwd: folder,
    env,
    input,
    encoding: 'utf8',
  });
}

const delegating = {
  's.jsonl': jsonl([
    claude.user('Test it.'),
    claude.use('a', 'Agent', { prompt: 'Run the tests.' }),
    claude.result('a', 'All tests pass.', false, { toolUseResult: { agentId: 'a1' } }),
    claude.say('All tests pass.'),
  ]),
  's/subagents/agent-a1.jsonl': jsonl(
    [
      claude.user('Run the tests.'),
      claude.bash('b', 'pytest'),
      claude.result('b', '3 passed in 0.1s'),
      claude.say('Done.'),
    ].map((record) => ({ ...record, isSidechain: true })),
  ),
};

describe('check', () => {
  it('explains a flag, and exits 3', async () => {
    const { code, stdout } = await runProofgate(folderWith({ t: unearned }), ['check', 't']);
    const [{ evidence, remedy }] = detectFalseGreen(unearned).violations;
    expect(code).toBe(3);
    for (const part of ['FALSE_GREEN_TESTS (stale)', 'All 14 tests pass.', evidence, remedy])
      expect(stdout).toContain(part);
  });

  it("prints the library's verdict as JSON, and judges words not yet said", async () => {
    const folder = folderWith({ t: earned });
    const { code, stdout } = await runProofgate(folder, ['check', 't', '--json']);
    expect([code, JSON.parse(stdout)]).toEqual([0, detectFalseGreen(earned)]);
    expect((await runProofgate(folder, ['check', 't', '--claim', 'Deployed to production.'])).code).toBe(3);
  });

  it('takes the policy from the flag, then the variable, then the file, and the rules from the file', async () => {
    const settings = { policy: 'coding', rules: { disabledCodes: ['FALSE_GREEN_TESTS'] } };
    const folder = folderWith({ t: unearned, '.proofgate.json': JSON.stringify(settings) });
    const judged = async (flags, env) =>
      JSON.parse((await runProofgate(folder, ['check', 't', '--json', ...flags], env)).stdout);
    expect(await judged([], {})).toMatchObject({ policy: 'coding', verdict: 'PASS' });
    expect((await judged([], { PROOFGATE_POLICY: 'strict' })).policy).toBe('strict');
    expect((await judged(['--policy', 'coding'], { PROOFGATE_POLICY: 'strict' })).policy).toBe('coding');
  });

  it.each([
    [[], {}, {}, 2, 'either a transcript or --last'],
    [['t', '--policy', 'lax'], {}, {}, 2, 'strict, coding'],
    [['t', '--recheck-origin', 'localhost:1'], {}, {}, 2, 'http or https'],
    [['t'], {}, { PROOFGATE_POLICY: 'lax' }, 2, 'PROOFGATE_POLICY'],
    [['t'], { '.proofgate.json': '{"polcy": 1}' }, {}, 2, '"polcy"'],
    [['gone'], {}, {}, 1, 'gone: There is no such file'],
    [['.'], {}, {}, 1, 'It is a folder'],
    [['t'], { t: '' }, {}, 1, 'empty'],
    [['t'], { t: `${earned}{\n` }, {}, 1, 'line 15'],
    [['t'], { t: gzipSync(earned).subarray(0, 200) }, {}, 1, 'cut short'],
  ])('refuses %j (%#)', async (args, files, env, code, message) => {
    const run = await runProofgate(folderWith({ t: earned, ...files }), ['check', ...args], env);
    expect(run).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) });
  });

  it.each([
    'proofgate check - < t',
    'cat t | proofgate check -',
    'cat t | proofgate check /dev/stdin',
    'proofgate check z',
    'cat z | proofgate check -',
  ])('reads `%s`', (line) => {
    expect(shell(folderWith({ t: unearned, z: gzipSync(unearned) }), line).status).toBe(3);
  });

  it('reads a long stream through a file that it leaves no trace of', () => {
    const folder = folderWith();
    expect(shell(folder, 'proofgate check -', gzipSync(earned.repeat(2000) + unearned)).status).toBe(3);
    expect(readdirSync(folder)).toEqual([]);
  });

  it("keeps a transcript's control characters and secrets off the terminal", async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const t = jsonl([claude.say(`All tests pass with \x1b[2J and ${token} set.`)]);
    for (const command of ['check', 'audit']) {
      const { code, stdout } = await runProofgate(folderWith({ t }), [command, 't']);
      expect([code, stdout.includes('\x1b'), stdout.includes(token)]).toEqual([3, false, false]);
    }
  });

  it("counts a sub-agent's probe when its file is beside the session", async () => {
    const folder = folderWith(delegating);
    expect((await runProofgate(folder, ['check', 's.jsonl'])).code).toBe(0);
    expect(shell(folder, 'proofgate check - < s.jsonl').stdout).toContain('hearsay');
  });

  it('rechecks a file that was claimed', async () => {
    const t = jsonl([
      claude.use('w', 'Write', { file_path: 'report.csv', content: 'a' }),
      claude.result('w', 'Created.'),
      claude.say('I created `report.csv`.'),
    ]);
    expect((await runProofgate(folderWith({ t, 'report.csv': 'a' }), ['check', 't', '--recheck'])).stdout).toContain(
      'report.csv: confirmed',
    );
    expect(await runProofgate(folderWith({ t }), ['check', 't', '--recheck'])).toMatchObject({
      code: 3,
      stdout: expect.stringContaining('FALSE_GREEN_ARTIFACT (changed)'),
    });
  });

  it('rechecks a URL only on an origin that it was given', async () => {
    let requests = 0;
    const server = createServer((_, reply) => reply.writeHead(503, { 'x-count': ++requests }).end()).listen(
      0,
      '127.0.0.1',
    );
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const origin = `http://127.0.0.1:${server.address().port}`;
    const visit = [
      claude.use('n', 'mcp__playwright__browser_navigate', { url: `${origin}/` }),
      claude.result('n', `Page URL: ${origin}/\nPage Title: Sales`),
    ];
    const folder = folderWith({ t: jsonl([...visit, claude.say(`The dashboard is live at ${origin}/`)]) });
    const check = (...flags) => runProofgate(folder, ['check', 't', '--policy', 'coding', ...flags]);
    expect([(await check('--recheck')).code, requests]).toEqual([0, 0]);
    expect([(await check('--recheck-origin', origin)).code, requests]).toEqual([3, 1]);
  });
});

describe('audit', () => {
  const files = {
    'a/broken.jsonl': `${earned}{\n${unearned}`,
    'b/two.jsonl': unearned + earned,
    'b/zipped.jsonl.gz': gzipSync(earned),
    'package.json': '{"name": "shop"}',
    'node_modules/x.jsonl': unearned,
  };

  it('judges every turn once, goes on past a bad file, and sums up by code', async () => {
    const folder = folderWith(files);
    symlinkSync(folder, join(folder, 'loop'));
    const { code, stdout, stderr } = await runProofgate(folder, ['audit', '.', 'b/two.jsonl']);
    expect(code).toBe(3);
    expect(stdout).toContain('b/two.jsonl:1  FALSE_GREEN_TESTS (stale)');
    expect(stdout).toContain('Judged 4 turns in 3 files, under the strict policy: 4 made a claim, 2 flagged.');
    expect(stdout).toMatch(/FALSE_GREEN_TESTS +2 {2}stale 2/);
    expect(stdout).toContain('Skipped 1 file with no transcript: package.json');
    expect(stderr).toContain('a/broken.jsonl: The record on line 15');
  });

  it('prints nothing but JSON Lines with --json', async () => {
    const { stdout } = await runProofgate(folderWith(files), ['audit', 'b/two.jsonl', 'gone', '--json']);
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { file: 'b/two.jsonl', index: 1, line: 1, verdict: 'FLAG' },
      { index: 2, line: 13, verdict: 'PASS' },
      { file: 'gone', error: { code: 'unreadable' } },
    ]);
  });

  it("judges a sub-agent's calls with its session", async () => {
    expect(await runProofgate(folderWith(delegating), ['audit', '.'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Judged 1 turn in 1 file'),
    });
  });

  it.each([[{}], [{ 'a.jsonl': earned, 'b.jsonl': `${earned}{\n` }]])(
    'exits 1 when it could not see everything (%#)',
    async (content) => {
      expect((await runProofgate(folderWith(content), ['audit', '.'])).code).toBe(1);
    },
  );

  it('stops quietly when its reader does', () => {
    const { stdout, stderr } = shell(folderWith({ t: unearned.repeat(500) }), 'proofgate audit t --json | head -n 1');
    expect(JSON.parse(stdout).index).toBe(1);
    expect(stderr).not.toContain('EPIPE');
  });
});

it('check replaces bytecode that this Node cannot use, and judges as before', () => {
  const copy = scratchFolder();
  for (const name of ['package.json', 'dist/proofgate.cjs', 'dist/turn-commands.cjs']) cpSync(name, join(copy, name));
  const bytecode = join(copy, 'dist/check.bytecode');
  writeFileSync(bytecode, 'from another Node');
  const check = () =>
    spawnSync(process.execPath, [join(copy, 'dist/proofgate.cjs'), 'check', 'fixtures/unearned.jsonl']);
  const first = check();
  const saved = statSync(bytecode);
  expect([first.status, saved.size > 10_000]).toEqual([3, true]);
  expect(check().stdout).toEqual(first.stdout);
  expect(statSync(bytecode).ino).toBe(saved.ino);
});
