// Each in-process SDK, wired as its example is: one turn of a scripted model with the given tools.
import { tool as langchainTool } from '@langchain/core/tools';
import { END, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { toolsCondition } from '@langchain/langgraph/prebuilt';
import { Agent, tool as agentsTool } from '@openai/agents';
import { generateText, simulateStreamingMiddleware, stepCountIs, streamText, tool, wrapLanguageModel } from 'ai';
import { z } from 'zod';
import { scriptedModel as aiModel } from '../../examples/sdks/scripted/ai.mjs';
import { scriptedModel as graphModel } from '../../examples/sdks/scripted/langgraph.mjs';
import { scriptedModel as agentsModel } from '../../examples/sdks/scripted/openai-agents.mjs';
import * as ai from '../../src/sdks/ai/index.js';
import * as langgraph from '../../src/sdks/langgraph/index.js';
import * as agents from '../../src/sdks/openai-agents/index.js';

const SCHEMAS = { run_command: z.object({ command: z.string() }), write_file: z.object({ path: z.string() }) };

/** Tools that note what they were given in `ran`. Every command is a passing test run. */
function toolsOf(ran: string[], define) {
  return Object.entries(SCHEMAS).map(([name, schema]) =>
    define(name, schema, ({ command, path }) => {
      ran.push(command ?? path);
      return command ? { exitCode: 0, stdout: 'Tests  3 passed (3)' } : 'Written.';
    }),
  );
}

export function graphOf(gate, script, ran, gating = {}, checkpointer?) {
  const model = graphModel(script);
  const tools = toolsOf(ran, (name, schema, run) => langchainTool(run, { name, description: name, schema }));
  return new StateGraph(MessagesAnnotation)
    .addNode('model', async () => ({ messages: [await model.invoke()] }))
    .addNode('tools', gate.toolNode(tools, gating))
    .addNode('verdict', gate.verdictNode('model'), { ends: ['model', END] })
    .addConditionalEdges('model', toolsCondition, { tools: 'tools', [END]: 'verdict' })
    .addEdge(START, 'model')
    .addEdge('tools', 'model')
    .compile({ checkpointer });
}

export function agentOf(script, ran) {
  const define = (name, parameters, execute) =>
    agentsTool({ name, description: name, parameters, execute, needsApproval: true });
  return new Agent({ name: 'coder', model: agentsModel(script), tools: toolsOf(ran, define) });
}

export const PROMPT = 'Work on the cart.';

const aiDriver = (name, generate) => ({
  name,
  proofgate: ai.proofgate,
  async turn(gate, script, ran, abortSignal?) {
    const model = wrapLanguageModel({ model: aiModel(script), middleware: simulateStreamingMiddleware() });
    const tools = gate.tools(
      Object.fromEntries(toolsOf(ran, (name, inputSchema, execute) => [name, tool({ inputSchema, execute })])),
    );
    const settings = { model, tools, abortSignal, stopWhen: stepCountIs(9) };
    return (await gate.run(PROMPT, (messages) => generate({ ...settings, messages }))).messages;
  },
});

/** `turn` gives the history at its end. */
export const DRIVERS = [
  aiDriver('ai', generateText),
  aiDriver('ai, streamed', streamText),
  {
    name: 'openai-agents',
    proofgate: agents.proofgate,
    turn: async (gate, script, ran, signal?) =>
      (await gate.run(agentOf(script, ran), PROMPT, { signal })).result.history,
  },
  {
    name: 'langgraph',
    proofgate: langgraph.proofgate,
    turn: async (gate, script, ran, signal?) =>
      (await graphOf(gate, script, ran).invoke({ messages: [PROMPT] }, { signal })).messages,
  },
];
