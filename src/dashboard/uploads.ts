/** One transcript to judge, with the files that may hold its sub-agents' work. */
export interface Upload {
  transcript: File;
  subagents: File[];
}

const isClaudeCompanion = ({ name }: File): boolean => /^(?:agent-|journal\.jsonl$|tool-results\/)/.test(name);
const isCodexRollout = ({ name }: File): boolean => name.startsWith('rollout-');

/** Claude Code's sub-agents, workflows and saved outputs are known by their names. Any Codex rollout may be another's sub-agent. */
export function uploadsOf(files: File[]): Upload[] {
  const sessions = files.filter((file) => !isClaudeCompanion(file));
  if (sessions.length === 0) return files.map((transcript) => ({ transcript, subagents: [] }));
  return sessions.map((transcript) => {
    const belongs = isCodexRollout(transcript) ? isCodexRollout : isClaudeCompanion;
    return { transcript, subagents: files.filter((file) => file !== transcript && belongs(file)) };
  });
}

/** The files that were dropped, and the transcripts and saved outputs in the folders that were. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? transcriptsIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

async function transcriptsIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const isOutput = /\/tool-results\/[^/]+\.txt$/.test(entry.fullPath);
    if (!isOutput && !/\.jsonl(\.gz)?$/.test(entry.name)) return [];
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [isOutput ? new File([file], `tool-results/${file.name}`) : file];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is read in batches, and an empty one is its end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await transcriptsIn(child)));
  }
}
