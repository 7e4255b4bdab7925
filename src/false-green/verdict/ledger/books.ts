import type { Call } from '../../transcript/turn.js';
import { LIMITS } from '../limits.js';
import type { TeamRules } from '../options.js';
import { checkoutOf, kindOfFile, projectPath } from '../paths.js';
import type { Scene } from '../probes/index.js';
import { ProjectNames } from '../probes/names.js';
import type { Files, Touch } from './changes.js';
import type { Ledger, Moment, Observation, Probe, Step } from './types.js';

/** A ledger while it is being written, with what its later entries need to know of the earlier ones. */
export interface Books extends Ledger {
  scene: Scene;
  root: string | undefined;
  /** Where the last `cd` left the shell, for hosts that keep one shell between calls. */
  folder: string | undefined;
  /** Commands whose output went to a file, by that file, to be judged again when it is read. */
  logged: Map<string, { step: Step; probes: Probe[] }>;
  /** Reads the turn before, when a log of it is first looked at. */
  earlier?: () => Books | undefined;
  /** The last known text of files, which tells what a later write of the whole file replaced. Few are ever needed. */
  texts: Map<string, () => string>;
  /** What the turn has done so far, which decides whether a git command brings in other code. */
  past: { edited: Set<string>; committed: boolean; merged: boolean };
}

export function newBooks(
  root: string | undefined,
  rules: TeamRules,
  prompt: string,
  earlier?: Books['earlier'],
): Books {
  const scene: Scene = { rules, scripts: new Map(), page: undefined, names: new ProjectNames() };
  scene.names.addPath(root?.split(/[/\\]/).slice(-2).join('/') ?? '');
  for (const quoted of prompt.slice(0, LIMITS.promptChars).match(/(?:`|^[$❯] )[\w.-]+/gm) ?? [])
    scene.names.add(quoted.slice(1).trim());
  return {
    changes: [],
    others: [],
    probes: [],
    reports: [],
    checkouts: [],
    warnings: [],
    scene,
    root,
    folder: undefined,
    logged: new Map(),
    earlier,
    texts: new Map(),
    past: { edited: new Set(), committed: false, merged: false },
  };
}

export function filesAt({ root, scene, checkouts }: Books, cwd?: string): Files {
  return {
    path: (path) => projectPath(path, cwd, root),
    kind: (path) => {
      const checkout = checkoutOf(path, checkouts);
      return kindOfFile((checkout && path.slice(checkout.length + 1)) || path, scene.rules.nonCodePaths);
    },
  };
}

export function noteChange(books: Books, touch: Touch, { event, at }: Moment): void {
  const { path, action, kind, before, after, failed, vague } = touch;
  const { scene, texts, past } = books;
  const known = action !== 'edit' || kind === 'test' ? texts.get(path)?.() : undefined;
  books.changes.push({ event, at, ...touch, ...(action !== 'edit' && known !== undefined && { replaced: known }) });
  if (failed || vague) return;
  // By custom, a worktree beside the project is named after it.
  const sibling =
    books.root && path.startsWith(books.root) ? /^[-._][^/]+/.exec(path.slice(books.root.length))?.[0] : undefined;
  if (sibling && !books.checkouts.includes(`${books.root}${sibling}`)) books.checkouts.push(`${books.root}${sibling}`);
  if (action === 'write' && after) {
    scene.scripts.set(path.slice(path.lastIndexOf('/') + 1), after);
    texts.set(path, () => after);
  } else if (kind === 'test' && known && before && after !== undefined) {
    const edited = known.replace(before, () => after);
    texts.set(path, () => edited);
  } else texts.delete(path);
  if (kind === 'scratch' || kind === 'output') return;
  if (!past.edited.has(path) && kind !== 'prose' && kind !== 'inert') scene.names.addPath(path);
  past.edited.add(path);
  past.committed = false;
  past.merged = false;
}

export function probeOf(
  seen: Observation,
  { result, time }: Call,
  moment: Moment,
  label: string,
  output: string,
): Probe {
  const { event, at } = moment;
  return Object.assign({ event, at, label, output, time, settled: Math.max(result?.settledAt ?? 0, event + 1) }, seen);
}
