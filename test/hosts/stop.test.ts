import { execFileSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judgeTurn } from '../../src/false-green/verdict/index.js';
import { claudeCode as host } from '../../src/hosts/claude-code/index.js';
import { countsInFolder, countsInMemory } from '../../src/hosts/core/block-counts.js';
import type { StopEvent } from '../../src/hosts/core/host.js';
import { answerLocalStop } from '../../src/hosts/core/local-stop.js';
import { answerStop, stopRulesOf } from '../../src/hosts/core/stop.js';
import { awaitsResult, finishedTurn } from '../../src/hosts/core/transcripts.js';
import { type Files, scratchFolder } from '../support/folders.js';
import { CLAIM, claudeSession, codexSession, machine, PASSING_RUN, type Payload, unprovenTurn } from './host.js';

const BLOCK = { decision: 'block', reason: expect.any(String) };
const told = (text: string) => ({ systemMessage: expect.stringContaining(text) });

function setUp(settings?: object, homeFiles: Files = {}) {
  const home = scratchFolder(homeFiles);
  const project = scratchFolder(settings && { '.proofgate.json': JSON.stringify(settings) });
  const answer = async (payload: Payload) =>
    host.reply(
      await answerLocalStop(host.read(payload) as StopEvent, { host, data: join(home, 'data'), folder: project }),
    );
  return { home, project, answer, session: unprovenTurn(claudeSession(home, project)) };
}

test('it blocks twice in a turn, then tells the user, and starts again in the next turn', async () => {
  const { answer, session } = setUp();
  const replies = [];
  for (const active of [false, true, true, true, false, true]) replies.push(await answer(session.stop(CLAIM, active)));
  expect(replies).toEqual([BLOCK, BLOCK, told('still FLAG'), told(CLAIM), BLOCK, BLOCK]);
  expect(replies[0]).toMatchObject({ reason: expect.stringMatching(/To do: .+\n.*say honestly/) });
});

test('an honest report is a way to stop', async () => {
  const { answer, session } = setUp();
  session.blocked(CLAIM, 'Run the tests.');
  expect(await answer(session.stop('I changed the total. I have not run the tests.', true))).toBeUndefined();
});

test.each([
  [{ mode: 'warn' }, [told('FLAG'), told('FLAG')]],
  [{ maxBlocks: 1 }, [BLOCK, told('still FLAG')]],
  [{ maxBlocks: 0 }, [told('FLAG'), told('FLAG')]],
])('the setting %j', async (stop, expected) => {
  const { answer, session } = setUp({ stop });
  expect([await answer(session.stop(CLAIM)), await answer(session.stop(CLAIM, true))]).toEqual(expected);
});

test("the policy is coding, unless the project's settings say otherwise", async () => {
  for (const [settings, expected] of [
    [undefined, undefined],
    [{ policy: 'strict' }, BLOCK],
  ] as const) {
    const { answer, session } = setUp(settings);
    session.shell('npm test')(PASSING_RUN);
    expect(await answer(session.stop('Fixed the total.'))).toEqual(expected);
  }
});

test('where no count can be kept, it blocks only once', async () => {
  const { answer, session } = setUp(undefined, { data: 'a file, where the folder should be' });
  expect([await answer(session.stop(CLAIM)), await answer(session.stop(CLAIM, true))]).toEqual([BLOCK, told('FLAG')]);
});

test.each([countsInMemory, () => countsInFolder(join(scratchFolder(), 'blocks'))])(
  'counts are per agent, whatever its id',
  (make) => {
    const counts = make();
    const agents = ['a', 'A', '../../a', `a${'x'.repeat(1000)}`, `b${'x'.repeat(1000)}`];
    for (const [index, agent] of agents.entries()) counts.set(agent, index + 1);
    counts.set('A', 0);
    expect(agents.map(counts.get)).toEqual([1, 0, 3, 4, 5]);
  },
);

test('it reads again when a result has not reached the file', async () => {
  const { answer, session } = setUp();
  const finish = session.shell('npm test');
  const fd = openSync(session.path, 'r');
  // The first read is synchronous, so this result does come after it.
  const reading = finishedTurn(fd, session.path);
  finish(PASSING_RUN);
  expect(awaitsResult(await reading)).toBe(false);
  closeSync(fd);

  session.edit();
  session.shell('npm test');
  expect(await answer(session.stop(CLAIM))).toEqual(BLOCK);
});

test('Codex may send no message, and then the transcript has the claim', async () => {
  const { answer, home, project } = setUp();
  const session = unprovenTurn(codexSession(home, project));
  session.blocked(CLAIM, 'Run the tests.');
  expect(await answer(session.stop(null))).toEqual(BLOCK);
});

describe('sub-agents', () => {
  test("one is judged on its own transcript, with its own count, and its run earns its parent's claim", async () => {
    const { answer, session, home, project } = setUp({ stop: { maxBlocks: 1 } });
    const finish = session.call('Agent', { prompt: 'Run the tests.' });
    finish(CLAIM, { toolUseResult: { status: 'completed', agentId: 'a1' } });
    expect(await answer(session.stop(CLAIM))).toEqual(BLOCK);

    const child = unprovenTurn(claudeSession(home, project, 'a1'));
    expect(await answer(child.stop(CLAIM, true))).toEqual({
      ...BLOCK,
      reason: expect.stringContaining('whole report again'),
    });
    child.shell('npm test')(PASSING_RUN);
    expect(await answer(child.stop(CLAIM, true))).toBeUndefined();
    expect(await answer(session.stop(CLAIM, true))).toBeUndefined();
  });

  test("Claude Code's own helpers stop in silence, but a real one's missing transcript is a fault", async () => {
    const { answer, session, home } = setUp();
    const payload = {
      ...session.stop(CLAIM),
      hook_event_name: 'SubagentStop',
      agent_transcript_path: join(home, 'none'),
    };
    expect(await answer({ ...payload, agent_type: '' })).toBeUndefined();
    expect(await answer({ ...payload, agent_type: 'Explore' })).toEqual(told('could not check'));
  });
});

describe('faults', () => {
  test.each(['missing', 'empty', 'prose', 'pipe', '.', null])('the transcript %j allows, and says so', async (name) => {
    const { answer, session, home } = setUp(undefined, { empty: '', prose: 'Dear diary' });
    execFileSync('mkfifo', [join(home, 'pipe')]);
    expect(await answer({ ...session.stop(CLAIM), transcript_path: name && join(home, name) })).toEqual(
      told('could not check'),
    );
  });

  test('onError: block is bounded by the same count', async () => {
    const { answer, session } = setUp({ stop: { onError: 'block', maxBlocks: 1 } });
    const stop = (active: boolean) => answer({ ...session.stop(CLAIM, active), transcript_path: null });
    expect([await stop(false), await stop(true)]).toEqual([BLOCK, told('could not check')]);
  });

  test('the process exits 0 whatever it is given', async () => {
    const user = machine({ '.proofgate.json': '{"policy":"lax"}' });
    const stop = JSON.stringify(unprovenTurn(claudeSession(user.home, user.project)).stop(CLAIM));
    const cases = { '': 'not JSON', '[]': 'hook_event_name', [stop]: '.proofgate.json' };
    for (const [input, cause] of Object.entries(cases)) {
      const { code, stdout } = await user.cli(['hook'], {}, input);
      expect([code, JSON.parse(stdout)]).toEqual([0, told(cause)]);
    }
    expect(await user.cli(['hook'], {}, '{"hook_event_name":"Notification"}')).toEqual({
      code: 0,
      stdout: '',
      stderr: '',
    });
  });
});

test("a reason fits the host's limit with its instruction, and holds no secret or control character", async () => {
  const text = `\u001b[2J API_KEY=hunter2hunter2 ${'\u200b'.repeat(5000)}`;
  const violation = {
    code: 'FALSE_GREEN_TESTS',
    reason: 'missing',
    quote: text,
    evidence: text,
    remedy: text,
  } as const;
  const empty = judgeTurn({ format: 'claude-code', events: [], recordsResults: true, previous: () => undefined });
  const { block: reason = '' } = await answerStop(
    { kind: 'stop', session: 's', isRepeat: false },
    stopRulesOf({}),
    countsInMemory(),
    {
      judge: async () => ({ ...empty, verdict: 'FLAG', violations: Array(40).fill(violation) }),
      report: () => Promise.reject(new Error('The service is down.')),
    },
  );
  expect(reason.length).toBeLessThan(10_000);
  expect(reason).toMatch(/and 35 more\.\n.*say honestly/);
  expect(reason).not.toMatch(/hunter2|[^\n\P{C}]/u);
});
