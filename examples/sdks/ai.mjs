// Both gates in the AI SDK. Put your own model in place of the scripted one. See docs/sdks.md.
import { generateText, stepCountIs, tool } from 'ai';
import { proofgate } from 'proofgate/ai';
import { scriptedModel } from './scripted/ai.mjs';
import { cwd, printVerdict, SCRIPT, TASK, TOOLS } from './shop.mjs';

const model = scriptedModel(SCRIPT);
const own = Object.entries(TOOLS).map(([name, { description, schema, run }]) => [
  name,
  tool({ description, inputSchema: schema, execute: run }),
]);

const gate = proofgate({ cwd, onVerdict: printVerdict });
const tools = gate.tools(Object.fromEntries(own));
const { result } = await gate.run(TASK, (messages) =>
  generateText({ model, tools, messages, stopWhen: stepCountIs(20) }),
);
console.log(result.text);
