// `proofgate/openai-agents`: both gates for OpenAI's Agents SDK.
import {
  type AgentInputItem,
  type NonStreamRunOptions,
  type Runner,
  type RunResult,
  type RunState,
  type RunToolApprovalItem,
  run,
} from '@openai/agents';
import type { Verdict } from '../../contract/verdicts.js';
import { readParsedTurn } from '../../false-green/transcript/index.js';
import { contextOf, type GatedCall, gatekeeper } from '../core/gates.js';
import { type ProofgateOptions, setUp } from '../core/options.js';
import { ownToolRequest } from '../core/request.js';
import { type Judgement, judgeHistory } from '../core/verdicts.js';

export type { Judgement, ProofgateOptions, Verdict };

/** An agent of any context and output. */
type AnyAgent = Parameters<typeof run>[0];

export interface AgentsGate {
  /** The SDK's `run`, with a gate for each call that `needsApproval`, and another round while the turn is flagged. */
  run: <Of extends AnyAgent, Context = undefined>(
    agent: Of,
    input: string | AgentInputItem[] | RunState<Context, Of>,
    options?: NonStreamRunOptions<Context, Of> & { runner?: Runner },
  ) => Promise<{ result: RunResult<Context, Of>; verdict: Verdict | undefined }>;
  /** For a loop of your own, such as a streamed one: approves or rejects each of a state's interruptions. */
  resolve: <Context, Of extends AnyAgent>(state: RunState<Context, Of>, signal?: AbortSignal) => Promise<void>;
  /** For a loop of your own: `blocks` is how often you have sent this turn back. */
  judge: (history: AgentInputItem[], blocks?: number) => Promise<Judgement>;
}

export function proofgate(options: ProofgateOptions = {}): AgentsGate {
  const setup = setUp('openai-agents', options);
  const refusalsOf = gatekeeper(setup);

  function gatedCall({ rawItem, name, arguments: given }: RunToolApprovalItem): GatedCall {
    // The SDK's own shell and patch tools have shapes that the reader knows.
    const [read] = rawItem.type === 'hosted_tool_call' ? [] : readParsedTurn([rawItem]).events;
    const known = read?.kind === 'call' ? read : undefined;
    const call = { tool: name ?? known?.tool ?? rawItem.type, input: known?.input ?? given, folder: setup.cwd };
    const request = ownToolRequest(call, setup.gateTools, rawItem.type === 'function_call' ? undefined : known?.action);
    return { id: 'callId' in rawItem ? rawItem.callId : rawItem.id, request };
  }

  const resolve: AgentsGate['resolve'] = async (state, signal) => {
    const asked = state.getInterruptions();
    const { history } = state;
    const occasion = { context: contextOf(history), position: history.length, signal };
    const refusals = await refusalsOf(asked.map(gatedCall), occasion);
    for (const [index, item] of asked.entries()) {
      const message = refusals[index];
      if (message === undefined) state.approve(item);
      else state.reject(item, { message });
    }
  };

  const judge: AgentsGate['judge'] = (history, blocks = 0) => judgeHistory(setup, { blocks }, history);

  return {
    resolve,
    judge,
    async run<Of extends AnyAgent, Context>(
      agent: Of,
      input: string | AgentInputItem[] | RunState<Context, Of>,
      { runner, ...given }: NonStreamRunOptions<Context, Of> & { runner?: Runner } = {},
    ) {
      async function untilDone(first: Of, from: typeof input, settings: typeof given): Promise<RunResult<Context, Of>> {
        const step = (next: typeof input): Promise<RunResult<Context, Of>> =>
          runner ? runner.run(first, next, settings) : run(first, next, settings);
        let result = await step(from);
        while (result.interruptions.length > 0) {
          await resolve(result.state, settings.signal);
          result = await step(result.state);
        }
        return result;
      }

      let result = await untilDone(agent, input, given);
      let { history } = result;
      for (let blocks = 0; ; blocks++) {
        const { verdict, feedback } = await judge(history, blocks);
        if (!feedback) return { result, verdict };
        const said: AgentInputItem = { role: 'user', content: feedback };
        // A session or a conversation on OpenAI's side holds the history already.
        const isKept = Boolean(given.session ?? given.conversationId ?? given.previousResponseId);
        const settings = { ...given, previousResponseId: given.previousResponseId && result.lastResponseId };
        result = await untilDone((result.lastAgent ?? agent) as Of, isKept ? [said] : [...history, said], settings);
        history = [...history, said, ...result.output];
      }
    },
  };
}
