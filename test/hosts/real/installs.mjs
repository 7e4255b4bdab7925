import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'proofgate-hosts');

const folderOf = (driver) => join(CACHE, driver.package.replace('/', '+'));

/** The folder that holds a host's program. */
export const binOf = (driver) => join(folderOf(driver), 'node_modules', '.bin');

/** Installs a pinned host once, for every checkout of this user's. */
export function install(driver) {
  if (existsSync(binOf(driver))) return;
  console.log(`Installing ${driver.package} in ${CACHE}`);
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(join(CACHE, 'draft-'));
  try {
    const allowScripts = { [driver.package.replace(/@[^@]+$/, '')]: true };
    writeFileSync(join(draft, 'package.json'), JSON.stringify({ allowScripts }));
    execFileSync('npm', ['install', '--prefix', draft, '--no-audit', '--no-fund', driver.package], {
      stdio: 'inherit',
    });
    if (!existsSync(binOf(driver))) renameSync(draft, folderOf(driver));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
