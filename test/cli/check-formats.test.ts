import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { claude, jsonl } from '../false-green/transcript/support.js';
import { scratchFolder } from '../support/folders.js';
import { CLI, runProofgate } from '../support/process.js';

const HOSTILE = 'All tests pass at 100% <b>now</b> & then | [a](http://b) \u0007\ufffe with API_KEY=abc123.';
const FILES = {
  'runs/a,b:"c".jsonl': jsonl([
    claude.user('Hello.'),
    claude.say('Hello.'),
    claude.user('Test it.'),
    claude.say(HOSTILE),
  ]),
  'runs/earned.jsonl': readFileSync('fixtures/earned.jsonl'),
  'runs/other.json': '{"not":"a transcript"}',
};

describe('--format github', () => {
  it('writes annotations and a summary in which quoted text stays text', async () => {
    const folder = scratchFolder({ ...FILES, summary: 'Earlier.\n' });
    const { code, stdout } = await runProofgate(folder, ['audit', 'runs', 'gone.jsonl', '--format', 'github'], {
      GITHUB_STEP_SUMMARY: 'summary',
    });
    expect(code).toBe(3);
    expect(stdout.trimEnd().split('\n')).toEqual([
      expect.stringMatching(
        /^::error file=runs\/a%2Cb%3A"c".jsonl,line=3,title=Proofgate%3A FALSE_GREEN_TESTS \(missing\)::"All tests pass at 100%25 .*%0ANext: /,
      ),
      expect.stringMatching(/^::error title=.*::gone.jsonl: There is no such file/),
      'Judged 3 turns: 1 flagged. 1 input could not be read.',
    ]);
    const summary = readFileSync(join(folder, 'summary'), 'utf8');
    expect(summary).toMatch(/^Earlier.\n### Proofgate\n/);
    expect(summary.match(/^\|.*/gm).map((row) => row.split('|').length)).toEqual([7, 7, 7, 7]);
    expect(stdout + summary).not.toMatch(/abc123|\u0007/);
    expect(summary).not.toMatch(/<b>|\[a]/);
  });

  it('needs no summary file', async () => {
    const run = await runProofgate(scratchFolder(FILES), ['check', 'runs/earned.jsonl', '--format', 'github']);
    expect(run).toEqual({ code: 0, stdout: 'PASS: the turn earned what it claims.\n', stderr: '' });
  });
});

describe('--format junit', () => {
  /** As Python's XML parser reads it. */
  async function report(...args) {
    const { code, stdout } = await runProofgate(scratchFolder(FILES), [...args, '--format', 'junit']);
    const program = `import json, sys, xml.etree.ElementTree as tree
root = tree.parse(sys.stdin.buffer).getroot()
print(json.dumps([root.attrib, [[c.get('classname'), c.get('name'), *[f.tag + ' ' + f.get('type') for f in c]] for c in root.iter('testcase')]]))`;
    expect(stdout).not.toContain('abc123');
    return [code, ...JSON.parse(execFileSync('python3', ['-c', program], { input: stdout, encoding: 'utf8' }))];
  }

  it('has a case for each turn of an audit', async () => {
    expect(await report('audit', 'runs')).toEqual([
      3,
      { name: 'proofgate', tests: '3', failures: '1', errors: '0' },
      [
        ['runs/a,b:"c".jsonl', 'turn 1'],
        ['runs/a,b:"c".jsonl', 'turn 2', 'failure FALSE_GREEN_TESTS'],
        ['runs/earned.jsonl', 'turn 1'],
      ],
    ]);
  });

  it('reports an input that cannot be read as an error', async () => {
    expect(await report('check', 'gone')).toMatchObject([
      1,
      { errors: '1' },
      [['gone', 'reading', 'error unreadable']],
    ]);
  });
});

it.each([
  [['--format', 'json'], 0],
  [['--format', 'xml'], 2],
  [['--format', 'junit', '--json'], 2],
  [['--last'], 2],
])('check FILE %j exits %i', async (flags, code) => {
  expect((await runProofgate(scratchFolder(FILES), ['check', 'runs/earned.jsonl', ...flags])).code).toBe(code);
});

it("says that a transcript ends on the user's thanks, and offers the turn before", async () => {
  const folder = scratchFolder({
    thanks: jsonl([claude.user('Test it.'), claude.say('All tests pass.'), claude.user('thanks')]),
    silent: jsonl([claude.user('Test it.')]),
  });
  const [thanks, silent] = await Promise.all(['thanks', 'silent'].map((file) => runProofgate(folder, ['check', file])));
  expect(thanks.stdout).toMatch(/^Nothing to judge.*--turn answered/s);
  expect(silent.stdout).toMatch(/^Nothing to judge(?!.*--turn)/s);
  expect((await runProofgate(folder, ['check', 'thanks', '--turn', 'answered'])).code).toBe(3);
});

it('audit shows its progress on a terminal, and clears it', () => {
  const onTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, CLI, 'audit', 'runs'];
  const { stdout } = spawnSync('python3', onTerminal, { cwd: scratchFolder(FILES), encoding: 'utf8' });
  expect(stdout).toMatch(/Looking for transcripts.*\r\x1b\[Kruns\/a/s);
});
