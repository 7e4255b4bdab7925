import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Matcher } from '../../../lib/glob.js';
import { fingerprint, shownPath, withOpened } from '../containment.js';
import type { ReadOptions } from '../types.js';
import { privateAmong } from './facts.js';
import { allowed, fit, type Kind, MAX_RESULTS, plain, refuseWithout, type Scene } from './kind.js';
import { parseGlob, regexMatcher } from './patterns.js';
import { ignoringOf, survey } from './survey.js';
import { type Entry, typeOf, walk } from './walk.js';

export const MAX_SEARCHED_FILES = 5000;
export const MAX_SEARCHED_FILE_BYTES = 1024 * 1024;
export const MAX_SEARCHED_BYTES = 64 * 1024 * 1024;
export const MAX_LINE = 4000;
const SHOWN_LINE = 500;

const pathOf = ({ path }: Entry): string => path;
const identityOf = ({ path, stats }: Entry): string => `${path}:${stats.ino}:${typeOf(stats)}`;
const limitOf = ({ args }: Scene): number => Math.min(args.limit ?? MAX_RESULTS, MAX_RESULTS);

export const list: Kind<'fs.list'> = {
  required: ['path'],
  optional: [],
  async look(scene) {
    const { path: start, stats } = scene.place;
    const path = shownPath(scene, start);
    if (!stats) return plain({ path, exists: false });
    const { entries, secrets, isCut } = await walk(scene, { path: start, stats }, () => false);
    return {
      state: [[...entries, ...secrets].map(identityOf), isCut],
      async present(options) {
        const first = entries.slice(0, MAX_RESULTS);
        const shown = (await allowed(first, pathOf, options)).map((entry) => ({
          name: basename(entry.path),
          type: typeOf(entry.stats),
        }));
        const head = { path, exists: true as const, omitted: secrets.length + first.length - shown.length };
        return fit(
          shown.length,
          options.maxBytes,
          (count) => ({ ...head, entries: shown.slice(0, count) }),
          isCut || first.length < entries.length,
        );
      },
    };
  },
};

export const glob: Kind<'fs.glob'> = {
  required: ['pattern'],
  optional: ['path', 'limit', 'private', 'paths', 'exclude', 'links'],
  async look(scene) {
    if (scene.args.private) return survey(scene);
    refuseWithout(scene.args, 'private', 'paths', 'exclude', 'links');
    const { matches, mayHold } = parseGlob(scene.args.pattern ?? '');
    const { path: start, stats } = scene.place;
    const path = shownPath(scene, start);
    if (!stats) return plain({ path, exists: false });
    const nameOf = (entry: Entry): string => shownPath({ root: start }, entry.path);
    const isMatch = (entry: Entry): boolean => matches(nameOf(entry));
    const enters = (entry: Entry): boolean => entry.stats.isDirectory() && mayHold(nameOf(entry));
    const { entries, secrets, isCut } = await walk(scene, { path: start, stats }, enters);
    const pause = pacer(scene.signal);
    const found: Entry[] = [];
    for (const entry of entries) {
      if (isMatch(entry)) found.push(entry);
      await pause();
    }
    const held = secrets.filter((entry) => isMatch(entry) || enters(entry));
    return {
      state: [[...found, ...held].map(identityOf), isCut],
      async present(options) {
        const first = found.slice(0, limitOf(scene));
        const shown = (await allowed(first, pathOf, options)).map((entry) => shownPath(scene, entry.path));
        const omittedHidden = held.filter((entry) => basename(entry.path).startsWith('.')).length;
        const head = { path, exists: true as const, omitted: held.length + first.length - shown.length, omittedHidden };
        return fit(
          shown.length,
          options.maxBytes,
          (count) => ({ ...head, matches: shown.slice(0, count) }),
          isCut || first.length < found.length,
        );
      },
    };
  },
};

export const grep: Kind<'fs.grep'> = {
  required: ['pattern'],
  optional: ['path', 'limit', 'skipPrivate'],
  async look(scene) {
    const matches = regexMatcher(scene.args.pattern ?? '');
    const { path: start, stats } = scene.place;
    const path = shownPath(scene, start);
    if (!stats) return plain({ path, exists: false });
    const ignoring = scene.args.skipPrivate ? await ignoringOf(scene) : undefined;
    const enters = (folder: Entry): boolean => ignoring?.coverOf(folder.path) === ignoring?.coverOf(start);
    const { entries, secrets, isCut } = await walk(scene, { path: start, stats }, enters);
    const files = [{ path: start, stats }, ...entries].filter((entry) => entry.stats.isFile());
    return {
      // Of every file and not only of the matches, or the token would tell what a refused file holds.
      state: [files.map((file) => file.path + fingerprint(file.stats)), secrets.length, isCut],
      async present(options) {
        const first = files.slice(0, MAX_SEARCHED_FILES);
        const hidden = ignoring && (await privateAmong(scene, first.map(pathOf)));
        const searched = await allowed(
          first.filter((file) => !hidden?.has(file.path)),
          pathOf,
          options,
        );
        const { hits, isPartial } = await search(scene, searched, matches, options);
        const head = { path, exists: true as const, omitted: secrets.length + first.length - searched.length };
        return fit(
          hits.length,
          options.maxBytes,
          (count) => ({ ...head, matches: hits.slice(0, count) }),
          isCut || isPartial || first.length < files.length,
        );
      },
    };
  },
};

interface Search {
  hits: { path: string; line: number; text: string }[];
  isPartial: boolean;
}

async function search(scene: Scene, files: Entry[], matches: Matcher, { signal }: ReadOptions): Promise<Search> {
  const found: Search = { hits: [], isPartial: false };
  const pause = pacer(signal);
  let budget = MAX_SEARCHED_BYTES;
  for (const { path, stats } of files) {
    const length = Math.min(Number(stats.size), MAX_SEARCHED_FILE_BYTES);
    budget -= length;
    if (budget < 0) return { ...found, isPartial: true };
    const { buffer } = await withOpened(path, stats, ({ handle }) => handle.read(Buffer.alloc(length), 0, length, 0));
    const isBinary = buffer.includes(0);
    if (isBinary) continue;
    found.isPartial ||= length < stats.size;
    const lines = new TextDecoder().decode(buffer).split(/\r?\n/);
    if (lines.at(-1) === '') lines.pop();
    for (const [index, line] of lines.entries()) {
      found.isPartial ||= line.length > MAX_LINE;
      await pause();
      if (!matches(line.slice(0, MAX_LINE))) continue;
      if (found.hits.length === limitOf(scene)) return { ...found, isPartial: true };
      found.hits.push({
        path: shownPath(scene, path),
        line: index + 1,
        text: line.slice(0, SHOWN_LINE).toWellFormed(),
      });
    }
  }
  return found;
}

/** Lets other requests run every few milliseconds of a long loop. */
function pacer(signal: AbortSignal): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < 5) return undefined;
    signal.throwIfAborted();
    return setImmediate().then(() => {
      since = performance.now();
    });
  };
}
