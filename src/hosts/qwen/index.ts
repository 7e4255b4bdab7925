import { isBlockReason } from '../../false-green/transcript/sent-back.js';
import type { HookEvent, Host } from '../core/host.js';
import { readPayload, replyOf } from '../core/protocol.js';
import { textAt } from '../core/text.js';
import { callOf, inCoreNames } from '../gemini/calls.js';

/** Their permission prompt is how they ask the user something, so there is nothing to approve. */
const QUESTIONS = new Set(['ask_user_question', 'exit_plan_mode']);

function read(payload: unknown): HookEvent | undefined {
  const event = readPayload(payload);
  if (event?.kind === 'turn-start') {
    // It fires before every request to the model: with no prompt after a tool's result, and with our own after a block.
    const prompt = textAt(payload, 'prompt');
    return prompt === undefined || isBlockReason(prompt) ? undefined : event;
  }
  if (!event || !('tool' in event)) return event;
  // Its `tool_use_id` is not the id that the transcript has.
  return QUESTIONS.has(event.tool) ? undefined : { ...inCoreNames(event), callId: textAt(payload, 'tool_call_id') };
}

export const qwen: Host = {
  name: 'qwen',
  title: 'Qwen Code',
  read,
  reply: replyOf,
  sessionFolder: () => process.env.QWEN_PROJECT_DIR || undefined,
  callOf,
  setup: async () => (await import('./setup.js')).setup,
};
