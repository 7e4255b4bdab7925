// `proofgate/ai`: both gates for Vercel's AI SDK.
import type { ModelMessage, Tool, ToolExecutionOptions, ToolSet } from 'ai';
import type { Verdict } from '../../contract/verdicts.js';
import { contextOf, gatekeeper } from '../core/gates.js';
import { type ProofgateOptions, setUp } from '../core/options.js';
import { ownToolRequest } from '../core/request.js';
import { judgeHistory } from '../core/verdicts.js';

export type { ProofgateOptions, Verdict };

type Responded = { messages: ModelMessage[] };

/** What `generateText`, `streamText` and an agent's `generate` give. */
export interface Generated {
  response: Responded | PromiseLike<Responded>;
}

export interface AiGate {
  /** The same tools, each of which waits for its gate before it runs. A refusal reaches the model as the tool's error. */
  tools: <Tools extends ToolSet>(tools: Tools) => Tools;
  /** Calls `generate` with the conversation, and again with the remedy while the turn is flagged. */
  run: <Result extends Generated>(
    input: string | ModelMessage[],
    generate: (messages: ModelMessage[]) => Result | PromiseLike<Result>,
  ) => Promise<{ result: Result; messages: ModelMessage[]; verdict: Verdict | undefined }>;
}

export function proofgate(options: ProofgateOptions = {}): AiGate {
  const setup = setUp('ai-sdk', options);
  const refusalsOf = gatekeeper(setup);

  function gated(name: string, tool: Tool): Tool {
    const { execute } = tool;
    if (!execute) return tool;
    async function* outputs(input: unknown, call: ToolExecutionOptions): AsyncGenerator {
      const { toolCallId: id, messages, abortSignal: signal } = call;
      const request = ownToolRequest({ tool: name, input, folder: setup.cwd }, setup.gateTools);
      const occasion = { context: contextOf(messages), position: messages.length, signal };
      const [refusal] = await refusalsOf([{ id, request }], occasion);
      if (refusal) throw new Error(refusal);
      const output: unknown = execute?.call(tool, input, call);
      if (isAsyncIterable(output)) yield* output;
      else yield await output;
    }
    // The SDK streams each value of a generator as a preliminary result, so only a tool that is one stays one.
    const streams = execute.constructor.name === 'AsyncGeneratorFunction';
    return { ...tool, execute: streams ? outputs : (input, call) => lastOf(outputs(input, call)) };
  }

  return {
    tools: <Tools extends ToolSet>(tools: Tools) =>
      Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, gated(name, tool as Tool)])) as Tools,
    async run(input, generate) {
      const messages: ModelMessage[] = typeof input === 'string' ? [{ role: 'user', content: input }] : [...input];
      for (let blocks = 0; ; blocks++) {
        const result = await generate([...messages]);
        messages.push(...(await result.response).messages);
        if (!hasClosed(messages.at(-1))) return { result, messages, verdict: undefined };
        const { verdict, feedback } = await judgeHistory(setup, { blocks }, messages);
        if (!feedback) return { result, messages, verdict };
        messages.push({ role: 'user', content: feedback });
      }
    },
  };
}

/** False while a call waits for the application's own result or approval: the model cannot be asked again yet. */
function hasClosed(last: ModelMessage | undefined): boolean {
  if (last?.role !== 'assistant' || typeof last.content === 'string') return true;
  return !last.content.some((part) => part.type === 'tool-call' && !part.providerExecuted);
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
}

async function lastOf(values: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown;
  for await (const value of values) last = value;
  return last;
}
