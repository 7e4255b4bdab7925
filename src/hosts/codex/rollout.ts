import { isRecord } from '../../lib/record.js';
import type { HookEvent } from '../core/host.js';
import { recordsIn } from '../core/records.js';
import { textAt } from '../core/text.js';

const FOLDER_RECORD = /"type":\s*"(?:turn_context|session_meta)"/;

/** Codex names its rollout, or sends null when it keeps none. Claude Code always names a session file. */
export function isFromCodex(payload: unknown): boolean {
  if (isRecord(payload) && payload.transcript_path === null) return true;
  const path = textAt(payload, 'transcript_path');
  if (path === undefined) return false;
  return /(?:^|[\\/])rollout-[^\\/]*$/.test(path) || recordsIn(path, 'start', FOLDER_RECORD).some(isFolderRecord);
}

function isFolderRecord({ type }: Record<string, unknown>): boolean {
  return type === 'turn_context' || type === 'session_meta';
}

/** A call's `cwd` is the command's folder. The session's is in the rollout, and Codex also starts its hooks there. */
export function sessionFolder(event: HookEvent): string | undefined {
  if (!('tool' in event)) return event.cwd;
  const record = recordsIn(event.transcript, 'end', FOLDER_RECORD).findLast(isFolderRecord);
  return textAt(record?.payload, 'cwd') ?? process.cwd();
}
