import { isRecord } from '../../lib/record.js';
import { textAt } from '../core/text.js';

/** Codex names its rollout, or sends null when it keeps none. Claude Code always names a session file. */
export function isFromCodex(payload: unknown): boolean {
  if (isRecord(payload) && payload.transcript_path === null) return true;
  return /(?:^|[\\/])rollout-[^\\/]*$/.test(textAt(payload, 'transcript_path') ?? '');
}
