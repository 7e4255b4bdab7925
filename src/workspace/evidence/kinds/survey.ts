/** `fs.glob` with `private`: only those matches that a search or a glob should not reach unasked. */
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { EvidenceResults } from '../../../contract/evidence-results.js';
import { shownPath } from '../containment.js';
import { isPersonal, withFolders } from '../names.js';
import { isInside, isSecret, isSecretName } from '../secrets.js';
import { placesOf } from './facts.js';
import { allIgnored, type IgnoreRule, ignoringGit, isGeneratedFolder, rulesFor, trackedAmong } from './ignored.js';
import { allowed, fit, type Look, MAX_RESULTS, type Scene } from './kind.js';
import { anyGlob, parseGlob } from './patterns.js';
import { type Repository, repositoryIfAny } from './repository.js';
import { type Entry, type Sieve, type Walk, walk } from './walk.js';

/** A dependency or build folder is not private, so it is searched for secret names only as far as is quick. */
const MAX_WALKED_GENERATED = 2000;

/** How git sees the paths under the root. */
export interface Ignoring {
  /** The outermost folder or file that makes git ignore a path. */
  coverOf: (path: string) => string | undefined;
  /** A search that starts at a folder and honours ignore files is sure to pass over this path. */
  isSkipped: (start: string, path: string) => boolean;
  isTracked: (path: string) => boolean;
}

export async function ignoringOf(scene: Scene): Promise<Ignoring> {
  const repository = await repositoryIfAny(scene);
  const git = repository && (await ignoringGit(scene, repository));
  const [ignored, tracked] = await Promise.all([git && allIgnored(git), git && trackedAmong(git, ['.'])]);
  const isAsked = git && ignored && (scene.args.private ?? 'all') !== 'all';
  const rules = isAsked ? await rulesFor(git, [...ignored]) : undefined;
  return {
    isSkipped: (start, path) =>
      withFolders(shownPath(scene, path)).some((name) => {
        const rule = rules?.get(name);
        return rule && repository && isHonoured(rule, repository, start);
      }),
    coverOf: (path) => withFolders(shownPath(scene, path)).findLast((name) => ignored?.has(name)),
    isTracked: (path) => tracked?.has(shownPath(scene, path)) ?? false,
  };
}

/** Whether rg, started at a folder, goes by this rule. */
function isHonoured({ source, pattern }: IgnoreRule, { top, config }: Repository, start: string): boolean {
  const isInTree = basename(source) === '.gitignore' && !isAbsolute(source);
  // It does not read an ignore file that the repository's own settings name.
  if (config.has('core.excludesfile') && !isInTree && !source.endsWith('info/exclude')) return false;
  // Versions 13 and 14 misread a rule with a slash that comes from above that folder.
  const hasSlash = pattern.replace(/^\*\*\/|\/$/g, '').includes('/');
  return !hasSlash || isInside(start, isInTree ? join(top, dirname(source)) : top);
}

export async function survey(scene: Scene): Promise<Look<EvidenceResults['fs.glob']>> {
  const [places, ignoring] = await Promise.all([placesOf(scene, scene.args.paths ?? ['.']), ignoringOf(scene)]);
  const starts = places.flatMap(({ path, stats }) => (stats?.isDirectory() ? { path, stats } : []));
  const walks: Walk[] = [];
  for (const start of starts) walks.push(await surveyFolder(scene, start, ignoring));
  const found = walks.flatMap(({ entries }) => entries.map(({ path }) => path));
  const secrets = walks.flatMap((one) => one.secrets.map(({ path }) => path));
  const omittedIgnored = secrets.filter((path) => ignoring.coverOf(path) !== undefined).length;
  const isCut = walks.some((one) => one.isCut);
  return {
    state: [places.map(({ trail }) => trail), found, secrets, omittedIgnored, isCut],
    async present(options) {
      const first = found.slice(0, Math.min(scene.args.limit ?? MAX_RESULTS, MAX_RESULTS));
      const shown = (await allowed(first, (path) => path, options)).map((path) => shownPath(scene, path));
      const head = {
        path: shownPath(scene, scene.place.path),
        exists: true as const,
        omitted: secrets.length + first.length - shown.length,
        omittedIgnored,
        omittedHidden: secrets.filter((path) => basename(path).startsWith('.')).length,
      };
      const build = (count: number): EvidenceResults['fs.glob'] => ({ ...head, matches: shown.slice(0, count) });
      return fit(shown.length, options.maxBytes, build, isCut || first.length < found.length);
    },
  };
}

async function surveyFolder(scene: Scene, start: Entry, { coverOf, isSkipped, isTracked }: Ignoring): Promise<Walk> {
  const { pattern = '', exclude, links } = scene.args;
  const { matches, mayHold } = parseGlob(pattern);
  const isExcluded = anyGlob(exclude);
  // A search that is pointed into an ignored folder looks at all of it.
  const reach = coverOf(start.path) !== undefined ? 'all' : scene.args.private;
  const nameOf = (path: string): string => shownPath({ root: start.path }, path);
  const isGenerated = (path: string): boolean => isGeneratedFolder(coverOf(path) ?? '');
  const isPrivate = (path: string): boolean =>
    coverOf(path) === undefined ? !isTracked(path) && isPersonal(shownPath(scene, path)) : !isGenerated(path);

  let holdsRepository = false;
  const keeps: Sieve = (path, entry) => {
    const name = nameOf(path);
    holdsRepository ||= entry.name === '.git' && shownPath(scene, path) !== '.git';
    if (isExcluded(name) || (entry.isDirectory() && isExcluded(`${name}/`))) return false;
    const isPassedOver = reach !== 'all' && isSkipped(start.path, path);
    if (isPassedOver && reach === 'unignored') return false;
    // A shell's glob follows a link to a folder.
    if (entry.isSymbolicLink()) return links === true && (matches(name) || mayHold(name));
    if (entry.isDirectory())
      return mayHold(name) ? !isPassedOver || matches(name) : isSecretName(entry.name) && matches(name);
    return (links === true || isPrivate(path) || isSecret(scene, path)) && matches(name);
  };

  const main = await walk(scene, start, ({ path }) => isGenerated(start.path) || !isGenerated(path), { keeps });
  const generated = isGenerated(start.path)
    ? []
    : main.entries.filter(({ path, stats }) => stats.isDirectory() && isGenerated(path));
  const isLinked = ({ path, stats }: Entry): boolean =>
    stats.isSymbolicLink() || (stats.nlink > 1 && !isGenerated(path));
  const { secrets, entries } = main;
  // What a nested repository ignores is not known here.
  const isCut = main.isCut || (holdsRepository && reach !== 'unignored');
  for (const folder of generated) {
    const inner = await walk(scene, folder, () => true, { keeps, most: (MAX_WALKED_GENERATED / generated.length) | 0 });
    secrets.push(...inner.secrets);
    entries.push(...inner.entries);
  }
  return {
    entries: entries.filter((entry) => !entry.stats.isDirectory() && (isPrivate(entry.path) || isLinked(entry))),
    secrets,
    isCut,
  };
}
