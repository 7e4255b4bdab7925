import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const pinned = (...names) => names.map((name) => `${name}@${devDependencies[name]}`);

const SHARED = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'proofgate-sdks');

/** One for each checkout, and outside it, where Node would find the checkout's own packages too. */
export const CACHE = join(SHARED, createHash('sha256').update(process.cwd()).digest('hex').slice(0, 12));

/** What is installed beside the package, for each entry and for none. The examples' own tools use zod. */
export const INSTALLS = {
  none: [],
  ai: pinned('ai', 'zod'),
  'claude-agent-sdk': pinned('@anthropic-ai/claude-agent-sdk', 'zod'),
  langgraph: pinned('@langchain/langgraph', '@langchain/core', 'zod'),
  'openai-agents': pinned('@openai/agents', 'zod'),
};

export const PYTHON_SDK = 'openai-agents==0.28.0';
export const VENV = join(SHARED, PYTHON_SDK);
