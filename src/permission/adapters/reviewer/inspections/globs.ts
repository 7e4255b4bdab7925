/** A shell's globs. Each is widened until it matches at least what any shell would expand it to. */
import { posix } from 'node:path';
import { human, type Location, quoted, unknown } from '../findings.js';
import { absolute, directFactsOf, type Inquiry, matching, raise, underRoot } from './inquiry.js';

interface Split {
  /** The folder before the first wildcard. */
  base: Location;
  segments: string[];
}

async function split(inquiry: Inquiry, at: Location): Promise<Split> {
  const cut = at.path.slice(0, at.path.search(/[*?[]|$/)).lastIndexOf('/') + 1;
  const pattern = at.path.slice(cut).replace(/\/$/, '');
  // In some shells `.*` matches `..`, and in some locales `?` matches one byte.
  if (/(?:^|\/)(?:\.(?!\w)|\/|\*\*\*)|[[\]{}\\]/.test(pattern))
    raise(unknown(`It does not follow the glob ${quoted(at.path)}.`));
  if (cut === 0 && /^[*?(!-]/.test(pattern)) {
    const { matches } = await matching(inquiry, absolute(inquiry, { ...at, path: '.' }), '{-,(,!}*');
    if (matches.length > 0)
      raise(human('target_ambiguity', `${quoted(at.path)} can match a name that a program would take for an option.`));
  }
  const segments = pattern.split('/').map((name) => (name === '**' ? name : name.replace(/[*?]+/g, '*')));
  return { base: { folder: at.folder, path: at.path.slice(0, cut) || '.' }, segments };
}

/**
 * The private files and the links that a glob matches, which are all that needs a closer look before a read.
 * With `isDeep`, also those in the folders that it matches.
 */
export async function notableMatches(inquiry: Inquiry, at: Location, isDeep = false): Promise<Location[]> {
  const { base, segments } = await split(inquiry, at);
  // A wildcard matches no name that starts with a dot.
  const levels = segments.flatMap((name, index) =>
    name.startsWith('*') ? `./${[...segments.slice(0, index), '.*'].join('/')}` : [],
  );
  const spellsDot = segments.some((name) => name.startsWith('.'));
  const exclude = !segments.includes('**') ? levels : isDeep || spellsDot ? [] : ['.*'];
  const pattern = segments.join('/') + (isDeep ? '{,/**}' : '');
  const found = await matching(inquiry, absolute(inquiry, base), pattern, {
    private: 'all',
    links: true,
    ...(exclude.length > 0 && { exclude }),
  });
  if (found.omitted > 0) raise(human('credential_access', `${quoted(at.path)} matches a secret.`));
  return found.matches.map((path) => underRoot(inquiry, path));
}

/** Every path that a location stands for, where all of them change. A wildcard may be in the last name only. */
export async function expand(inquiry: Inquiry, at: Location): Promise<Location[]> {
  if (!at.isGlob) return [at];
  const { base, segments } = await split(inquiry, at);
  const [pattern = ''] = segments;
  if (segments.length > 1 || pattern === '**')
    raise(unknown(`It does not follow the glob ${quoted(at.path)} in a change.`));
  const found = await matching(inquiry, (await directFactsOf(inquiry, base)).path, pattern);
  const isDotted = pattern.startsWith('.');
  if (found.omitted > (isDotted ? 0 : found.omittedHidden))
    raise(human('credential_access', `${quoted(at.path)} matches a secret.`));
  const paths = found.matches.filter((path) => isDotted || !posix.basename(path).startsWith('.'));
  if (paths.length === 0) raise(unknown(`${quoted(at.path)} matches nothing.`));
  return paths.map((path) => underRoot(inquiry, path));
}
