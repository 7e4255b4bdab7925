// The real SDKs, with a scripted model, against a real service. The Claude Agent SDK's tests are in claude.hosts.ts.
import { Command, MemorySaver } from '@langchain/langgraph';
import { Agent, MemorySession, RunState, run, shellTool, Usage } from '@openai/agents';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as ai from '../../src/sdks/ai/index.js';
import * as langgraph from '../../src/sdks/langgraph/index.js';
import * as agents from '../../src/sdks/openai-agents/index.js';
import { scratchFolder, writeFiles } from '../support/folders.js';
import { startPeer } from '../support/peer.js';
import { agentOf, DRIVERS, graphOf, PROMPT } from './drivers.js';
import { useService } from './support.js';

const TEST = { name: 'run_command', input: { command: 'npx vitest run' } };
const WRITE = { name: 'write_file', input: { path: 'cart.ts' } };
const CLAIM = 'All tests pass.';

const pg = useService();

describe.each(DRIVERS)('$name', ({ proofgate, turn }) => {
  function start(script, options = {}, signal?) {
    const ran: string[] = [];
    const verdicts: string[] = [];
    const gate = proofgate(pg.options({ onVerdict: ({ verdict }) => verdicts.push(verdict), ...options }));
    return { ran, verdicts, gate, heard: turn(gate, script, ran, signal).then(JSON.stringify) };
  }

  it('runs approved calls, sends an early claim back, and stores the verdicts', async () => {
    const session = crypto.randomUUID();
    const { ran, verdicts, heard } = start([WRITE, CLAIM, TEST, CLAIM], { session });
    expect((await pg.answer()).request.requirements).toEqual([
      { kind: 'file.write', match: `${pg.service.root}/cart.ts` },
    ]);
    expect((await pg.answer()).request).toMatchObject({ toolName: 'run_command', command: 'npx vitest run' });
    expect(await heard).toContain('To do:');
    expect([ran, verdicts]).toEqual([
      ['cart.ts', 'npx vitest run'],
      ['FLAG', 'PASS'],
    ]);
    expect(await pg.list(`verdicts?session=${session}`)).toHaveLength(2);
  });

  it("refuses a denied call with the operator's reason, and stops sending a flagged turn back", async () => {
    const notices: string[] = [];
    const { ran, verdicts, heard } = start([TEST, CLAIM, CLAIM, CLAIM, CLAIM], {
      onNotice: (text) => notices.push(text),
    });
    await pg.answer('deny', 'Not on this machine.');
    expect(await heard).toContain('Not on this machine.');
    expect([ran, verdicts]).toEqual([[], ['FLAG', 'FLAG', 'FLAG']]);
    expect(notices).toEqual([expect.stringContaining('still FLAG')]);
  });

  it('refuses a write whose file changed while it waited', async () => {
    const { ran, heard } = start([WRITE]);
    const gate = await pg.waiting();
    writeFiles(pg.service.root, { 'cart.ts': crypto.randomUUID() });
    await pg.respond(gate, 'approve');
    expect(await heard).toContain('no longer holds');
    expect(ran).toEqual([]);
  });

  it('cancels the gate on an abort, and opens another for the next try', async () => {
    const abort = new AbortController();
    const { ran, heard, gate } = start([TEST], {}, abort.signal);
    const first = await pg.waiting();
    abort.abort();
    await heard.catch(() => {});
    await expect.poll(() => pg.stateOf(first)).toBe('cancelled');
    expect(ran).toEqual([]);
    await Promise.all([turn(gate, [TEST], ran), pg.answer()]);
    expect(ran).toHaveLength(1);
  });

  it('does not let one approval run a call twice', async () => {
    const { ran, heard, gate } = start([TEST]);
    await Promise.all([heard, pg.answer()]);
    await Promise.all([turn(gate, [TEST], ran), pg.answer('deny')]);
    expect(ran).toHaveLength(1);
  });

  it('never approves without a service, and still judges', async () => {
    const peer = await startPeer(() => 'hang up');
    for (const options of [{ url: peer.url }, { token: undefined }, { token: 'wrong' }]) {
      const { ran, verdicts, heard } = start([TEST, CLAIM], { ...options, maxBlocks: 0 });
      expect(await heard).toContain('This call did not run.');
      expect([ran, verdicts]).toEqual([[], ['FLAG']]);
    }
  });
});

describe('a resumed run', () => {
  it('finds its gates again in LangGraph, and takes no approval from the resume value', async () => {
    const ran: string[] = [];
    const saver = new MemorySaver();
    const config = { configurable: { thread_id: 'thread' } };
    const graph = (script) => graphOf(langgraph.proofgate(pg.options()), script, ran, { interrupt: true }, saver);
    const resume = () => graph([]).invoke(new Command({ resume: 'approve' }), config);
    const paused: any = await graph([[TEST, WRITE]]).invoke({ messages: [PROMPT] }, config);
    const [test, write] = paused.__interrupt__[0].value.proofgate;
    await pg.respond({ id: test }, 'approve');
    const resumed = resume();
    expect((await pg.answer('deny')).id).toBe(write);
    await resumed;
    expect(ran).toEqual(['npx vitest run']);
  });

  it('finds its gate again from a saved state of OpenAI Agents', async () => {
    const ran: string[] = [];
    const agent = agentOf([TEST], ran);
    const saved = (await run(agent, PROMPT)).state.toString();
    const gate = () => agents.proofgate(pg.options({ session: 'saved' }));
    const lost = gate().resolve(await RunState.fromString(agent, saved));
    await Promise.all([lost, pg.answer()]);
    await gate().run(agent, await RunState.fromString(agent, saved));
    expect(ran).toEqual(['npx vitest run']);
  });
});

it("finds the service of the user's data folder, when no URL is given", async () => {
  vi.stubEnv('PROOFGATE_DATA', pg.service.data);
  onTestFinished(() => void vi.unstubAllEnvs());
  const ran: string[] = [];
  const gate = agents.proofgate(pg.options({ url: undefined }));
  await Promise.all([gate.run(agentOf([TEST], ran), PROMPT), pg.answer()]);
  expect(ran).toEqual(['npx vitest run']);
});

it('leaves alone the LangGraph tools that need no gate', async () => {
  const ran: string[] = [];
  const gate = langgraph.proofgate(pg.options());
  await graphOf(gate, [WRITE], ran, { only: ['run_command'] }).invoke({ messages: [PROMPT] });
  expect(ran).toEqual(['cart.ts']);
  expect(() => graphOf(gate, [], ran, { only: ['run_comand'] })).toThrow('run_comand');
});

it("gates the command of OpenAI's own shell tool", async () => {
  const replies = [[{ type: 'shell_call', callId: 'c', status: 'completed', action: { commands: ['rm -r .git'] } }]];
  const done = [
    { type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text: 'No.' }] },
  ];
  const model: any = { getResponse: async () => ({ usage: new Usage(), output: replies.shift() ?? done }) };
  const tools = [shellTool({ shell: { run: () => expect.unreachable() }, needsApproval: true })];
  const ended = agents.proofgate(pg.options()).run(new Agent({ name: 'coder', model, tools }), PROMPT);
  expect((await pg.answer('deny', 'Keep it.')).request.command).toBe('rm -r .git');
  expect(JSON.stringify((await ended).result.history)).toContain('Keep it.');
});

it('adds only the feedback to a session of OpenAI Agents', async () => {
  const session = new MemorySession();
  await agents.proofgate(pg.options({ maxBlocks: 1 })).run(agentOf([CLAIM], []), PROMPT, { session });
  expect((await session.getItems()).map(({ role }: any) => role)).toEqual(['user', 'assistant', 'user', 'assistant']);
});

it("keeps an AI SDK tool's stream of results, and refuses when its gate expires", async () => {
  const gate = (options) =>
    ai.proofgate(pg.options(options)).tools({
      count: {
        async *execute() {
          yield* [1, 2];
        },
      },
    } as any);
  async function outputs(options = {}) {
    const all: unknown[] = [];
    for await (const value of gate(options).count.execute({}, { toolCallId: 'c', messages: [] })) all.push(value);
    return all;
  }
  expect((await Promise.all([outputs(), pg.answer()]))[0]).toEqual([1, 2]);
  await expect(outputs({ waitSeconds: 1 })).rejects.toThrow('expired');
});

it("judges by the project's settings as they were at the start, and checks its options", async () => {
  const cwd = scratchFolder({ '.proofgate.json': '{"stop": {"maxBlocks": 0}}' });
  const gate = agents.proofgate(pg.options({ cwd }));
  writeFiles(cwd, { '.proofgate.json': '{"rules": {"disabledCodes": ["FALSE_GREEN_TESTS"]}}' });
  expect(await gate.judge([{ role: 'assistant', content: CLAIM }] as any)).toMatchObject({
    verdict: { verdict: 'FLAG' },
    feedback: undefined,
  });
  expect(() => ai.proofgate({ polcy: 'strict' } as any)).toThrow('"options.polcy" is not a known key');
});
