import type { Setting } from '../../../contract/verdicts.js';
import type { Proof } from '../../../contract/vocabulary.js';
import type { Change, Probe } from '../ledger/index.js';
import { isSourceFile } from '../paths.js';

/** The entries of `.proofgate.json` that would stop a violation, for when the rules have misjudged a project. */

/** Declares a program or a tool that we do not know to be a probe. */
export function declaring({ command, label }: Probe, proof: Proof): Setting {
  if (!command) return { rules: { probes: [{ tool: label, proves: [proof] }] } };
  const end = command.argv.findIndex((word, at) => at > 1 || !/^[\w./][\w.:/-]*$/.test(word));
  const words = [command.name.value, ...command.argv.slice(0, end < 0 ? undefined : end)];
  return { rules: { probes: [{ command: words.join(' '), proves: [proof] }] } };
}

/** Says that no probe reads the changed files. That is never so of sources. */
export function ignoring(changes: Iterable<Change>): Setting | undefined {
  const nonCodePaths: string[] = [];
  for (const { path, vague, kind } of changes) {
    if (vague || kind === 'test' || isSourceFile(path) || /^[/~$]/.test(path)) return undefined;
    nonCodePaths.push(path);
  }
  return nonCodePaths.length > 0 ? { rules: { nonCodePaths } } : undefined;
}
