// Claude Code shows its own prompt while the hook waits. On No it ends the hook, but on Yes it only writes to its transcript.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isRecord } from '../../lib/record.js';
import { requestOf } from '../core/gate-request.js';
import type { CallEvent, HostAnswer } from '../core/host.js';
import { recordsIn } from '../core/records.js';

type Fields = Record<string, unknown>;

/** What the user has answered since `since`, as far as the transcript shows. */
export function answerTo(event: CallEvent, since: number): HostAnswer | undefined {
  const needsOf = (tool: unknown, input: unknown): string => {
    const { requirements } = requestOf({ tool: String(tool), input, folder: '.' });
    // Such a requirement names only the tool.
    return JSON.stringify([tool, requirements[0]?.kind === 'tool.call' ? input : requirements]);
  };
  const asked = needsOf(event.tool, event.input);
  const isAsked = ({ name, input }: Fields): boolean => needsOf(name, input) === asked;
  const calls = new Set<unknown>();
  for (const record of recordsIn(transcriptOf(event), 'end', /"(?:call-started|tool_use|tool_result)"/)) {
    const isNew = Date.parse(String(record.timestamp)) >= since;
    if (record.type === 'call-started' && isAsked(record)) {
      if (isNew) return 'allowed';
      calls.delete(record.toolUseId);
    }
    // Not every tool's start is recorded, but its result is.
    for (const block of blocksOf(record)) {
      if (block.type === 'tool_use' && isAsked(block)) calls.add(block.id);
      if (block.type === 'tool_result' && isNew && calls.has(block.tool_use_id))
        return String(record.toolUseResult).startsWith('User rejected') ? 'refused' : 'allowed';
    }
  }
  return undefined;
}

function blocksOf({ message }: Fields): Fields[] {
  return isRecord(message) && Array.isArray(message.content) ? message.content.filter(isRecord) : [];
}

function transcriptOf({ transcript, agent }: CallEvent): string | undefined {
  const folder = join(transcript?.replace(/\.jsonl$/, '') ?? '', 'subagents');
  if (agent === undefined || !existsSync(folder)) return transcript;
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const own = files.find((file) => basename(file) === `agent-${agent}.jsonl`);
  return own && join(folder, own);
}
