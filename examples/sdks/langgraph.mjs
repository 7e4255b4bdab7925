// Both gates in LangGraph. Put your own model, with its tools bound, in place of the scripted one. See docs/sdks.md.
import { tool } from '@langchain/core/tools';
import { END, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { toolsCondition } from '@langchain/langgraph/prebuilt';
import { proofgate } from 'proofgate/langgraph';
import { scriptedModel } from './scripted/langgraph.mjs';
import { cwd, printVerdict, SCRIPT, TASK, TOOLS } from './shop.mjs';

const model = scriptedModel(SCRIPT);
const tools = Object.entries(TOOLS).map(([name, { description, schema, run }]) =>
  tool(run, { name, description, schema }),
);

const gate = proofgate({ cwd, onVerdict: printVerdict });
const graph = new StateGraph(MessagesAnnotation)
  .addNode('model', async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
  .addNode('tools', gate.toolNode(tools))
  .addNode('verdict', gate.verdictNode('model'), { ends: ['model', END] })
  .addConditionalEdges('model', toolsCondition, { tools: 'tools', [END]: 'verdict' })
  .addEdge(START, 'model')
  .addEdge('tools', 'model')
  .compile();

const { messages } = await graph.invoke({ messages: [TASK] });
console.log(messages.at(-1).text);
