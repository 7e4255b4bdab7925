import { MAX_TEXT_BYTES } from './content.js';
import { baseOf, type Difference, readObjects } from './difference.js';
import { runGit } from './git.js';
import { loadText } from './store.js';
import { isSecretPath } from './take.js';
import { type Base, type Budget, budgetOf, type Snapshot } from './types.js';

/** A switch of branches can change thousands of files. Past these limits a file is changed, but has no text. */
const MAX_TEXTS = 1000;
const MAX_COMMITTED_BYTES = 16 * 1024 * 1024;

/** The text on each side of these differences, by content id. Secret, large and binary files have none. */
export async function textsOf(
  data: string,
  snapshot: Snapshot,
  differences: Difference[],
  budget: Budget,
): Promise<Record<string, string>> {
  // What was edited in the work tree comes before what a commit brought.
  const sides = differences
    .filter(({ path }) => !isSecretPath(path))
    .toSorted((a, b) => Number(a.time === undefined) - Number(b.time === undefined))
    .flatMap(({ path, before, after }) => [before, after].flatMap((id) => (id?.startsWith('100') ? { path, id } : [])))
    .slice(0, MAX_TEXTS)
    .map(({ path, id }) => ({ id, objectId: id.slice(id.indexOf(' ') + 1), base: baseOf(snapshot, path) }));
  const contents = new Map(sides.map(({ objectId }) => [objectId, loadText(data, objectId)]));
  for (const base of snapshot.bases) {
    const lacking = sides.filter((side) => side.base === base && !contents.get(side.objectId));
    const objectIds = [...new Set(lacking.map(({ objectId }) => objectId))];
    for (const [objectId, bytes] of await committed(snapshot.root, base, objectIds, budget))
      contents.set(objectId, bytes);
  }
  return Object.fromEntries(
    sides.flatMap(({ id, objectId }) => {
      const bytes = contents.get(objectId);
      return bytes && !bytes.includes(0) ? [[id, new TextDecoder().decode(bytes)]] : [];
    }),
  );
}

async function committed(root: string, base: Base, objectIds: string[], budget: Budget): Promise<[string, Buffer][]> {
  const catFile = async (flag: string, ids: string[]): Promise<Buffer> =>
    ids.length === 0
      ? Buffer.alloc(0)
      : readObjects(root, base, budget, { args: ['cat-file', flag], input: `${ids.join('\n')}\n` });
  const listed = (await catFile('--batch-check', objectIds)).toString().matchAll(/^(\w+) blob (\d+)$/gm);
  let total = 0;
  const small = [...listed]
    .map(([header, objectId = '', size]) => ({ header, objectId, size: Number(size) }))
    .filter(({ size }) => size <= MAX_TEXT_BYTES && (total += size) <= MAX_COMMITTED_BYTES);
  // Each object is its header line, its bytes and a newline.
  const output = await catFile(
    '--batch',
    small.map(({ objectId }) => objectId),
  );
  let at = 0;
  return small.map(({ header, objectId, size }) => {
    const start = at + header.length + 1;
    at = start + size + 1;
    return [objectId, output.subarray(start, start + size)];
  });
}

/** A file of `folder` as HEAD holds it, if it does and git can say. */
export function committedText(folder: string, name: string): Promise<string | undefined> {
  return runGit(folder, budgetOf(5), { args: ['cat-file', 'blob', `HEAD:./${name}`] }).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => undefined,
  );
}
