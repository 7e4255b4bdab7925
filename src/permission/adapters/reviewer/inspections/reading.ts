import { posix } from 'node:path';
import { isSecretName } from '../../../../workspace/evidence/secrets.js';
import { human, type Location, quoted, type SearchNeed, unknown } from '../findings.js';
import { readObjection } from '../protected.js';
import { absolute, type Inquiry, matching, NO_FILE, raise, textOf, withParents } from './inquiry.js';

const IGNORE_FILES = ['.gitignore', '.ignore', '.rgignore'];

/** The paths that a location stands for. Only `*` and `?` in the last segment are followed. */
export async function expand(inquiry: Inquiry, at: Location): Promise<Location[]> {
  if (!at.isGlob) return [at];
  const cut = at.path.lastIndexOf('/') + 1;
  const [parent, pattern] = [at.path.slice(0, cut), at.path.slice(cut)];
  // In some shells `.*` matches `..`, and in some locales `?` matches one byte.
  if (/[*?[]/.test(parent) || /^\.|\*\*|[[\]{}\\]/.test(pattern))
    raise(unknown(`It does not follow the glob ${quoted(at.path)}.`));
  const found = await matching(
    inquiry,
    absolute(inquiry, { ...at, path: parent || '.' }),
    pattern.replace(/[*?]+/g, '*'),
  );
  if (found.omitted > found.omittedHidden) raise(human('credential_access', `${quoted(at.path)} matches a secret.`));
  const names = found.matches.map((match) => posix.basename(match)).filter((name) => !name.startsWith('.'));
  if (parent === '' && names.some((name) => /^[-(!]/.test(name))) {
    raise(human('target_ambiguity', `${quoted(at.path)} matches a name that a program would take for an option.`));
  }
  return names.map((name) => ({ folder: at.folder, path: parent + name }));
}

export async function checkList(inquiry: Inquiry, at: Location): Promise<void> {
  await inquiry.look('fs.stat', { path: absolute(inquiry, at) });
}

export async function checkRead(inquiry: Inquiry, at: Location): Promise<void> {
  // `diff` reads the files in a folder that it is given.
  if (await isReadableFolder(inquiry, at)) raise(unknown(`${quoted(at.path)} is a folder.`));
}

async function isReadableFolder(inquiry: Inquiry, at: Location): Promise<boolean> {
  const found = await inquiry.look('fs.stat', { path: absolute(inquiry, at) });
  raise(readObjection(found.path));
  if (found.exists && found.type === 'file' && found.links > 1) {
    raise(human('target_ambiguity', `${quoted(at.path)} has another hard link, which may be a secret's.`));
  }
  return found.exists && found.type === 'directory';
}

export async function checkSearch(inquiry: Inquiry, { at, skipsHidden }: SearchNeed): Promise<void> {
  if (!(await isReadableFolder(inquiry, at))) return;
  const path = absolute(inquiry, at);
  const { path: top } = await inquiry.look('fs.stat', { path });
  const { matches, omitted, omittedHidden } = await matching(inquiry, path, '**');
  const guarded = matches.filter((match) => readObjection(match));
  if (omitted === 0 && guarded.length === 0) return;

  const reaches = human(
    'credential_access',
    `A search of ${quoted(at.path)} can reach a secret, .git or an agent's settings.`,
  );
  const isSkipped = (match: string): boolean => {
    const hidden = posix
      .relative(top, match)
      .split('/')
      .find((name) => name.startsWith('.'));
    return hidden !== undefined && !skipsHidden?.except.some((extension) => hidden.endsWith(`.${extension}`));
  };
  if (!skipsHidden || omitted > omittedHidden || !guarded.every(isSkipped)) return raise(reaches);
  if (skipsHidden.except.length > 0) {
    // Secret folders count as omitted whatever the pattern, so a pattern that matches nothing gives their number.
    const folders = await matching(inquiry, path, `**/${NO_FILE}`);
    const withFiles = await matching(inquiry, path, `**/*.{${skipsHidden.except.join(',')}}`);
    if (withFiles.omitted > folders.omitted) raise(reaches);
  }
  if (await ignoreFilesUnhide(inquiry, top, matches, guarded)) raise(reaches);
}

/** A line such as `!.env` or `!*` in an ignore file makes rg search a hidden file after all. */
async function ignoreFilesUnhide(inquiry: Inquiry, top: string, inside: string[], guarded: string[]): Promise<boolean> {
  const guardedNames = new Set(guarded.flatMap((path) => path.split('/')).filter((name) => name.startsWith('.')));
  const files = inside.filter((path) => IGNORE_FILES.includes(posix.basename(path)));
  for (const parent of withParents(top).slice(1)) {
    files.push(...(await matching(inquiry, parent, `{${IGNORE_FILES.join(',')}}`)).matches);
  }
  for (const file of files) {
    const exceptions = (await textOf(inquiry, file)).split('\n').filter((line) => /^\ufeff?!/.test(line));
    const names = exceptions.map((line) => posix.basename(line.trim().slice(1)));
    if (names.some((name) => /^[*?[\\]|^\..*[*?[\\]/.test(name) || isSecretName(name) || guardedNames.has(name)))
      return true;
  }
  return false;
}
