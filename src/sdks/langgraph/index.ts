// `proofgate/langgraph`: both gates as nodes of a LangGraph graph.
import { type BaseMessage, HumanMessage, isAIMessage, ToolMessage } from '@langchain/core/messages';
import type { ToolCall } from '@langchain/core/messages/tool';
import { Command, END, interrupt, type LangGraphRunnableConfig } from '@langchain/langgraph';
import { ToolNode, type ToolNodeOptions } from '@langchain/langgraph/prebuilt';
import type { Verdict } from '../../contract/verdicts.js';
import { isBlockReason } from '../../false-green/transcript/index.js';
import { contextOf, gatekeeper, type Occasion } from '../core/gates.js';
import { type ProofgateOptions, setUp } from '../core/options.js';
import { ownToolRequest } from '../core/request.js';
import { judgeHistory } from '../core/verdicts.js';

export type { ProofgateOptions, Verdict };

export interface GatedNodeOptions extends ToolNodeOptions {
  /** The names of the tools that need a gate; by default all. */
  only?: string[];
  /**
   * Suspends the graph with `interrupt({ proofgate: [gate ids] })` when a call needs an operator. Resume it with any
   * value: the answer is taken from the gates alone. It needs a checkpointer.
   */
  interrupt?: boolean;
}

export interface GraphGate {
  /** A `ToolNode` whose calls wait for their gates. A refusal reaches the model as the tool's error. */
  toolNode: (tools: ConstructorParameters<typeof ToolNode>[0], options?: GatedNodeOptions) => ToolNode;
  /** A node for the end of a turn. It goes back to the node `model` with the remedy, or on to `next`. */
  verdictNode: (
    model: string,
    next?: string,
  ) => (state: { messages: BaseMessage[] }, config: LangGraphRunnableConfig) => Promise<Command>;
}

/** A node's input: the messages, a state that holds them, or such a state with the one call that was sent. */
type NodeInput = BaseMessage[] | { messages?: BaseMessage[]; lg_tool_call?: ToolCall };

export function proofgate(options: ProofgateOptions = {}): GraphGate {
  const setup = setUp('langgraph', options);
  const refusalsOf = gatekeeper(setup);

  class GatedToolNode extends ToolNode {
    /** Why a call must not run; undefined for one that may. A call that is not here has not been asked about. */
    private readonly refusals = new WeakMap<ToolCall, string | undefined>();

    constructor(
      tools: ConstructorParameters<typeof ToolNode>[0],
      private readonly gating: GatedNodeOptions,
    ) {
      super(tools, gating);
    }

    /** All of a message's gates are answered before any tool runs, because a resumed node starts again from its top. */
    protected override async run(input: NodeInput, config: LangGraphRunnableConfig): Promise<unknown> {
      const messages = Array.isArray(input) ? input : (input.messages ?? []);
      const calls = pendingCalls(input, messages).filter((call) => this.needsGate(call));
      const occasion: Occasion = {
        session: threadOf(config),
        context: contextOf(messages),
        position: messages.length,
        signal: config.signal,
        beforeWaiting: this.gating.interrupt
          ? (gates) => interrupt({ proofgate: gates.map(({ id }) => id) })
          : undefined,
      };
      const asked = calls.map(({ id, name: tool, args }) => ({
        id,
        request: ownToolRequest({ tool, input: args, folder: setup.cwd }, setup.gateTools),
      }));
      const refusals = await refusalsOf(asked, occasion);
      for (const [index, call] of calls.entries()) this.refusals.set(call, refusals[index]);
      return super.run(input, config);
    }

    protected override async runTool(
      call: ToolCall,
      config: LangGraphRunnableConfig,
      state: unknown,
    ): Promise<ToolMessage | Command> {
      if (this.needsGate(call) && !this.refusals.has(call)) throw new Error(`No gate was opened for ${call.name}.`);
      const content = this.refusals.get(call);
      if (content === undefined) return super.runTool(call, config, state);
      return new ToolMessage({ status: 'error', name: call.name, tool_call_id: call.id ?? '', content });
    }

    private needsGate({ name }: ToolCall): boolean {
      return this.tools.some((tool) => tool.name === name) && (this.gating.only?.includes(name) ?? true);
    }
  }

  return {
    toolNode(tools, gating = {}) {
      const unknown = gating.only?.find((name) => !tools.some((tool) => tool.name === name));
      if (unknown !== undefined) throw new TypeError(`"only" names ${unknown}, which is not one of the tools.`);
      return new GatedToolNode(tools, gating);
    },
    verdictNode:
      (model, next = END) =>
      async ({ messages }, config) => {
        const ending = { session: threadOf(config), blocks: blocksIn(messages) };
        const { feedback } = await judgeHistory(setup, ending, messages);
        return new Command(
          feedback ? { goto: model, update: { messages: [new HumanMessage(feedback)] } } : { goto: next },
        );
      },
  };
}

function threadOf({ configurable }: LangGraphRunnableConfig): string | undefined {
  const thread: unknown = configurable?.thread_id;
  return typeof thread === 'string' || typeof thread === 'number' ? String(thread) : undefined;
}

/** The calls that `ToolNode` will run. */
function pendingCalls(input: NodeInput, messages: BaseMessage[]): ToolCall[] {
  if (!Array.isArray(input) && input.lg_tool_call) return [input.lg_tool_call];
  const answered = new Set(messages.flatMap((message) => ('tool_call_id' in message ? [message.tool_call_id] : [])));
  return (messages.findLast(isAIMessage)?.tool_calls ?? []).filter(({ id }) => id === undefined || !answered.has(id));
}

/** The history itself says how often this turn was sent back, so the count survives a checkpoint. */
function blocksIn(messages: BaseMessage[]): number {
  const said = messages.filter(({ type }) => type === 'human');
  return said.length - 1 - said.findLastIndex(({ text }) => !isBlockReason(text));
}
