import { isAbsolute } from 'node:path';
import type { GateRequest } from '../../contract/gates.js';
import { mayWrite } from '../../shell/index.js';
import { commandsOf, linesOf } from './restrictions/lines.js';

/** The files that a call would replace, edit or delete, as far as its text tells. */
export function writtenFilesOf(request: GateRequest): string[] {
  const { workingDirectory: folder = '.', requirements } = request;
  const required = requirements.filter(({ kind }) => kind === 'file.write').map(({ match }) => match);
  const commands = linesOf(request).some(mayWrite) ? commandsOf(request).commands : [];
  if (required.length + commands.length === 0) return [];
  const commanded = commands
    .filter(({ cwdKnown, host }) => cwdKnown && host === undefined)
    .flatMap(({ writes }) => writes)
    // Adding to a file or making a folder loses nothing, whatever has happened to it since.
    .filter(({ kind, action }) => kind === 'literal' && action !== 'append' && action !== 'touch')
    .map(({ path }) => path);
  // Joined but not normalised: `link/..` is the parent of where the link leads.
  const located = (path: string): string => (isAbsolute(path) || folder === '.' ? path : `${folder}/${path}`);
  return [...new Set([...required, ...commanded].map(located))];
}
