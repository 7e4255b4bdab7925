// Both gates in OpenAI's Agents SDK. Put your own model in place of the scripted one. See docs/sdks.md.
import { Agent, tool } from '@openai/agents';
import { proofgate } from 'proofgate/openai-agents';
import { scriptedModel } from './scripted/openai-agents.mjs';
import { cwd, printVerdict, SCRIPT, TASK, TOOLS } from './shop.mjs';

const tools = Object.entries(TOOLS).map(([name, { description, schema, run }]) =>
  tool({ name, description, parameters: schema, execute: run, needsApproval: true }),
);
const agent = new Agent({ name: 'coder', model: scriptedModel(SCRIPT), tools });

const { result } = await proofgate({ cwd, onVerdict: printVerdict }).run(agent, TASK);
console.log(result.finalOutput);
