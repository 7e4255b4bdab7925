import type { Format } from '../format.js';
import { aiSdk, aiSdkUi } from './ai-sdk.js';
import { anthropic } from './anthropic.js';
import { atif } from './atif.js';
import { claudeCode, claudeSubagent } from './claude-code.js';
import { claudeStream } from './claude-stream.js';
import { codex } from './codex.js';
import { codexExec } from './codex-exec.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import { cursorStream } from './cursor-stream.js';
import { gemini } from './gemini.js';
import { langchain } from './langchain.js';
import { miniSweAgent } from './mini-swe-agent.js';
import { neutral } from './neutral.js';
import { openai } from './openai.js';
import { openaiAgents } from './openai-agents.js';
import { opencode } from './opencode.js';
import { opencodeRun } from './opencode-run.js';
import { openhands } from './openhands.js';
import { pi } from './pi.js';
import { qwen } from './qwen.js';
import { sweAgent } from './swe-agent.js';

/** The first format that a record proves is taken, so those with the loosest marks come last. */
export const FORMATS: readonly Format[] = [
  qwen,
  claudeSubagent,
  claudeCode,
  claudeStream,
  codex,
  codexExec,
  copilot,
  cursorStream,
  cursor,
  gemini,
  opencode,
  opencodeRun,
  pi,
  atif,
  openhands,
  sweAgent,
  miniSweAgent,
  openaiAgents,
  aiSdk,
  aiSdkUi,
  langchain,
  neutral,
  anthropic,
  openai,
];
