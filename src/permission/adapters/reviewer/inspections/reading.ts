import type { PathFacts } from '../../../../contract/evidence-results.js';
import { human, type Location, type Objection, quoted, unknown } from '../findings.js';
import { readObjection } from '../paths/objections.js';
import { notableMatches } from './globs.js';
import { checkEach, factsOf, type Inquiry, learn, raise } from './inquiry.js';

export function privacyObjection({ path, ignored, private: isPrivate }: PathFacts): Objection | undefined {
  const why = ignored ? 'git ignores it' : 'git does not track it, and its name suggests so';
  return isPrivate ? human('credential_access', `${quoted(path)} is private: ${why}.`) : undefined;
}

/** The facts of a file that may be read, or of a folder that is not private itself. */
export async function readable(inquiry: Inquiry, at: Location): Promise<PathFacts> {
  const found = await factsOf(inquiry, at);
  raise(readObjection(found.path) ?? privacyObjection(found));
  // A package manager may link a dependency's files from its store.
  if (found.links > 1 && !found.ignored)
    raise(human('target_ambiguity', `${quoted(found.path)} has another hard link, which may be a secret's.`));
  return found;
}

/** Names are not private, so it is enough that each place resolves inside the root. */
export async function checkList(inquiry: Inquiry, at: Location, mustExist = false): Promise<void> {
  await learn(inquiry, at.isGlob ? await notableMatches(inquiry, at) : [at]);
  if (mustExist && !(await factsOf(inquiry, at)).type)
    raise(unknown(`${quoted(at.path)} is not a path in the read root.`));
}

/** With `isDeep`, the program also reads all that is in the folders that a glob matches. */
export async function checkRead(inquiry: Inquiry, at: Location, isDeep = false): Promise<void> {
  const places = at.isGlob ? await notableMatches(inquiry, at, isDeep) : [at];
  await learn(inquiry, places);
  await checkEach(places, async (place) => {
    const { type, path } = await readable(inquiry, place);
    // `diff` reads the files in a folder that it is given, and a glob goes on through a link to one.
    if (type === 'directory') raise(unknown(`${quoted(path)} is a folder.`));
  });
}

/** A word of an unknown command. If it is a private file's name, no other adapter should approve either. */
export async function checkMention(inquiry: Inquiry, at: Location): Promise<void> {
  const found = await factsOf(inquiry, at);
  if (found.type !== undefined) raise(privacyObjection(found));
}
