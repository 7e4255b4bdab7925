/** `fs.read` with `containing`: the lines of a folder's files that hold one of some texts. */
import { basename } from 'node:path';
import type { EvidenceResults, Mentions } from '../../../contract/evidence-results.js';
import { fingerprint, resolvePath, shownPath, withOpened } from '../containment.js';
import { isShowable } from '../secrets.js';
import { isGeneratedFolder } from './ignored.js';
import { allowed, fit, type Look, MAX_RESULTS, plain, type Scene } from './kind.js';
import { anyGlob } from './patterns.js';
import { ignoringOf } from './survey.js';
import { type Entry, type Sieve, walk } from './walk.js';

const MAX_FILES = 5000;
const MAX_FILE_BYTES = 1024 * 1024;
const MAX_BYTES = 64 * 1024 * 1024;
const FILES_AT_ONCE = 16;
/** How much of a long line is shown on each side of a text. */
const MARGIN = 200;

export async function readMentions(scene: Scene, texts: string[]): Promise<Look<EvidenceResults['fs.read']>> {
  const { path: start, stats } = scene.place;
  const path = shownPath(scene, start);
  if (!stats) return plain({ path, exists: false });
  const { entries, isCut } = await walk(scene, { path: start, stats }, () => true, { keeps: await sieveOf(scene) });
  const files = entries.filter((entry) => entry.stats.isFile() && entry.stats.size <= MAX_FILE_BYTES);
  const links = await Promise.all(
    entries
      .filter((entry) => entry.stats.isSymbolicLink())
      .map(async (link) => ({ from: link.path, to: (await resolvePath(link.path).catch(() => link)).path })),
  );
  const isTooMuch =
    files.length > MAX_FILES || files.reduce((sum, file) => sum + Number(file.stats.size), 0) > MAX_BYTES;
  return {
    // Of every file and not only of the matches, or the token would tell what a refused file holds.
    state: [files.map((file) => file.path + fingerprint(file.stats)), links, isCut],
    async present(options) {
      const readable = isTooMuch ? [] : await allowed(files, (file) => file.path, options);
      const lines: Mentions['lines'] = [];
      for (let at = 0; at < readable.length && lines.length <= MAX_RESULTS; at += FILES_AT_ONCE) {
        options.signal.throwIfAborted();
        const batch = readable.slice(at, at + FILES_AT_ONCE);
        lines.push(...(await Promise.all(batch.map((file) => linesOf(scene, file, texts)))).flat());
      }
      const inside = links.filter(({ to }) => isShowable(scene, to));
      const shown = await allowed(inside, ({ from }) => from, options);
      const symlinks = shown.map(({ from, to }) => ({ path: shownPath(scene, from), target: shownPath(scene, to) }));
      const withheld = isTooMuch ? 0 : files.length - readable.length + inside.length - shown.length;
      return fit(
        Math.min(lines.length, MAX_RESULTS),
        options.maxBytes,
        (count) => ({ path, exists: true as const, withheld, symlinks, lines: lines.slice(0, count) }),
        isCut || isTooMuch || lines.length > MAX_RESULTS,
      );
    },
  };
}

/** Of the folders that git ignores, only hidden ones are entered, and only two levels deep: tools keep settings there. */
async function sieveOf(scene: Scene): Promise<Sieve> {
  const { include = ['*'], exclude } = scene.args;
  const [isIncluded, isExcluded] = [anyGlob(include), anyGlob(exclude)];
  const { coverOf } = await ignoringOf(scene);
  return (path, entry) => {
    const name = shownPath({ root: scene.place.path }, path);
    if (isExcluded(name)) return false;
    if (!entry.isDirectory()) return isIncluded(name);
    const cover = coverOf(path);
    if (cover === undefined) return true;
    const depth = shownPath(scene, path).split('/').length - cover.split('/').length;
    return basename(cover).startsWith('.') && !isGeneratedFolder(cover) && depth < 2;
  };
}

async function linesOf(scene: Scene, { path, stats }: Entry, texts: string[]): Promise<Mentions['lines']> {
  const size = Number(stats.size);
  const { buffer } = await withOpened(path, stats, ({ handle }) => handle.read(Buffer.alloc(size), 0, size, 0));
  const content = buffer.includes(0) ? '' : new TextDecoder().decode(buffer);
  const found = new Set<string>();
  for (const text of texts) {
    for (
      let at = content.indexOf(text);
      at !== -1 && found.size <= MAX_RESULTS;
      at = content.indexOf(text, at + text.length)
    ) {
      const before = content.slice(Math.max(0, at - MARGIN), at);
      const [after] = content.slice(at, at + text.length + MARGIN).split(/\r?\n/, 1);
      found.add(before.slice(before.lastIndexOf('\n') + 1) + after);
    }
  }
  return [...found].map((text) => ({ path: shownPath(scene, path), text: text.toWellFormed() }));
}
