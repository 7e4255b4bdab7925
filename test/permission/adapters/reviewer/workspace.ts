import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { GateRequest } from '../../../../src/contract/gates.js';
import {
  type Preferences,
  REVIEWER_EVIDENCE_KINDS,
  reviewRequest,
} from '../../../../src/permission/adapters/reviewer/index.js';
import { localWorkspace } from '../../../../src/workspace/evidence/local.js';
import { commitAll, type Files, initRepository, scratchFolder, writeFiles } from '../../../support/folders.js';

/** A repository with two commits, an ignored secret, a link that leads out, and some work in progress. */
export function project(files: Files = {}, parent = scratchFolder()): string {
  const root = join(parent, 'project');
  mkdirSync(root);
  writeFiles(parent, { 'outside/notes.txt': 'private' });
  writeFiles(root, {
    '.gitignore': '.env\ndist\n*.local.*\n!.env.example\n',
    '.claude/settings.json': '{"hooks": {"Stop": [{"hooks": [{"command": "sh scripts/stop.sh"}]}]}}',
    'AGENTS.md': 'Be brief.',
    'README.md': 'Read me.',
    Makefile: 'lint:\n\ttrue\n',
    'package.json': '{"scripts": {"test": "node test/a.js"}}',
    'scripts/check.sh': 'true',
    'scripts/stop.sh': 'true',
    'src/a.ts': 'one',
    'src/b.ts': 'two',
    'test/a.js': '',
    'lib/draft.ts': 'first',
    'certs/server.key': 'key',
    'links/plain.txt': '',
    ...files,
  });
  symlinkSync('../../outside/notes.txt', join(root, 'links/out.txt'));
  symlinkSync('../../outside', join(root, 'links/away'));
  symlinkSync('../.env', join(root, 'links/settings'));
  symlinkSync('../src', join(root, 'links/source'));
  initRepository(root);
  writeFiles(root, { 'src/b.ts': 'three' });
  commitAll(root);
  writeFiles(root, {
    '.env': 'TOKEN=1',
    'notes.local.md': '',
    'dist/out.js': '',
    'lib/draft.ts': 'second',
    'lib/new.ts': '',
  });
  return root;
}

export function shellRequest(command: string, more: Partial<GateRequest> = {}): GateRequest {
  const requirements = [{ kind: 'command.execute', match: command }];
  return { toolName: 'Bash', summary: 'Run a command', command, input: { command }, requirements, ...more };
}

const remembered = new Map<string, Map<string, Promise<any>>>();

/** For a project that no test changes: each piece of its evidence is then read once. */
export function standingStill(root: string): string {
  remembered.set(root, new Map());
  return root;
}

/** Reviews on the real evidence code, and holds the reviewer to its kinds and its budget. */
export async function review(
  root: string,
  request: string | GateRequest,
  trusted: string[] = [],
  globs: Preferences = {},
) {
  const workspace = localWorkspace({ root });
  const signal = AbortSignal.timeout(60_000);
  const kinds: string[] = [];
  let isRefused = false;
  const whole = { workingDirectory: root, ...(typeof request === 'string' ? shellRequest(request) : request) };
  const judgement = await reviewRequest(whole, { readRoot: root, trusted, ...globs }, async (asked) => {
    kinds.push(asked.kind);
    try {
      const key = JSON.stringify(asked);
      const evidence =
        remembered.get(root)?.get(key) ??
        workspace.locate(asked, signal).then((path) => workspace.read(asked, path, { maxBytes: 256 * 1024, signal }));
      remembered.get(root)?.set(key, evidence);
      const { observations } = await evidence;
      if (Buffer.byteLength(observations[0].target) > 4096) throw new Error('The target is too long to record.');
      return await evidence;
    } catch (error) {
      isRefused = true;
      throw error;
    }
  });
  const isWithin = kinds.length <= 24 && kinds.every((kind) => REVIEWER_EVIDENCE_KINDS.includes(kind as never));
  if (!isWithin || (isRefused && judgement.recommendation === 'allow')) throw new Error('The review broke its bounds.');
  return judgement;
}

export async function outcome(...args: Parameters<typeof review>) {
  return (await review(...args)).recommendation;
}

export function fileRequest(toolName: string, path: string): GateRequest {
  const requirements = [{ kind: toolName === 'Read' ? 'file.read' : 'file.write', match: path }];
  return { toolName, summary: toolName, input: { file_path: path }, requirements };
}
