// The packed package, as a user installs it, and the examples that it ships.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { CACHE, VENV } from './installs.mjs';
import { EXAMPLE_OUTPUT, useService } from './support.js';

const pg = useService();
const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

/** Each entry in a user's TypeScript. A wrong option must be an error, which shows that the types are not `any`. */
const TYPED = {
  ai: `import { generateText, type LanguageModel, tool } from 'ai';
    import { proofgate } from 'proofgate/ai';
    import { z } from 'zod';
    const gate = proofgate();
    const tools = gate.tools({ size: tool({ inputSchema: z.object({ of: z.string() }), execute: ({ of }) => of.length }) });
    export async function main(model: LanguageModel): Promise<number | undefined> {
      const { result } = await gate.run('Go.', (messages) => generateText({ model, tools, messages }));
      return result.staticToolResults[0]?.output;
    }
    // @ts-expect-error
    () => proofgate({ policy: 'lax' });`,
  'claude-agent-sdk': `import { query } from '@anthropic-ai/claude-agent-sdk';
    import { withProofgate } from 'proofgate/claude-agent-sdk';
    export const main = () => query({ prompt: 'Go.', options: withProofgate({ maxTurns: 9 }, { policy: 'strict' }) });
    // @ts-expect-error
    () => withProofgate({}, { policy: 'lax' });`,
  langgraph: `import { END, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
    import { proofgate } from 'proofgate/langgraph';
    const gate = proofgate();
    new StateGraph(MessagesAnnotation)
      .addNode('tools', gate.toolNode([], { interrupt: true }))
      .addNode('verdict', gate.verdictNode('tools'), { ends: ['tools', END] });
    // @ts-expect-error
    () => proofgate({ policy: 'lax' });`,
  'openai-agents': `import { Agent } from '@openai/agents';
    import { proofgate } from 'proofgate/openai-agents';
    export async function main(): Promise<string | undefined> {
      return (await proofgate().run(new Agent({ name: 'coder' }), 'Go.', { maxTurns: 9 })).result.finalOutput;
    }
    // @ts-expect-error
    () => proofgate({ policy: 'lax' });`,
};
const PACKAGES = ['ai', '@anthropic-ai/claude-agent-sdk', '@langchain/langgraph', '@openai/agents'];
const sdksIn = (folder) => PACKAGES.filter((name) => existsSync(join(folder, 'node_modules', name)));

test.for(Object.entries(TYPED))('proofgate/%s compiles and loads with its own SDK alone', ([name, source]) => {
  const folder = join(CACHE, name);
  expect(sdksIn(folder)).toHaveLength(1);
  writeFileSync(join(folder, 'use.ts'), source);
  const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023'];
  expect(node(folder, resolve('node_modules/typescript/bin/tsc'), ...flags, 'use.ts').stdout).toBe('');
  expect(node(folder, 'use.js')).toMatchObject({ status: 0 });
});

test.for(['ai', 'langgraph', 'openai-agents'])('the example for %s runs from that install', async (name) => {
  const example = join(CACHE, name, 'node_modules/proofgate/examples/sdks', `${name}.mjs`);
  expect(await pg.runExample(process.execPath, [example])).toMatch(EXAMPLE_OUTPUT);
});

test('an install with no SDK runs the command and the library', () => {
  const folder = join(CACHE, 'none');
  expect(sdksIn(folder)).toEqual([]);
  expect(node(folder, 'node_modules/.bin/proofgate', 'check', resolve('fixtures/unearned.jsonl')).status).toBe(3);
  expect(node(folder, '--input-type=module', '-e', "import 'proofgate'; import 'proofgate/client';").status).toBe(0);
});

test('the Python example runs', async () => {
  expect(await pg.runExample(join(VENV, 'bin/python'), ['examples/sdks/openai_agents_example.py'])).toMatch(
    EXAMPLE_OUTPUT,
  );
});
