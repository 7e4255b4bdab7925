// Both gates in the Claude Agent SDK. It needs ANTHROPIC_API_KEY, and takes a task as its argument. See docs/sdks.md.
import { query } from '@anthropic-ai/claude-agent-sdk';
import { withProofgate } from 'proofgate/claude-agent-sdk';
import { cwd, printVerdict, TASK } from './shop.mjs';

const options = withProofgate({ cwd, permissionMode: 'default' }, { onVerdict: printVerdict });
for await (const message of query({ prompt: process.argv[2] ?? TASK, options })) {
  if (message.type === 'result') console.log(message.result);
}
