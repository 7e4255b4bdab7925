import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, utimesSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A folder with these files, removed when the test ends. */
export function scratchFolder(files: Files = {}, parent = tmpdir()): string {
  const folder = realpathSync(mkdtempSync(join(parent, 'proofgate-test-')));
  // A hook that its host did not wait for may still be writing there.
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 10 }));
  writeFiles(folder, files);
  return folder;
}

/** Writes a file with a fixed mtime, so that a second call with as many bytes leaves size and mtime as they were. */
export function writeBackdated(file: string, content: string): void {
  writeFileSync(file, content);
  utimesSync(file, 1_000_000_000, 1_000_000_000);
}

/** Real git, without the settings of whoever runs the tests. */
export function git(folder: string, ...args: string[]): string {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'gc.auto=0'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...args], { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commitAll(folder: string): void {
  git(folder, 'add', '--all', '--force');
  git(folder, 'commit', '--quiet', '--allow-empty', '--message', 'Change');
}

export function initRepository(folder: string, ...flags: string[]): void {
  git(folder, 'init', '--quiet', '--initial-branch=main', ...flags);
  commitAll(folder);
}
