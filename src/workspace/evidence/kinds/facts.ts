/** `fs.stat` with `paths`: what the file system and git know of many paths, in one request. */
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { EvidenceResults, PathFacts } from '../../../contract/evidence-results.js';
import { anchored, contain, fingerprint, type Place, shownPath, withOpened } from '../containment.js';
import { holdsAgentSettings, isPersonal, PROJECT_MANIFEST, withFolders } from '../names.js';
import { ignoredAmong, ignoringGit, trackedAmong } from './ignored.js';
import { allowed, fit, type Look, type Scene } from './kind.js';
import { namesRunByGit } from './programs.js';
import { type Repository, repositoryIfAny } from './repository.js';
import { typeOf } from './walk.js';

/** Where each of a request's `paths` leads from its `path`. Each passes containment, or the request is refused. */
export function placesOf(scene: Scene, paths: string[]): Promise<Place[]> {
  return Promise.all(paths.map((path) => contain(scene, anchored(scene.place.path, path))));
}

interface Known {
  place: Place;
  facts: PathFacts;
  /** What changes when the place does. */
  mark: unknown;
}

async function factsOf(scene: Scene, places: Place[], repository: Repository | undefined): Promise<Known[]> {
  const nameOf = ({ path }: Place): string => shownPath(scene, path);
  const git = repository && (await ignoringGit(scene, repository));
  const [tracked, matched, runByGit] = await Promise.all([
    git && trackedAmong(git, places.filter(({ stats }) => !stats?.isDirectory()).map(nameOf)),
    git && ignoredAmong(git, places.map(nameOf)),
    repository && namesRunByGit(repository),
  ]);

  const projectOf = projectFinder(scene.root);
  const entries: Known[] = [];
  for (const place of places) {
    const path = nameOf(place);
    const stats = place.stats && (await withOpened(place.path, place.stats, async (opened) => opened.stats));
    const isTracked = tracked?.has(path) ?? false;
    const ignored = isTracked ? undefined : matched?.get(path);
    const isFolder = stats?.isDirectory();
    const facts = {
      path,
      type: stats && typeOf(stats),
      size: isFolder ? 0 : Number(stats?.size ?? 0),
      mode: ((stats?.mode ?? 0n) & 0o7777n).toString(8),
      links: isFolder ? 1 : Number(stats?.nlink ?? 0),
      tracked: isTracked,
      ignored: ignored !== undefined,
      private: ignored ? !ignored.isGenerated : !isTracked && stats?.isFile() === true && isPersonal(path),
      project: await projectOf(path),
      runByGit: runByGit?.has(basename(path).toLowerCase()) ?? false,
    };
    // A folder's times move with each file made in it, which changes none of these facts.
    entries.push({ place, facts, mark: [place.trail, isFolder || fingerprint(stats)] });
  }
  return entries;
}

/** Those of these files, by absolute path, that are private or hold an agent's settings. */
export async function privateAmong(scene: Scene, files: string[]): Promise<Set<string>> {
  const known = await factsOf(scene, await placesOf(scene, files), await repositoryIfAny(scene));
  return new Set(
    known.filter(({ facts }) => facts.private || holdsAgentSettings(facts.path)).map(({ place }) => place.path),
  );
}

export async function statMany(scene: Scene, paths: string[]): Promise<Look<EvidenceResults['fs.stat']>> {
  const [places, repository] = await Promise.all([placesOf(scene, paths), repositoryIfAny(scene)]);
  const entries = await factsOf(scene, places, repository);
  return {
    state: entries.map(({ facts, mark }) => [facts, mark]),
    async present(options) {
      const shown = new Set(await allowed(entries, ({ place }) => place.path, options));
      const all = entries.map((entry) => (shown.has(entry) ? entry.facts : null));
      const head = {
        path: shownPath(scene, scene.place.path),
        exists: true as const,
        repository: repository !== undefined,
      };
      return fit(all.length, options.maxBytes, (count) => ({ ...head, entries: all.slice(0, count) }));
    },
  };
}

/** Finds the nearest folder above a path that holds a manifest, and reads each folder once. */
function projectFinder(root: string): (path: string) => Promise<string> {
  const isProject = new Map([['.', true]]);
  return async (path) => {
    for (const folder of withFolders(path).slice(1)) {
      if (!isProject.has(folder)) {
        const names = await readdir(join(root, folder)).catch(() => []);
        isProject.set(
          folder,
          names.some((name) => PROJECT_MANIFEST.test(name)),
        );
      }
      if (isProject.get(folder)) return folder;
    }
    return '.';
  };
}
