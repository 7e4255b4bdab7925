import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isBlockReason } from '../../false-green/transcript/sent-back.js';
import { isRecord } from '../../lib/record.js';
import { caution } from '../core/gate-request.js';
import type { Answer, CallEvent, HookEvent, Host, HostCall } from '../core/host.js';
import { recordsIn } from '../core/records.js';
import { textAt } from '../core/text.js';
import { copilotHome } from './home.js';

const WRITING_MS = 5000;
const POLL_MS = 25;

const CALL_KINDS = new Map<string, CallEvent['kind']>([
  ['preToolUse', 'before-call'],
  ['permissionRequest', 'permission'],
  ['postToolUse', 'after-call'],
  ['postToolUseFailure', 'after-call'],
]);

/** A permission request calls every change of a file `edit`, so each is reviewed as replacing the whole file. */
const CORE_NAMES = new Map([
  ['bash', 'Bash'],
  ['powershell', 'PowerShell'],
  ['edit', 'Write'],
  ['create', 'Write'],
  ['view', 'Read'],
]);

/** A payload does not name its event, so the hook's line does. */
function read(payload: unknown, named = ''): HookEvent | undefined {
  const text = (key: string): string | undefined => textAt(payload, key);
  const parent = text('parentAgentId');
  const session = parent ?? text('sessionId');
  if (!isRecord(payload) || session === undefined) throw new Error('The payload has no sessionId.');
  const transcript = text('transcriptPath') ?? join(copilotHome(), 'session-state', session, 'events.jsonl');
  const common = { session, cwd: text('cwd'), transcript };
  const kind = CALL_KINDS.get(named);
  if (kind) {
    const tool = text('toolName');
    if (tool === undefined) throw new Error(`The ${named} payload has no toolName.`);
    return {
      ...common,
      kind,
      tool: CORE_NAMES.get(tool) ?? tool,
      input: payload.toolInput ?? inCoreFields(payload.toolArgs),
    };
  }
  // A sub-agent fires these as well. Its calls are in its parent's transcript, and are judged there.
  if (parent !== undefined) return undefined;
  if (named === 'sessionEnd') return { ...common, kind: 'session-end' };
  if (named === 'agentStop') {
    const isRepeat = payload.stop_hook_active === true;
    return { ...common, kind: 'stop', isRepeat, written: () => written(transcript, payload.timestamp) };
  }
  const startsTurn = named === 'userPromptSubmitted' && !isBlockReason(text('prompt') ?? '');
  return startsTurn ? { ...common, kind: 'turn-start' } : undefined;
}

/** It records this hook's own start, so all that came before is in the file once that is. */
async function written(transcript: string, timestamp: unknown): Promise<void> {
  const isOurs = ({ data }: Record<string, unknown>): boolean =>
    isRecord(data) && isRecord(data.input) && data.hookType === 'agentStop' && data.input.timestamp === timestamp;
  for (const deadline = Date.now() + WRITING_MS; Date.now() < deadline; await sleep(POLL_MS))
    if (recordsIn(transcript, 'end', /"agentStop"/).some(isOurs)) return;
  throw new Error(`Copilot CLI has not written the end of this turn to ${transcript}.`);
}

/** A tool's own arguments, which for `apply_patch` are the bare patch. */
function inCoreFields(args: unknown): unknown {
  if (typeof args === 'string') return { command: args };
  return isRecord(args) && 'path' in args ? { ...args, file_path: args.path } : args;
}

/** It shows the user a hook's progress, and nothing else of it. */
function reply({ block, decision, notice }: Answer, event?: HookEvent): object | undefined {
  if (block) return { decision: 'block', reason: block };
  if (decision && event?.kind === 'before-call')
    return { permissionDecision: decision.behavior, permissionDecisionReason: textAt(decision, 'message') };
  return decision ?? (notice ? { type: 'progress', message: notice } : undefined);
}

/** Each command starts in the session's folder. A change that is not plainly of its one file is left to a human. */
function callOf({ kind, tool, input, cwd }: CallEvent): HostCall {
  const headers = textAt(input, 'diff')?.match(/^(?:diff --git|rename|copy) .*/gm) ?? [];
  const isOneFile = headers.length === 1 && /^diff --git a\/(.+) b\/\1$/.test(headers[0]);
  const extras =
    kind === 'permission' && tool === 'Write' && !isOneFile
      ? [caution(tool, 'It may change more than the file that it names.')]
      : [];
  return { tool, input, folder: cwd, extras };
}

export const copilot: Host = {
  name: 'copilot',
  title: 'Copilot CLI',
  read,
  reply,
  callOf,
  setup: async () => (await import('./setup.js')).setup,
};
