// Which installation `init` means, from wherever in a repository it is run.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { mainPathOf } from '../../lib/checkouts.js';
import { type Connection, readConnections } from '../core/connections.js';
import type { Host } from '../core/host.js';
import { foldersUpToTop, realPath } from '../core/places.js';
import type { Setup } from './setup.js';

export interface Scope {
  host: Host;
  setup: Setup;
  /** The project's folder; null for all the user's projects. */
  root: string | null;
  /** Where the command was run. */
  folder: string;
  data: string;
  /** What an earlier `init` set up for it. All hosts share that. */
  old: Connection | undefined;
}

export async function scopeOf(host: Host, data: string, flags: { user?: boolean; undo?: boolean }): Promise<Scope> {
  const setup = await host.setup();
  const folder = realPath('.');
  const connections = readConnections(data);
  const root = flags.user ? null : projectRoot(setup, folder, connections, Boolean(flags.undo));
  return { host, setup, root, folder, data, old: connections.find((connection) => connection.root === root) };
}

/** An installation that already serves this folder, or else this folder: in the main checkout, if the host looks there. */
function projectRoot(setup: Setup, folder: string, connections: Connection[], isUndo: boolean): string {
  const home = realPath(homedir());
  if (folder === home) throw new Error('This is your home folder. Run it in a project, or add --user.');
  const inForce = setup.filesInForce(folder);
  const isRead = (root: string): boolean => inForce.includes(setup.settingsFile(root));
  const isInstalled = (root: string): boolean =>
    (existsSync(setup.settingsFile(root)) && setup.installed(setup.settingsFile(root)).length > 0) ||
    connections.some((connection) => connection.root === root);
  const around = foldersUpToTop(folder).flatMap((here) => [here, mainPathOf(here)]);
  const serving = around.find((root) => root !== home && (isUndo || isRead(root)) && isInstalled(root));
  return serving ?? [mainPathOf(folder), ...foldersUpToTop(folder)].find(isRead) ?? folder;
}
