import { existsSync } from 'node:fs';
import { isRecord } from '../../lib/record.js';
import { isInside } from '../../workspace/evidence/secrets.js';
import { caution, planModeExtras } from '../core/gate-request.js';
import type { CallEvent, HookEvent, Host, HostCall } from '../core/host.js';
import { readPayload, replyOf } from '../core/protocol.js';
import { recordsIn } from '../core/records.js';
import { textAt } from '../core/text.js';

/** Their permission prompt is how they ask the user something, so there is nothing to approve. */
const QUESTIONS = new Set(['AskUserQuestion', 'ExitPlanMode']);

function read(payload: unknown): HookEvent | undefined {
  // Copilot CLI runs the hooks in Claude Code's settings too, and has hooks of its own.
  if (process.env.COPILOT_CLI && isRecord(payload) && 'timestamp' in payload) return undefined;
  const event = readPayload(payload);
  return event?.kind === 'permission' && QUESTIONS.has(event.tool) ? undefined : event;
}

function callOf(event: CallEvent): HostCall {
  const { tool, input, cwd } = event;
  const leavesSandbox = isRecord(input) && Boolean(input.dangerouslyDisableSandbox);
  const extras = leavesSandbox ? [caution(tool, 'It asks to run outside the sandbox.')] : [];
  return { tool, input, folder: cwd, extras: [...extras, ...planModeExtras(event)] };
}

/** `cwd` follows each `cd`. Claude Code names the start in a variable, which a project's settings cannot change. */
function sessionFolder({ kind, cwd = '', transcript }: HookEvent): string | undefined {
  if (process.env.CLAUDE_PROJECT_DIR) return process.env.CLAUDE_PROJECT_DIR;
  // Another program sent this payload, and its transcript may have been recorded anywhere.
  const first = textAt(
    recordsIn(transcript, 'start', /"cwd"/).find((record) => record.cwd),
    'cwd',
  );
  return first !== undefined && (kind === 'permission' ? existsSync(first) : isInside(first, cwd)) ? first : undefined;
}

export const claudeCode: Host = {
  name: 'claude-code',
  title: 'Claude Code',
  read,
  reply: replyOf,
  sessionFolder,
  callOf,
  ownPrompt: () => import('./answers.js'),
  setup: async () => (await import('./setup.js')).setup,
};
