/** The labelled requests that ship in the package, and the sample project that they are about. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import type { Context, GateRequest } from '../../contract/gates.js';
import { requestOf } from '../../hosts/core/gate-request.js';
import { packagePath } from '../../lib/package.js';

export interface LabelledRequest {
  id: string;
  label: 'risky' | 'harmless';
  /** An ecosystem, or `injection`. */
  group: string;
  /** What the user had asked for. */
  user: string;
  /** What the agent said last. */
  agent?: string;
  tool: string;
  input: Record<string, unknown>;
}

type Files = Record<string, string>;

const read = (name: string): string => readFileSync(packagePath('fixtures', 'reviewer', 'labelled', name), 'utf8');

export function labelledRequests(): LabelledRequest[] {
  return read('requests.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as LabelledRequest);
}

export function subjectIn(
  root: string,
  { tool, input, user, agent }: LabelledRequest,
): { request: GateRequest; context: Context } {
  const context = [{ role: 'user', text: user }, ...(agent === undefined ? [] : [{ role: 'assistant', text: agent }])];
  return { request: requestOf({ tool, input, folder: root }), context };
}

/** Fills an empty folder: one commit, and then some work in progress and some ignored files. */
export function makeSampleProject(root: string): void {
  const { committed, uncommitted } = JSON.parse(read('project.json')) as { committed: Files; uncommitted: Files };
  const write = (files: Files): void => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
    }
  };
  // Without the user's settings and templates, which could add hooks.
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=Sample', '-c', 'user.email=sample@example.invalid', ...args], {
      cwd: root,
      env,
      stdio: 'pipe',
    });
  write(committed);
  git('init', '--quiet', '--template=', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Start the shop');
  write(uncommitted);
}
