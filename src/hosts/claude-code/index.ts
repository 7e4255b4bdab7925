import { isRecord } from '../../lib/record.js';
import { caution, planModeExtras } from '../core/gate-request.js';
import type { CallEvent, HookEvent, Host, HostCall } from '../core/host.js';
import { readPayload, replyOf } from '../core/protocol.js';

/** Their permission prompt is how they ask the user something, so there is nothing to approve. */
const QUESTIONS = new Set(['AskUserQuestion', 'ExitPlanMode']);

function read(payload: unknown): HookEvent | undefined {
  const event = readPayload(payload);
  return event?.kind === 'permission' && QUESTIONS.has(event.tool) ? undefined : event;
}

function callOf(event: CallEvent): HostCall {
  const { tool, input, cwd } = event;
  const leavesSandbox = isRecord(input) && Boolean(input.dangerouslyDisableSandbox);
  const extras = leavesSandbox ? [caution(tool, 'It asks to run outside the sandbox.')] : [];
  return { tool, input, folder: cwd, extras: [...extras, ...planModeExtras(event)] };
}

export const claudeCode: Host = {
  name: 'claude-code',
  title: 'Claude Code',
  read,
  reply: replyOf,
  callOf,
  setup: async () => (await import('./setup.js')).setup,
};
