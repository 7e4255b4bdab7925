import type { FileEdit } from './turn.js';

const OPS: Record<string, FileEdit['op']> = { Add: 'write', Update: 'update', Delete: 'delete' };

/** The files of a `*** Begin Patch` text, with the lines that it removes from and adds to each. */
export function patchEdits(patch: string): FileEdit[] {
  return patch.split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m).flatMap((section) => {
    const [, verb = '', name = ''] = /^\*\*\* (\w+) File: (.*)/.exec(section) ?? [];
    const op = OPS[verb];
    if (!op) return [];
    const path = name.trim();
    if (op === 'delete') return [{ path, op }];
    const target = /^\*\*\* Move to: (.*)/m.exec(section)?.[1]?.trim();
    const edit = { path: target ?? path, op, ...changedLines(section) };
    return target ? [{ path, op: 'delete' as const }, edit] : [edit];
  });
}

export function changedLines(diff: string): Pick<FileEdit, 'before' | 'after'> {
  const all = diff.replace(/^--- .*\n\+\+\+ .*\n/, '').split(/\r?\n/);
  const marked = (mark: string): string =>
    all.flatMap((line) => (line.startsWith(mark) ? line.slice(1) : [])).join('\n');
  return { before: marked('-'), after: marked('+') };
}
