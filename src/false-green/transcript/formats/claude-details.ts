// What Claude Code records of a result beside its text: the sub-agent that did the work, and the files that changed.
import { changedLines } from '../../../lib/patch.js';
import type { TurnBuilder } from '../builder.js';
import type { Call, Delegation, FileEdit } from '../turn.js';
import { type Fields, fields, firstString, integer, items, string, strings } from '../values.js';

export function isAgentId(id: unknown): id is string {
  return typeof id === 'string' && /^a[\da-f]{6,}$/.test(id);
}

/** Whether a skill forks, or a message resumes an agent, shows only in the result. */
export function delegationOf({ tool, action, input }: Call, text: string, details: Fields): Delegation | undefined {
  const given = fields(input);
  const agentId = string(details.agentId);
  const prompt = firstString(given, ['message', 'script', 'args', 'skill', 'name']) ?? '';
  if (action.type === 'delegate')
    return { ...action, agentId: agentId ?? [...text.matchAll(/^agentId: ([\w-]+)/gm)].at(-1)?.[1] };
  if (tool === 'Workflow') {
    const workflowId = string(details.runId) ?? /^Transcript dir: .*[\\/]([\w-]+)$/m.exec(text)?.[1];
    return { type: 'delegate', prompt, workflowId };
  }
  if (tool === 'Skill' && (details.status === 'forked' || /^Skill .*\(forked execution/.test(text)))
    return { type: 'delegate', prompt, agentId };
  // A message to an agent's id resumes it. One to a name is mail within a team.
  return tool === 'SendMessage' && isAgentId(given.to) ? { type: 'delegate', prompt, agentId: given.to } : undefined;
}

/** The files of a `bashEditDiff`. Only the first few have their lines, and the list of paths can be cut too. */
export function recordedChanges(turn: TurnBuilder, diff: Fields): FileEdit[] {
  const shown = new Map(items(diff.files).map((file) => [string(file.filePath) ?? '', file]));
  const [created, deleted] = [new Set(strings(diff.createdFiles)), new Set(strings(diff.deletedFiles))];
  const changes = [...new Set([...strings(diff.changedFiles), ...shown.keys()])].map((path): FileEdit => {
    const file = fields(shown.get(path));
    if (deleted.has(path) || file.deleted === true) return { path, op: 'delete' };
    const rows = items(file.hunks).flatMap(({ lines }) => strings(lines));
    const op = created.has(path) || file.created === true ? 'write' : 'update';
    return { path, op, ...(rows.length > 0 && changedLines(rows.join('\n'))) };
  });
  if (changes.length >= shown.size + (integer(diff.moreFiles) ?? 0)) return changes;
  turn.warnings.add('A command changed more files than Claude Code lists. The rest count as changes to the code.');
  return [...changes, { path: 'more files than Claude Code lists', op: 'update' }];
}
