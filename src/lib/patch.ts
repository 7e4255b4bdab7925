export interface PatchedFile {
  path: string;
  action: 'write' | 'edit' | 'delete';
  /** Where an edit also moves the file. */
  movedTo?: string;
  /** The lines that follow its header. */
  body: string[];
}

const ENVELOPE_HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/s;
const ACTIONS: Record<string, PatchedFile['action']> = { 'Update File': 'edit', 'Delete File': 'delete' };

/** The files that a unified diff, or the envelope that `apply_patch` takes, changes. */
export function parsePatch(patch: string): PatchedFile[] {
  const files: PatchedFile[] = [];
  const lines = patch.split('\n');
  // `apply_patch` trims a line before it looks for a header.
  const headers = lines.map((line) => ENVELOPE_HEADER.exec(line.trim()));
  const isEnvelope = patch.includes('*** Begin Patch') || headers.some(Boolean);
  for (const [index, line] of lines.entries()) {
    const [, verb, name = ''] = headers[index] ?? [];
    const previous = lines[index - 1];
    const file = files.at(-1);
    if (verb === 'Move to' && file?.action === 'edit' && file.movedTo === undefined) file.movedTo = name.trim();
    else if (verb) files.push({ path: name.trim(), action: ACTIONS[verb] ?? 'write', body: [] });
    else if (!isEnvelope && line.startsWith('+++ ') && previous?.startsWith('--- ')) {
      file?.body.pop();
      files.push(unifiedFile(unifiedPath(previous), unifiedPath(line)));
    } else file?.body.push(line);
  }
  return files;
}

/** Each path that a patch touches, a move's destination too. */
export function patchedFiles(patch: string): Pick<PatchedFile, 'path' | 'action'>[] {
  return parsePatch(patch).flatMap(({ path, action, movedTo }) => [
    { path, action },
    ...(movedTo === undefined ? [] : [{ path: movedTo, action: 'write' as const }]),
  ]);
}

/** The lines that one file's diff removes and adds. */
export function changedLines(diff: string): { before: string; after: string } {
  const all = diff.replace(/^--- .*\n\+\+\+ .*\n/, '').split(/\r?\n/);
  const marked = (mark: string): string =>
    all.flatMap((line) => (line.startsWith(mark) ? line.slice(1) : [])).join('\n');
  return { before: marked('-'), after: marked('+') };
}

function unifiedFile(before: string, after: string): PatchedFile {
  if (after === '/dev/null') return { path: before, action: 'delete', body: [] };
  return { path: after, action: before === '/dev/null' ? 'write' : 'edit', body: [] };
}

function unifiedPath(header: string): string {
  const [path = ''] = header.slice(4).split('\t', 1);
  return path.trim().replace(/^[ab]\//, '');
}
